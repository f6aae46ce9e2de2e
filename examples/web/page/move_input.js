// Converts clicks, drags and keys to one of the legal moves that the server has listed.
import { showChoiceDialog } from "./dialogs.js";
import { byId, setText } from "./dom.js";
import { getPieceName, makePiece } from "./pieces.js";

/** @import {Move, Position, Variant} from "./api.js" */
/** @import {Board} from "./board.js" */

const passOrigin = "@pass";
/** @param {number | undefined} kind */
const getPocketOrigin = (kind) => `@${kind}`;
/** A square's name, or else a key that starts with `@`. @param {Move} move */
const getOrigin = (move) => move.from ?? (move.drop ? getPocketOrigin(move.kind) : passOrigin);

/** @param {EventTarget | null} target */
const getSquareName = (target) =>
  target instanceof HTMLButtonElement && target.matches(".square") ? target.value : undefined;

export class MoveInput {
  #board;
  #variant;
  #colour;
  #play;
  /** @type {Move[]} */
  #moves = [];
  /** @type {Position["pieces"]} */
  #pieces = {};
  /** @type {Map<number, HTMLButtonElement>} */
  #pocketButtons = new Map();
  /** @type {string | undefined} */
  #origin;
  /** The selected moves, which differ in the square of a wall. @type {Move[]} */
  #wallMoves = [];
  /** Whether the click that ends the current gesture has been handled as a drag. */
  #ignoresClick = false;

  /** @param {Board} board @param {Variant} variant @param {string} colour @param {(move: Move) => void} play */
  constructor(board, variant, colour, play) {
    this.#board = board;
    this.#variant = variant;
    this.#colour = colour;
    this.#play = play;
    const container = byId("board");
    container.onpointerdown = (event) => this.#startDrag(event);
    container.onclick = (event) => {
      const name = getSquareName(event.target);
      // A click with `detail` 0 comes from the keyboard or a screen reader.
      if (name && (event.detail === 0 || !this.#ignoresClick)) this.#activateSquare(name);
    };
    container.onkeyup = (event) => {
      if (event.key === "Escape") this.#select(undefined);
    };
    byId("pass").onclick = () =>
      this.#choose(this.#moves.filter((move) => getOrigin(move) === passOrigin));
  }

  /** @param {Move[]} moves @param {Position} position @param {Map<number, HTMLButtonElement>} pocketButtons */
  setMoves(moves, position, pocketButtons) {
    this.#moves = moves;
    this.#pieces = position.pieces;
    this.#pocketButtons = pocketButtons;
    const origins = new Set(moves.map(getOrigin));
    for (const [kind, button] of pocketButtons) {
      const origin = getPocketOrigin(kind);
      button.disabled = !origins.has(origin);
      button.onclick = () => this.#select(origin === this.#origin ? undefined : origin);
    }
    byId("pass").hidden = !origins.has(passOrigin);
    this.#board.setMark("movable", [...origins]);
    this.#select(undefined);
  }

  /** @param {string | undefined} origin @param {Move[]} wallMoves */
  #select(origin, wallMoves = []) {
    const moves = this.#moves.filter((move) => getOrigin(move) === origin);
    const targets =
      wallMoves.length > 0 ? wallMoves.map((move) => move.wall) : moves.flatMap((move) => move.to);
    this.#origin = moves.length > 0 ? origin : undefined;
    this.#wallMoves = wallMoves;
    this.#board.setMark("selected", [this.#origin, wallMoves[0]?.to[0]]);
    this.#board.setMark("target", targets);
    for (const [kind, button] of this.#pocketButtons)
      button.ariaPressed = String(getPocketOrigin(kind) === this.#origin);
    const list = [...new Set(targets)].sort().join(", ");
    setText(
      byId("selection"),
      moves.length === 0
        ? ""
        : wallMoves.length > 0
          ? `Place the wall on one of: ${list}.`
          : `${this.#formatOrigin(moves[0])} is selected. It can go to: ${list}.`,
    );
  }

  /** @param {Move} move */
  #formatOrigin({ from = "", kind = 0 }) {
    const piece = this.#pieces[from] ?? { colour: this.#colour, kind };
    return `${getPieceName(this.#variant, piece)} ${from ? `on ${from}` : "in the pocket"}`;
  }

  /** @param {string} name */
  #getMovesTo(name) {
    if (this.#wallMoves.length > 0) return this.#wallMoves.filter((move) => move.wall === name);
    return this.#moves.filter((move) => getOrigin(move) === this.#origin && move.to.includes(name));
  }

  /** Moves the selected piece here, or else selects what is here. @param {string} name */
  #activateSquare(name) {
    const moves = this.#getMovesTo(name);
    if (moves.length > 0) return this.#choose(moves);
    this.#select(name === this.#origin ? undefined : name);
    this.#board.reveal(name);
  }

  /** Asks for whatever distinguishes `moves`, and plays the one that is left. @param {Move[]} moves */
  async #choose(moves) {
    if (moves.some((move) => move.wall !== moves[0].wall))
      return this.#select(getOrigin(moves[0]), moves);
    const listedMoves = this.#moves;
    this.#select(undefined);
    // A second click on a piece usually deselects it, so a move on the spot is confirmed.
    const needsDialog = moves.length > 1 || (moves[0].from && moves[0].from === moves[0].to[0]);
    const index = needsDialog
      ? await showChoiceDialog(
          moves.every((move) => move.promotion) ? "Promote to" : "Which move?",
          moves.map(({ kind, san }) =>
            kind === undefined ? san : makePiece(this.#variant, { colour: this.#colour, kind }),
          ),
        )
      : 0;
    if (index >= 0 && this.#moves === listedMoves) this.#play(moves[index]);
  }

  /** A press that does not leave its square is left to the click handler. @param {PointerEvent} down */
  #startDrag(down) {
    this.#ignoresClick = false;
    const name = getSquareName(down.target) ?? "";
    const square = this.#board.getButton(name);
    const piece = square?.querySelector("img");
    if (!square?.matches(".movable") || !piece || down.button !== 0) return;
    if (this.#getMovesTo(name).length > 0) return;
    const getSquareAt = (/** @type {PointerEvent} */ event) =>
      getSquareName(document.elementFromPoint(event.clientX, event.clientY));
    square.setPointerCapture(down.pointerId);
    square.onpointermove = (event) => {
      piece.classList.add("lifted");
      piece.style.translate = `${event.pageX - down.pageX}px ${event.pageY - down.pageY}px`;
      if (this.#ignoresClick || getSquareAt(event) === name) return;
      this.#ignoresClick = true;
      this.#select(name);
    };
    square.onpointerup = square.onpointercancel = (up) => {
      square.onpointermove = square.onpointerup = square.onpointercancel = null;
      piece.classList.remove("lifted");
      piece.style.removeProperty("translate");
      const moves = this.#getMovesTo(getSquareAt(up) ?? "");
      if (up.type === "pointerup" && this.#ignoresClick && moves.length > 0) this.#choose(moves);
    };
  }
}
