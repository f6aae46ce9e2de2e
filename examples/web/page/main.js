// The entry point. The URL fragment is the id of the displayed game.
import { AccountForms } from "./account.js";
import { requestApi } from "./api.js";
import { byId } from "./dom.js";
import { GameView } from "./game.js";
import { bindNewGameForm } from "./lobby.js";
import { runWithRetry, showNotice } from "./notice.js";
import { showLeaderboard, showProfile } from "./profile.js";

/** @import {SignInMethods, VariantSummary} from "./api.js" */

/** @param {VariantSummary[]} variants @param {SignInMethods} methods */
async function startPage(variants, methods) {
  /** @type {GameView | undefined} */
  let view;
  let navigationCount = 0;

  const showStandings = () => Promise.all([showProfile(variants), showLeaderboard()]);
  const refreshStandings = () => runWithRetry("Your games cannot be shown.", showStandings);

  /** The game is no longer the client's, as after a sign-out in another tab. */
  const onGameMissing = () =>
    runWithRetry("The game cannot be shown.", async () => {
      view?.close();
      const { name } = await showProfile(variants);
      if (name !== null) return showNotice("You have no such game.");
      const text = "You are signed out. Sign in to continue this game.";
      showNotice(text, { label: "Sign in", run: () => accountForms.openSignIn() });
    });

  /** Without a fragment, resumes the newest open game. */
  const showGame = () =>
    runWithRetry("The page cannot be updated.", async () => {
      const navigation = ++navigationCount;
      const [{ games }] = await showStandings();
      if (navigation !== navigationCount) return;
      const id =
        Number(location.hash.slice(1)) ||
        games.find((game) => game.result === null && !game.unavailable)?.id;
      if (id) history.replaceState(null, "", `#${id}`);
      if (view?.isShowing(id)) return;
      view?.close();
      view = id
        ? new GameView(id, { onEnd: refreshStandings, onMissing: onGameMissing })
        : undefined;
      await view?.open();
    });

  const accountForms = new AccountForms(methods, showGame);
  const followLocation = async () => {
    await accountForms.followLink();
    await showGame();
  };
  bindNewGameForm(variants, (id) => {
    history.pushState(null, "", `#${id}`);
    return showGame();
  });
  addEventListener("hashchange", followLocation);
  // These refreshes keep the last content if they fail.
  document.onvisibilitychange = () => document.hidden || showProfile(variants).catch(() => {});
  setInterval(() => document.hidden || showLeaderboard().catch(() => {}), 3000);
  await followLocation();
}

// Each style sheet sets one of these properties. The message stays if a script or a sheet is missing.
const rootStyle = getComputedStyle(document.documentElement);
if (
  ["--page", "--summary-height", "--light-square"].every((name) => rootStyle.getPropertyValue(name))
)
  byId("unloaded").hidden = true;

await runWithRetry("The page cannot be loaded.", async () => {
  /** @type {[VariantSummary[], SignInMethods]} */
  const [variants, methods] = await Promise.all([
    requestApi("variants"),
    requestApi("sign-in-methods"),
  ]);
  await startPage(variants, methods);
});
