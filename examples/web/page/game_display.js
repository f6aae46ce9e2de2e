// Shows a game, a pending move or an earlier position, in all parts of the game's section.
import { Board } from "./board.js";
import { byId, capitalize, find, setText } from "./dom.js";
import { MoveInput } from "./move_input.js";
import { MoveList } from "./move_list.js";
import { makePiece } from "./pieces.js";
import { PlayerList } from "./players.js";
import { showRules } from "./rules.js";
import { formatMoves, formatStatus, listRecentMoves } from "./status.js";

/** @import {Game, Move, Position, Progress, Slice, Variant} from "./api.js" */

/**
 * @typedef {object} Backend
 * @property {(move: Move) => void} play
 * @property {(steps: number) => Promise<Position | undefined>} fetchPosition
 */

/** @param {Move} move */
const listSquares = ({ from, to, wall }) => [from, to[0], wall];

export class GameDisplay {
  game;
  #variant;
  #colour;
  #backend;
  #board;
  #input;
  #players;
  #moveList = new MoveList((steps) => this.#showEarlierPosition(steps));
  /** @type {Progress} */
  #progress;
  #progressTime = 0;
  /** Changes with each update, so that a late response cannot replace a newer position. */
  #updateCount = 0;
  /** The board takes the height that the parts above it leave. */
  #resizeObserver = new ResizeObserver(() => this.#measureSummary());

  /** @param {Game} game @param {Variant} variant @param {Slice[]} slices @param {Backend} backend */
  constructor(game, variant, slices, backend) {
    this.game = this.#progress = game;
    this.#variant = variant;
    this.#colour = variant.colours[game.seat];
    this.#backend = backend;
    this.#board = new Board(slices, variant);
    this.#input = new MoveInput(this.#board, variant, this.#colour, backend.play);
    this.#players = new PlayerList(variant, game.seat);
    this.#board.setMark("goal", variant.goalSquares[game.seat]);
    byId("title").textContent = `${variant.title}, ${capitalize(game.level)}`;
    byId("goal").textContent = variant.goals.join(" ");
    showRules(byId("game-rules"), variant, this.#colour);
    byId("game").hidden = false;
    this.showGame(game);
    this.#measureSummary();
    for (const id of ["summary", "slice-map"]) this.#resizeObserver.observe(byId(id));
    scrollTo(0, 0);
    const ownSquare =
      game.moves[0]?.from ??
      Object.keys(game.pieces).find((name) => game.pieces[name]?.colour === this.#colour);
    this.#board.reveal(game.history.at(-1)?.to[0] ?? ownSquare);
    this.#board.setTabStop(ownSquare);
    // The page has just loaded if nothing has the focus.
    if (document.activeElement !== document.body) this.#board.focus();
  }

  close() {
    this.#updateCount++;
    this.#resizeObserver.disconnect();
  }

  /** @param {Game} game */
  showGame(game) {
    this.game = game;
    this.setProgress(game);
    this.#players.showTurn(game);
    const sample = game.moves[0]?.san;
    find("#typed input", HTMLInputElement).placeholder = sample ? `A move, such as ${sample}` : "";
    if (game.verdict) {
      find("#chooser", HTMLDialogElement).close();
      // These controls disappear, and would take the focus with them.
      if (document.activeElement?.matches("#typed *, #resign")) this.#board.focus();
    }
    byId("typed").hidden = byId("resign").hidden = game.verdict !== null;
    this.showCurrentPosition();
  }

  showCurrentPosition() {
    const { game } = this;
    this.#moveList.show(game);
    this.#showPosition(game, listRecentMoves(game), game.moves, formatStatus(game));
  }

  /** @param {Progress} progress */
  setProgress(progress) {
    this.#progress = progress;
    this.#progressTime = performance.now();
    this.showClocks();
  }

  showClocks() {
    this.#players.showClocks(this.#progress, performance.now() - this.#progressTime);
  }

  /** Shows a translucent piece on the destination. @param {string} text @param {Move} [move] */
  showPendingMove(text, move) {
    this.#showPosition(this.game, [], [], `Sending ${text}…`);
    if (!move) return;
    this.#board.setMark("pending", listSquares(move));
    const kind = move.kind ?? this.game.pieces[move.from ?? ""]?.kind;
    if (kind === undefined) return;
    const ghost = makePiece(this.#variant, { colour: this.#colour, kind });
    ghost.classList.add("ghost");
    this.#board.getButton(move.to[0])?.append(ghost);
  }

  /** @param {number} steps */
  async #showEarlierPosition(steps) {
    const { game } = this;
    if (steps === game.steps)
      return this.#showPosition(game, listRecentMoves(game), game.moves, formatStatus(game));
    const update = ++this.#updateCount;
    const position = await this.#backend.fetchPosition(steps);
    if (!position || update !== this.#updateCount) return;
    const moves = game.history.filter((move) => move.steps === steps);
    const [caption = "The start."] = formatMoves(game, moves);
    this.#showPosition(position, moves, [], `Earlier position. ${caption}`);
  }

  /** @param {Position} position @param {Move[]} lastMoves @param {Move[]} legalMoves @param {string} status */
  #showPosition(position, lastMoves, legalMoves, status) {
    this.#updateCount++;
    byId("board").querySelector(".ghost")?.remove();
    this.#board.setMark("pending", []);
    this.#board.showPosition(position, this.#colour);
    this.#board.setMark("last", lastMoves.flatMap(listSquares));
    this.#input.setMoves(legalMoves, position, this.#players.showPockets(position));
    byId("board").classList.toggle("must-capture", this.game.mustCapture);
    setText(byId("status"), status);
    setText(find("#counters span", HTMLElement), position.counters.join(". "));
    byId("fen").textContent = position.fen;
    this.#board.reveal(lastMoves.at(-1)?.to[0]);
  }

  #measureSummary() {
    const height = byId("summary").offsetHeight + byId("slice-map").offsetHeight;
    document.documentElement.style.setProperty("--summary-height", `${height}px`);
  }
}
