// The names and images of a variant's pieces.
import { make } from "./dom.js";

/** @import {Piece, Variant} from "./api.js" */

/** @param {Variant} variant @param {Piece} piece */
export const getPieceName = (variant, { colour, kind }) => `${colour} ${variant.pieces[kind].name}`;

/** @param {Variant} variant @param {Piece} piece */
export const makePiece = (variant, piece) =>
  make("img", {
    src: `data:image/svg+xml,${encodeURIComponent(variant.pieces[piece.kind].images[piece.colour])}`,
    alt: getPieceName(variant, piece),
    className: "piece",
    draggable: false,
  });
