// Renders the slices that the server describes, with their pieces and marks, and moves the focus.
import { byId, make } from "./dom.js";
import { getPieceName, makePiece } from "./pieces.js";
import { SliceMap } from "./slice_map.js";

/** @import {Position, Slice, Variant} from "./api.js" */
/** @typedef {"movable" | "selected" | "target" | "last" | "check" | "pending" | "goal"} Mark */

/** Changes of slice, row and column. @type {Record<string, number[] | undefined>} */
const keySteps = {
  ArrowLeft: [0, 0, -1],
  ArrowRight: [0, 0, 1],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [-1, 0, 0],
  PageDown: [1, 0, 0],
};

/** What a screen reader says of a marked square. @type {[Mark, string][]} */
const markLabels = [
  ["selected", "selected"],
  ["target", "legal move"],
  ["check", "in check"],
  ["goal", "goal"],
];

export class Board {
  /** @type {Map<string, {button: HTMLButtonElement, coordinates: number[], content: string}>} */
  #squares = new Map();
  /** @type {Map<Mark, Set<string>>} */
  #marks = new Map();
  #slices;
  #variant;
  #sliceMap;
  /** @type {HTMLButtonElement | undefined} */
  #tabStop;

  /** @param {Slice[]} slices @param {Variant} variant */
  constructor(slices, variant) {
    this.#slices = slices;
    this.#variant = variant;
    const grids = slices.map((slice, index) => this.#makeSlice(slice, index));
    const container = byId("board");
    container.className = slices.length === 1 ? "" : slices.at(-1)?.cube ? "cubes" : "levels";
    container.replaceChildren(...grids);
    container.onkeydown = (event) => this.#moveFocus(event);
    this.#sliceMap = new SliceMap(slices, grids);
    this.setTabStop([...this.#squares.keys()][0]);
  }

  /** @param {string} name */
  getButton(name) {
    return this.#squares.get(name)?.button;
  }

  /** @param {Position} position @param {string} ownColour */
  showPosition({ pieces, walls, checks }, ownColour) {
    const wallSet = new Set(walls);
    for (const [name, square] of this.#squares) {
      const piece = pieces[name];
      const content = piece ? getPieceName(this.#variant, piece) : wallSet.has(name) ? "wall" : "";
      if (content === square.content) continue;
      square.content = content;
      square.button.classList.toggle("wall", wallSet.has(name));
      square.button.replaceChildren(...(piece ? [makePiece(this.#variant, piece)] : []));
      this.#updateLabel(name);
    }
    this.setMark("check", checks);
    const names = Object.keys(pieces);
    const isOwn = (/** @type {string} */ name) => pieces[name]?.colour === ownColour;
    this.#sliceMap.setMark("own", this.#getSliceIndices(names.filter(isOwn)));
    this.#sliceMap.setMark("other", this.#getSliceIndices(names.filter((name) => !isOwn(name))));
  }

  /** Puts `mark` on exactly these squares. @param {Mark} mark @param {(string | undefined)[]} names */
  setMark(mark, names) {
    const marked = new Set(names.filter((name) => name !== undefined));
    const changed = marked.symmetricDifference(this.#marks.get(mark) ?? new Set());
    this.#marks.set(mark, marked);
    for (const name of changed) {
      this.getButton(name)?.classList.toggle(mark, marked.has(name));
      this.#updateLabel(name);
    }
    if (mark === "target" || mark === "last")
      this.#sliceMap.setMark(mark, this.#getSliceIndices([...marked]));
  }

  /** Scrolls the board, but not the page, to a square's slice. @param {string | undefined} name */
  reveal(name) {
    const square = this.#squares.get(name ?? "");
    if (square) this.#sliceMap.reveal(square.coordinates[0]);
  }

  /** Makes a square the board's only tab stop. @param {string | undefined} name */
  setTabStop(name) {
    const button = this.getButton(name ?? "");
    if (!button) return;
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    this.#tabStop = button;
    button.tabIndex = 0;
  }

  focus() {
    this.#tabStop?.focus({ preventScroll: true });
  }

  /** @param {string[]} names */
  #getSliceIndices(names) {
    return new Set(names.flatMap((name) => this.#squares.get(name)?.coordinates[0] ?? []));
  }

  /** @param {string} name */
  #updateLabel(name) {
    const square = this.#squares.get(name);
    if (!square) return;
    const labels = markLabels.map(([mark, label]) => this.#marks.get(mark)?.has(name) && label);
    square.button.ariaLabel = [name, square.content, ...labels].filter(Boolean).join(", ");
  }

  /** @param {Slice} slice @param {number} index */
  #makeSlice(slice, index) {
    const className = `slice ${slice.hexagonal ? "hexagonal" : slice.lines ? "lined" : ""}`;
    const grid = make("div", { className }, slice.name ? make("b", {}, slice.name) : "");
    grid.style.setProperty("--columns", String(slice.columns.length));
    grid.style.setProperty("--rows", String(slice.rows.length));
    const makeLabel = (/** @type {string} */ text) => make("small", { ariaHidden: "true" }, text);
    slice.squares.forEach((squares, row) =>
      grid.append(
        makeLabel(slice.rows[row]),
        ...squares.map((square, column) =>
          square ? this.#makeSquare(square.name, square.shade, [index, row, column]) : make("span"),
        ),
      ),
    );
    grid.append(make("span"), ...slice.columns.map(makeLabel));
    if (slice.lines) grid.prepend(this.#makeLines(slice, slice.lines));
    return grid;
  }

  /** @param {Slice} slice @param {string[][]} lines */
  #makeLines({ columns, rows }, lines) {
    const namespace = "http://www.w3.org/2000/svg";
    const formatPoint = (/** @type {string} */ name) =>
      this.#squares.get(name)?.coordinates.slice(1).toReversed().join(" ");
    const path = document.createElementNS(namespace, "path");
    path.setAttribute("d", lines.map((ends) => `M${ends.map(formatPoint).join("L")}`).join(""));
    const svg = document.createElementNS(namespace, "svg");
    svg.setAttribute("viewBox", `-0.5 -0.5 ${columns.length} ${rows.length}`);
    svg.ariaHidden = "true";
    svg.append(path);
    return svg;
  }

  /** @param {string} name @param {number} shade @param {number[]} coordinates */
  #makeSquare(name, shade, coordinates) {
    const button = make("button", {
      className: ["square dark", "square", "square medium"][shade],
      title: name,
      ariaLabel: name,
      value: name,
      tabIndex: -1,
      onfocus: () => this.setTabStop(name),
    });
    this.#squares.set(name, { button, coordinates, content: "" });
    return button;
  }

  /** Skips masked squares. @param {KeyboardEvent} event */
  #moveFocus(event) {
    const step = keySteps[event.key];
    const coordinates = this.#squares.get(this.#tabStop?.value ?? "")?.coordinates;
    if (!step || !coordinates || event.altKey) return;
    event.preventDefault();
    if (this.#slices[0].hexagonal && step[2] !== 0) {
      // The next file's cells are half a cell higher and lower.
      const [, row, column] = coordinates;
      const [higher, lower] = [row - 1, row + 1].map(
        (other) => this.#slices[0].squares[other]?.[column + step[2]],
      );
      const square = row % 2 === 0 ? (lower ?? higher) : (higher ?? lower);
      return this.getButton(square?.name ?? "")?.focus();
    }
    for (let steps = 1; ; steps++) {
      const [slice, row, column] = coordinates.map((start, axis) => start + steps * step[axis]);
      const square = this.#slices[slice]?.squares[row]?.[column];
      if (square === null) continue;
      this.reveal(square?.name);
      return this.getButton(square?.name ?? "")?.focus();
    }
  }
}
