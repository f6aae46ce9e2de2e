// Renders a variant's goal, the legend of its pieces, and its other rules.
import { capitalize, make } from "./dom.js";
import { makePiece } from "./pieces.js";

/** @import {MoveMark, PieceType, Variant} from "./api.js" */

const diagramRadius = 3;

/** An arrow if the movement continues, and otherwise a dot, a ring or a cross.
 * @param {MoveMark[]} marks Those of one square. */
function formatMarks(marks) {
  if (marks.length === 0) return "";
  const { right, forward } = marks[0];
  if (marks.some((mark) => mark.continues))
    return "↙↓↘←·→↖↑↗"[3 * Math.sign(forward) + Math.sign(right) + 4] + "\ufe0e";
  if (!marks.some((mark) => mark.captures)) return "○";
  return marks.some((mark) => mark.moves) ? "●" : "×";
}

/** It repeats the text beside it, so screen readers skip it.
 * @param {MoveMark[]} marks @param {Node} image */
function makeDiagram(marks, image) {
  const diagram = make("div", { className: "diagram", ariaHidden: "true" });
  for (let forward = diagramRadius; forward >= -diagramRadius; forward--)
    for (let right = -diagramRadius; right <= diagramRadius; right++) {
      const here = marks.filter((mark) => mark.right === right && mark.forward === forward);
      diagram.append(make("span", {}, right === 0 && forward === 0 ? image : formatMarks(here)));
    }
  return diagram;
}

/** @param {Variant} variant @param {string} colour @param {PieceType} type @param {number} kind */
function makeLegendEntry(variant, colour, type, kind) {
  const makeImage = () => makePiece(variant, { colour, kind });
  const letter = type.symbol.length === 1 ? type.moveLetter : type.symbol;
  return make(
    "li",
    {},
    make(
      "div",
      {},
      make("b", {}, makeImage(), `${capitalize(type.name)} (${letter})`),
      make("p", { className: "aside" }, `${capitalize(type.rules.join("; "))}.`),
    ),
    type.diagram.length > 0 ? makeDiagram(type.diagram, makeImage()) : "",
  );
}

/** @param {HTMLElement} container @param {Variant} variant @param {string} colour */
export function showRules(container, variant, colour) {
  /** @param {string} heading @param {string[]} sentences */
  const makeSection = (heading, sentences) =>
    sentences.length === 0
      ? []
      : [make("h3", {}, heading), make("ul", {}, ...sentences.map((text) => make("li", {}, text)))];
  container.replaceChildren(
    ...makeSection("Goal", variant.goals),
    ...makeSection("Rules", [`The board is ${variant.board}.`, ...variant.otherRules]),
    make("h3", {}, "Pieces"),
    make(
      "p",
      { className: "aside" },
      "A vector is (right, forward). In a diagram, ● moves or captures, ○ only moves, and × only captures.",
    ),
    make(
      "ul",
      { className: "legend" },
      ...variant.pieces.map((type, kind) => makeLegendEntry(variant, colour, type, kind)),
    ),
    ...makeSection("Other endings", variant.otherEndings),
  );
}
