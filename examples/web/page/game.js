// Keeps the displayed game synchronized with the server, by polling, and sends the player's actions.
import { ApiError, fetchVariant, formatError, isTransient, requestApi } from "./api.js";
import { showChoiceDialog } from "./dialogs.js";
import { byId, find, onSubmit, setText } from "./dom.js";
import { GameDisplay } from "./game_display.js";

/** @import {Game, Move, Progress, Slice, Variant} from "./api.js" */

const moveInput = find("#typed input", HTMLInputElement);
const errorText = byId("error");
const retryMilliseconds = 1000;

export class GameView {
  #id;
  #path;
  #listener;
  #isClosed = false;
  /** The step count of the position whose move is being sent. @type {number | undefined} */
  #pendingSteps;
  #hasPollError = false;
  #nextPollAt = Infinity;
  #timer = 0;
  /** @type {GameDisplay | undefined} */
  #display;

  /** @param {number} id @param {{onEnd: () => void, onMissing: () => void}} listener */
  constructor(id, listener) {
    this.#id = id;
    this.#path = `games/${id}`;
    this.#listener = listener;
  }

  /** @param {number | undefined} id */
  isShowing(id) {
    return id === this.#id && !this.#isClosed && this.#display !== undefined;
  }

  /** Throws if the game cannot be fetched. */
  async open() {
    try {
      /** @type {Game} */
      const game = await requestApi(this.#path);
      /** @type {[Slice[], Variant]} */
      const [slices, variant] = await Promise.all([
        requestApi(`${this.#path}/board`),
        fetchVariant(game.variant),
      ]);
      if (this.#isClosed) return;
      this.#bindControls();
      this.#display = new GameDisplay(game, variant, slices, {
        play: (move) => this.#play(move.uci, move),
        fetchPosition: (steps) =>
          requestApi(`${this.#path}/positions/${steps}`).catch((error) => this.#showError(error)),
      });
      this.#schedulePoll(game);
      this.#timer = setInterval(() => this.#tick(), 50);
    } catch (error) {
      if (!this.#handleMissing(error) && !this.#isClosed) throw error;
    }
  }

  close() {
    this.#isClosed = byId("game").hidden = true;
    this.#display?.close();
    clearInterval(this.#timer);
  }

  #bindControls() {
    errorText.textContent = moveInput.value = "";
    find("#pgn", HTMLAnchorElement).href = `/api/${this.#path}/pgn`;
    onSubmit(find("#typed", HTMLFormElement), async () => {
      const text = moveInput.value;
      if ((await this.#play(text)) && moveInput.value === text) moveInput.value = "";
    });
    byId("resign").onclick = async () => {
      if ((await showChoiceDialog("Resign this game?", ["Resign"])) !== 0) return;
      try {
        this.#receive(await requestApi(`${this.#path}/resign`, {}));
      } catch (error) {
        this.#showError(error);
      }
    };
  }

  /**
   * Repeats the request until the server answers it. `steps` makes a repeat harmless.
   * @param {string} text @param {Move} [move] @returns {Promise<boolean>} Whether it was played.
   */
  async #play(text, move) {
    const display = this.#display;
    if (!display || this.#pendingSteps === display.game.steps) return false;
    const { steps } = display.game;
    this.#pendingSteps = steps;
    errorText.textContent = "";
    display.showPendingMove(move?.san ?? text, move);
    while (!this.#isClosed && display.game.steps === steps) {
      try {
        this.#receive(await requestApi(`${this.#path}/move`, { move: text, steps }));
      } catch (error) {
        if (display.game.steps === steps) this.#showError(error);
        if (!isTransient(error)) break;
        await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
      }
    }
    if (this.#pendingSteps === steps) this.#pendingSteps = undefined;
    const isPlayed = display.game.steps !== steps;
    if (!isPlayed && !this.#isClosed) display.showCurrentPosition();
    return isPlayed;
  }

  /** Returns whether the game is no longer the client's. @param {unknown} error */
  #handleMissing(error) {
    const isMissing = error instanceof ApiError && error.status === 404;
    if (isMissing && !this.#isClosed) {
      this.close();
      this.#listener.onMissing();
    }
    return isMissing;
  }

  /** @param {unknown} error @returns {undefined} */
  #showError(error) {
    if (!this.#handleMissing(error) && !this.#isClosed) setText(errorText, formatError(error));
  }

  /** While the engine is to move, the server delays its response. @param {Game} game */
  #schedulePoll({ verdict, turn, seat }, engineDelay = 0) {
    this.#nextPollAt =
      performance.now() + (verdict ? Infinity : turn === seat ? 1000 : engineDelay);
  }

  /** Responses may arrive out of order. @param {Game} game */
  #receive(game) {
    if (this.#isClosed || !this.#display || game.steps <= this.#display.game.steps) return;
    errorText.textContent = "";
    this.#display.showGame(game);
    this.#schedulePoll(game);
    if (game.verdict) this.#listener.onEnd();
  }

  /** @param {GameDisplay} display */
  async #poll(display) {
    this.#nextPollAt = Infinity;
    try {
      /** @type {Progress} */
      const progress = await requestApi(`${this.#path}/progress/after/${display.game.steps}`);
      if (progress.steps > display.game.steps) this.#receive(await requestApi(this.#path));
      else if (progress.steps === display.game.steps) display.setProgress(progress);
      if (this.#hasPollError && !this.#isClosed) errorText.textContent = "";
      this.#hasPollError = false;
      this.#schedulePoll(display.game, 150);
    } catch (error) {
      this.#showError(error);
      this.#hasPollError = true;
      this.#nextPollAt = performance.now() + retryMilliseconds;
    }
  }

  #tick() {
    if (!this.#display) return;
    this.#display.showClocks();
    if (performance.now() >= this.#nextPollAt) this.#poll(this.#display);
  }
}
