// The form that starts a game.
import { fetchVariant, formatError, requestApi } from "./api.js";
import { byId, find, onSubmit } from "./dom.js";
import { runWithRetry } from "./notice.js";
import { showRules } from "./rules.js";

/** @import {Game, VariantSummary} from "./api.js" */

/** Ignores case, accents and punctuation. @param {string} text */
const normalizeForSearch = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s]/gu, "");

/** @param {VariantSummary[]} variants @param {string} query */
function searchVariants(variants, query) {
  const words = normalizeForSearch(query).split(/\s+/);
  return variants.filter(({ name, title, size }) =>
    words.every((word) => normalizeForSearch(`${title} ${name} ${size}`).includes(word)),
  );
}

/** @param {VariantSummary[]} variants @param {(id: number) => Promise<void>} openGame */
export function bindNewGameForm(variants, openGame) {
  const search = find("[name=search]", HTMLInputElement);
  const list = find("[name=variant]", HTMLSelectElement);
  const level = find("[name=level]", HTMLSelectElement);
  const seat = find("[name=seat]", HTMLSelectElement);
  const details = find("#new-game details", HTMLDetailsElement);
  const errorText = find("#new-game .error", HTMLElement);
  const sorted = variants.toSorted((a, b) => a.title.localeCompare(b.title));
  let selectedName = "knight";

  const updateRules = () =>
    runWithRetry("The rules cannot be shown.", async () => {
      if (!details.open) return;
      const variant = await fetchVariant(selectedName);
      if (variant.name === selectedName)
        showRules(find("#new-game .rules", HTMLElement), variant, variant.colours[0]);
    });
  const updateSelection = () => {
    selectedName = list.value || selectedName;
    const colours = variants.find(({ name }) => name === selectedName)?.colours ?? [];
    const colour = seat.value;
    seat.replaceChildren(...colours.map((name) => new Option(name, name, false, name === colour)));
    updateRules();
  };
  const updateList = () => {
    const matches = searchVariants(sorted, search.value);
    list.replaceChildren(
      ...matches.map(({ name, title, size }) => new Option(`${title} (${size})`, name)),
    );
    list.selectedIndex = Math.max(
      matches.findIndex(({ name }) => name === selectedName),
      0,
    );
    errorText.textContent = matches.length === 0 ? "No variant matches the search." : "";
    updateSelection();
  };
  search.oninput = updateList;
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.focus();
  };
  list.onchange = updateSelection;
  details.ontoggle = updateRules;
  byId("show-lobby").onclick = () => {
    byId("new-game").scrollIntoView();
    list.focus({ preventScroll: true });
  };
  updateList();

  // The second click of a double click may come after the first game has started.
  find("#new-game .primary", HTMLElement).onclick = (event) => {
    if (event.detail > 1) event.preventDefault();
  };
  onSubmit(find("#new-game", HTMLFormElement), async () => {
    try {
      /** @type {Game} */
      const game = await requestApi("games", {
        variant: list.value,
        level: level.value,
        seat: seat.selectedIndex,
      });
      errorText.textContent = "";
      await openGame(game.id);
    } catch (error) {
      errorText.textContent = formatError(error);
    }
  });
}
