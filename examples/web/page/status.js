// The sentences that say what has happened in a game, and what the player must do.

/** @import {Game, PlayedMove} from "./api.js" */

/** The moves since the player's last turn, or else their own last move. @param {Game} game */
export function listRecentMoves({ history, seat, players }) {
  const recent = history.slice(history.findLastIndex((move) => move.seat === seat) + 1);
  if (recent.length === 0) return history.slice(-1);
  // A player who is out is shown only the last round.
  return players[seat].out ? recent.slice(1 - players.length) : recent;
}

/** @param {Game} game @param {PlayedMove[]} moves */
export const formatMoves = ({ players }, moves) =>
  moves.map(({ seat, san }) => `${players[seat].colour} played ${san}.`);

/** Those since the player's last move. @param {Game} game */
function formatEliminations({ eliminations, history, players, seat }) {
  const since = history.findLast((move) => move.seat === seat)?.steps ?? 0;
  return eliminations
    .filter(({ steps }) => steps >= since)
    .map(
      (entry) =>
        `${entry.seat === seat ? "You are" : `${players[entry.seat].colour} is`} eliminated.`,
    );
}

/** @param {Game} game */
export function formatStatus(game) {
  const { verdict, ending, tokens, turn, seat, players, checks, pieces } = game;
  if (verdict) {
    const result = { win: "You win", draw: "Draw", loss: "You lose" }[verdict.result];
    return `${result}: ${ending}.${tokens > 0 ? ` You earn ${tokens} tokens.` : ""}`;
  }
  const eliminations = formatEliminations(game);
  if (turn !== seat) return [...eliminations, `${players[turn].colour} is thinking…`].join(" ");
  const isInCheck = checks.some((square) => pieces[square]?.colour === players[seat].colour);
  return [
    ...formatMoves(
      game,
      listRecentMoves(game).filter((move) => move.seat !== seat),
    ),
    ...eliminations,
    ...(isInCheck ? ["Check!"] : []),
    game.mustCapture ? "Your move: you must capture." : "Your move.",
  ].join(" ");
}
