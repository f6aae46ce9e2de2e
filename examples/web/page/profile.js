// The player's standing and past games, and the leaderboard.
import { requestApi } from "./api.js";
import { byId, capitalize, make, makeRow } from "./dom.js";
import { runWithRetry } from "./notice.js";

/** @import {Profile, Standing, VariantSummary} from "./api.js" */

/** @param {Profile} profile @param {VariantSummary[]} variants */
function addPastGames({ games, more }, variants) {
  byId("past-games").append(
    ...games.map(({ id, began, variant, level, result, tokens, unavailable }) => {
      const title = variants.find(({ name }) => name === variant)?.title ?? variant;
      return makeRow(
        new Date(began * 1000).toLocaleDateString(),
        make("a", { href: `#${id}` }, `${title}, ${capitalize(level)}`),
        result ?? (unavailable ? "unavailable" : "in play"),
        tokens,
      );
    }),
  );
  const older = byId("older");
  const addOlderGames = async () => {
    /** @type {Profile} */
    const page = await requestApi(`me/before/${games.at(-1)?.id}`);
    // Another click or a refresh may have replaced the list meanwhile.
    if (older.onclick === onClick) addPastGames(page, variants);
  };
  const onClick = () => runWithRetry("The older games cannot be shown.", addOlderGames);
  older.hidden = !more;
  older.onclick = onClick;
}

/** @param {number} count @param {string} noun */
const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {VariantSummary[]} variants */
export async function showProfile(variants) {
  /** @type {Profile} */
  const profile = await requestApi("me");
  const { name, rank, tokens, wins } = profile;
  byId("open-account").replaceChildren(make("bdi", {}, name ?? ""));
  byId("open-account").ariaLabel = `Account: ${name}`;
  byId("standing").textContent =
    name === null
      ? ""
      : `Rank ${rank}, with ${formatCount(tokens, "token")} and ${formatCount(wins, "win")}.`;
  byId("open-sign-in").hidden = byId("open-sign-up").hidden = name !== null;
  byId("open-account").hidden = byId("sign-out").hidden = name === null;
  byId("past-games").replaceChildren();
  addPastGames(profile, variants);
  return profile;
}

let renderedStandings = "";

export async function showLeaderboard() {
  /** @type {Standing[]} */
  const standings = await requestApi("leaderboard");
  if (JSON.stringify(standings) === renderedStandings) return;
  renderedStandings = JSON.stringify(standings);
  byId("leaderboard").replaceChildren(
    ...standings.map(({ rank, name, tokens, wins }) =>
      makeRow(rank, make("bdi", {}, name), tokens, wins),
    ),
  );
}
