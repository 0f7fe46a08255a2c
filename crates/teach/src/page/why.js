// The proof: each argument with its pictures, and a sum in binary columns.

import { make, scroller, withheld } from "./dom.js";
import { illustrated, isDrawnInText, thumbnail } from "./picture.js";
/** @import { Argument, NimSum, View } from "./types.js" */

/**
 * @param {Argument[]} proof
 * @returns {HTMLElement[]}
 */
export function whyPart(proof) {
  return withheld("Show the proof", ...proof.map(drawArgument));
}

/**
 * A picture to stand beside a sentence, unless the sentence holds it already.
 * @param {?View} view
 * @returns {HTMLElement | false}
 */
function illustration(view) {
  return view !== null && view.text !== view.name && !isDrawnInText(view) && thumbnail(view);
}

/**
 * @param {Argument} argument
 * @returns {HTMLElement}
 */
export function drawArgument({ view, opening, cases, further, closing, nimSum, isTrace }) {
  const views = [...further, view];
  // One position may come twice, with a different player to move, so each case has its own pictures.
  const items = cases.map(([text, next], at) => make("li", {}, illustration(next), make("span", {}, ...illustrated(text, [view, further[at], next]))));
  return make(
    "div",
    "argument",
    illustration(view),
    make("p", view ? "claim" : "", ...illustrated(opening, views)),
    isTrace ? make("div", "search", ...cases.map(([text]) => make("div", { style: `--depth: ${text.search(/\S/)}` }, text.trim()))) : items.length > 0 && make("ul", {}, ...items),
    closing && make("p", "claim", ...illustrated(closing, views)),
    nimSum && drawNimSum(nimSum),
  );
}

/**
 * @param {NimSum} sum
 * @returns {HTMLElement}
 */
function drawNimSum({ parts, winning }) {
  const values = parts.map(([, grundy]) => BigInt(grundy));
  const total = values.reduce((sum, value) => sum ^ value);
  const width = Math.max(...values.map((value) => value.toString(2).length));
  const places = Array.from({ length: width }, (_, column) => 1n << BigInt(width - 1 - column));
  const deciding = places.find((place) => total & place);
  const part = winning?.[1] ?? values.findIndex((value) => (value ^ total) < value);

  /** @type {(name: string, value: bigint, classes?: string) => HTMLElement} */
  const row = (name, value, classes = "") => {
    const bits = places.map((place) => make("td", place === deciding ? "deciding" : "", value & place ? "1" : "0"));
    return make("tr", classes, make("th", { scope: "row" }, name), make("td", "decimal", String(value)), ...bits);
  };
  const headings = ["part", "value", ...places.map((place) => `${place}s`)].map((text) => make("th", { scope: "col" }, text));
  const rows = parts.map(([name], at) => row(name, values[at], at === part ? "chosen" : ""));
  const table = make("table", "binary", make("tr", {}, ...headings), ...rows, row("XOR", total, "total"));

  const steps = deciding
    ? [
        `The leftmost 1 of the XOR is in the column of ${deciding}s.`,
        "The marked part has a 1 there too, so flipping the XOR's columns in it makes it smaller.",
        `${values[part]} XOR ${total} = ${values[part] ^ total}, and a part can reach every value below its own.`,
        `${winning ? `Move ${winning[0]}` : "That move"} does so, and leaves an even number of 1s in every column.`,
      ]
    : ["Every column has an even number of 1s.", "A move changes one row, and so makes some column odd."];
  const how = make("div", {}, make("h3", {}, deciding ? "Finding the winning move" : "No move wins"));
  how.append(make("ol", {}, ...steps.map((step) => make("li", {}, step))));
  return make("div", "nim-sum", scroller("The XOR in binary columns", "", table), how);
}
