// The API client and its response types.

/**
 * @typedef {{name: string, title: string, size: string, colours: string[]}} VariantSummary
 * @typedef {{right: number, forward: number, moves: boolean, captures: boolean, continues: boolean}} MoveMark
 * @typedef {{name: string, shade: number}} Square
 * @typedef {{colour: string, kind: number}} Piece
 * @typedef {{colour: string, milliseconds: number, out: boolean}} Player
 * @typedef {{rank: number, name: string, tokens: number, wins: number}} Standing
 * @typedef {{id: number, variant: string, level: string, began: number, result: string | null, tokens: number, unavailable: number}} PastGame
 * @typedef {{mail: boolean, provider: string | null}} SignInMethods
 * @typedef {{steps: number, isClockRunning: boolean, players: Player[]}} Progress
 */

/**
 * @typedef {object} PieceType
 * @property {string} name
 * @property {string} symbol
 * @property {string} moveLetter
 * @property {string[]} rules
 * @property {MoveMark[]} diagram
 * @property {Record<string, string>} images SVG, by colour.
 */

/**
 * @typedef {object} VariantDetails
 * @property {string} board
 * @property {PieceType[]} pieces By kind.
 * @property {string[]} goals
 * @property {string[]} otherRules
 * @property {string[]} otherEndings
 * @property {string[][]} goalSquares By seat.
 * @property {number[][]} partners By seat.
 * @property {boolean} hasPockets
 * @typedef {VariantSummary & VariantDetails} Variant
 */

/**
 * @typedef {object} Slice
 * @property {string} name
 * @property {number} level Its index on the third axis.
 * @property {number} cube Its index on all further axes.
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {(Square | null)[][]} squares
 * @property {boolean} [hexagonal]
 * @property {string[][]} [lines] Pairs of squares, if the pieces stand on intersections.
 */

/**
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {string[]} to The destination, and then other squares that select it. A pass has none.
 * @property {string} [from]
 * @property {string} [drop]
 * @property {string} [promotion]
 * @property {number} [kind] That of the drop or the promotion.
 * @property {string} [wall]
 * @typedef {Move & {seat: number, steps: number}} PlayedMove
 */

/**
 * @typedef {object} Position
 * @property {string} fen
 * @property {number} steps The number of moves and other actions that led to it.
 * @property {Record<string, Piece | undefined>} pieces
 * @property {string[]} checks
 * @property {string[]} walls
 * @property {(Piece & {count: number})[]} pockets
 * @property {string[]} counters Lines of display text.
 */

/**
 * @typedef {object} GameDetails
 * @property {number} id
 * @property {string} variant
 * @property {string} level
 * @property {number} seat
 * @property {number} turn
 * @property {number} tokens
 * @property {Move[]} moves
 * @property {boolean} mustCapture
 * @property {PlayedMove[]} history
 * @property {{seat: number, steps: number}[]} eliminations
 * @property {{result: "win" | "draw" | "loss", reason: string} | null} verdict
 * @property {string} ending The verdict's reason as a phrase, or "".
 * @typedef {Position & Progress & GameDetails} Game
 */

/**
 * @typedef {object} Profile
 * @property {string | null} name It is null for a guest.
 * @property {number | null} rank
 * @property {number} tokens
 * @property {number} wins
 * @property {PastGame[]} games
 * @property {boolean} more
 * @property {string | null} [email]
 * @property {boolean} [isEmailConfirmed]
 * @property {boolean} [hasPassword]
 * @property {boolean} [hasIdentity]
 */

/** An error response of the server. */
export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @template Result
 * @param {string} path
 * @param {object} [body] If there is one, the request is a POST.
 * @returns {Promise<Result>}
 */
export async function requestApi(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, {
    signal: AbortSignal.timeout(15000),
    ...(body && post),
  });
  const result = await response.json();
  if (!response.ok) throw new ApiError(response.status, result.error);
  return result;
}

/** @param {string} name @returns {Promise<Variant>} */
export const fetchVariant = (name) => requestApi(`variants/${encodeURIComponent(name)}`);

/** Whether repeating the request may succeed. @param {unknown} error */
export const isTransient = (error) => !(error instanceof ApiError) || error.status >= 500;

/** @param {unknown} error */
export const formatError = (error) =>
  error instanceof ApiError ? error.message : "The server is not answering.";
