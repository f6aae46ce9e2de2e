// Each player's clock, partners and pocket.
import { byId, make, setText } from "./dom.js";
import { getPieceName, makePiece } from "./pieces.js";

/** @import {Game, Position, Progress, Variant} from "./api.js" */

export class PlayerList {
  #variant;
  #seat;
  #cards;

  /** @param {Variant} variant @param {number} ownSeat */
  constructor(variant, ownSeat) {
    this.#variant = variant;
    this.#seat = ownSeat;
    this.#cards = variant.colours.map((colour, seat) => {
      const role = variant.partners[ownSeat].includes(seat) ? " (partner)" : "";
      const name = seat === ownSeat ? `${colour} (you)` : colour + role;
      const clock = make("b", { role: "timer" });
      const label = make("span", { className: "name" }, name);
      const pocket = make("span", { className: "pocket", role: "group" });
      pocket.ariaLabel = `${colour}'s pocket`;
      pocket.hidden = !variant.hasPockets;
      const swatch = make("i", { className: `swatch ${colour.toLowerCase()}` });
      return { name, label, clock, pocket, item: make("li", {}, swatch, label, clock, pocket) };
    });
    byId("players").classList.toggle("with-pockets", variant.hasPockets);
    byId("players").replaceChildren(...this.#cards.map((card) => card.item));
  }

  /** @param {Game} game */
  showTurn({ players, turn, verdict }) {
    this.#cards.forEach(({ item, label, name }, seat) => {
      item.className = players[seat].out ? "out" : seat === turn && !verdict ? "running" : "";
      setText(label, players[seat].out ? `${name}, out` : name);
    });
  }

  /** Returns the buttons of the player's own pieces, by kind. @param {Position} position */
  showPockets({ pockets }) {
    /** @type {Map<number, HTMLButtonElement>} */
    const buttons = new Map();
    this.#cards.forEach(({ pocket }, seat) => {
      const entries = pockets.filter(({ colour }) => colour === this.#variant.colours[seat]);
      pocket.replaceChildren(
        ...entries.map((entry) => {
          const content = [makePiece(this.#variant, entry), make("small", {}, String(entry.count))];
          if (seat !== this.#seat) return make("span", {}, ...content);
          const ariaLabel = `${getPieceName(this.#variant, entry)}, ${entry.count}`;
          const button = make("button", { ariaLabel }, ...content);
          buttons.set(entry.kind, button);
          return button;
        }),
        entries.length === 0 ? make("span", { className: "aside" }, "empty pocket") : "",
      );
    });
    return buttons;
  }

  /** @param {Progress} progress @param {number} elapsed Milliseconds since it was received. */
  showClocks({ players, isClockRunning }, elapsed) {
    this.#cards.forEach(({ clock }, seat) => {
      const used = seat === this.#seat && isClockRunning ? elapsed : 0;
      const seconds = Math.max(0, Math.ceil((players[seat].milliseconds - used) / 1000));
      setText(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    });
  }
}
