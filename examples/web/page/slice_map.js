// The overview of a board with many slices: the third axis runs across, and the others down. It marks
// the slices with pieces, targets and recent moves, and scrolls the board to one of them.
import { byId, make } from "./dom.js";

/** @import {Slice} from "./api.js" */

const markLabels = {
  own: "your pieces",
  other: "other pieces",
  target: "legal moves",
  last: "last move",
};

export class SliceMap {
  #slices;
  #grids;
  #buttons;

  /** @param {Slice[]} slices @param {HTMLElement[]} grids */
  constructor(slices, grids) {
    this.#slices = slices;
    this.#grids = grids;
    // Page Up and Page Down serve the keyboard, so these are not tab stops.
    this.#buttons = slices.map((slice, index) =>
      make("button", { tabIndex: -1, onclick: () => this.reveal(index) }, slice.name),
    );
    const levelCount = Math.max(...slices.map((slice) => slice.level)) + 1;
    byId("game").style.setProperty("--levels", String(levelCount));
    byId("slice-map").hidden = slices.length === 1;
    byId("slice-map").replaceChildren(...this.#buttons);
    byId("board").onscroll = () => this.#markVisibleSlices();
  }

  /** @param {keyof typeof markLabels} mark @param {Set<number>} indices */
  setMark(mark, indices) {
    this.#buttons.forEach((button, index) => {
      button.classList.toggle(`has-${mark}`, indices.has(index));
      const labels = Object.entries(markLabels)
        .filter(([name]) => button.classList.contains(`has-${name}`))
        .map(([, label]) => label);
      button.ariaLabel = [`Slice ${this.#slices[index].name}`, ...labels].join(", ");
    });
  }

  /** Centres a slice, unless it is wholly in view. @param {number} index */
  reveal(index) {
    const { x, y, isInside } = this.#measureOffset(index);
    if (!isInside) byId("board").scrollBy(x, y);
    this.#markVisibleSlices();
  }

  /** From the centre of the board's viewport. @param {number} index */
  #measureOffset(index) {
    const view = byId("board").getBoundingClientRect();
    const slice = this.#grids[index].getBoundingClientRect();
    const x = slice.x + slice.width / 2 - view.x - view.width / 2;
    const y = slice.y + slice.height / 2 - view.y - view.height / 2;
    return {
      x,
      y,
      isInside:
        2 * Math.abs(x) <= view.width - slice.width &&
        2 * Math.abs(y) <= view.height - slice.height,
      isCentreInside: 2 * Math.abs(x) < view.width && 2 * Math.abs(y) < view.height,
    };
  }

  #markVisibleSlices() {
    const offsets = this.#buttons.map((_, index) => this.#measureOffset(index));
    this.#buttons.forEach((button, index) =>
      button.classList.toggle("in-view", offsets[index].isCentreInside),
    );
  }
}
