// The list of moves, and the buttons that step through it.
import { byId, make } from "./dom.js";

/** @import {Game} from "./api.js" */

export class MoveList {
  #onSelect;
  /** The step counts of the positions that can be shown, in order. */
  #stops = [0];
  #index = 0;

  /** @param {(steps: number) => void} onSelect */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    for (const button of byId("replay").querySelectorAll("button"))
      button.onclick = () => {
        const offset = { first: -Infinity, previous: -1, next: 1, last: Infinity }[button.value];
        this.#select(this.#index + (offset ?? 0));
      };
    byId("moves").onkeydown = byId("replay").onkeydown = (event) => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!offset || event.altKey) return;
      event.preventDefault();
      this.#select(this.#index + offset);
    };
  }

  /** One line for each round, with the current position selected. @param {Game} game */
  show({ history, steps }) {
    const list = byId("moves");
    list.replaceChildren();
    history.forEach(({ seat, san }, index) => {
      if (index === 0 || seat < history[index - 1].seat) list.append(make("li"));
      const onclick = () => this.#select(index + 1);
      list.lastElementChild?.append(make("button", { tabIndex: -1, onclick }, san));
    });
    list.tabIndex = history.length > 0 ? 0 : -1;
    this.#stops = [0, ...history.map((move) => move.steps)].with(-1, steps);
    this.#markCurrent(history.length);
  }

  /** @param {number} index */
  #select(index) {
    this.#markCurrent(Math.max(0, Math.min(index, this.#stops.length - 1)));
    this.#onSelect(this.#stops[this.#index]);
  }

  /** @param {number} index */
  #markCurrent(index) {
    const list = byId("moves");
    this.#index = index;
    list.querySelectorAll("button").forEach((button, moveIndex) => {
      button.ariaCurrent = moveIndex + 1 === index ? "true" : null;
      if (button.ariaCurrent) list.scrollTop = button.offsetTop - list.clientHeight / 2;
    });
  }
}
