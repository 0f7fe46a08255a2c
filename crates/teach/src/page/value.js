// Conway's value of a partisan position: what each side can move to, and the thermograph.

import { drawing, make, withheld } from "./dom.js";
import { SEATS } from "./game.js";
import { drawPicture } from "./picture.js";
/** @import { Appraisal, View } from "./types.js" */

/**
 * A value does not depend on who is to move, so the picture does not say.
 * @param {View} view
 * @param {boolean} isSmall
 * @returns {HTMLElement}
 */
export function withoutTurn({ picture, ...view }, isSmall) {
  const caption = picture?.caption?.replace(/\s*(Left|Right) is to move\.$/, "");
  const text = view.text?.replace(" (Right to move)", "");
  return drawPicture({ ...view, text, picture: picture && { ...picture, caption, mover: undefined } }, { isSmall });
}

/**
 * @param {?Appraisal} appraisal
 * @returns {HTMLElement[]}
 */
export function valuePart(appraisal) {
  if (!appraisal) return [make("p", {}, "The value of this position is too long to find or to show here. Try a smaller one, or play on.")];
  const { view, value, parts, options, mean, temperature, stops, thermograph } = appraisal;
  const sides = options.map(({ shown, more }, seat) => {
    const cards = shown.map(([option, worth]) => make("div", "cell", withoutTurn(option, true), make("span", "entry", worth)));
    const title = make("h3", {}, `${SEATS[seat]} ${shown.length > 0 ? "can move to" : "has no move"}`);
    return make("div", `options seat-${seat}`, title, make("div", "cells", ...cards, more && "…"));
  });
  const sum = parts.length > 1 && `${parts.map(([, worth]) => (worth.startsWith("-") ? `(${worth})` : worth)).join(" + ")} = `;
  const isHot = temperature !== "0";
  const heat = `If Left moves first, play settles at ${stops[0]}, and if Right does, at ${stops[1]}. The mean is ${mean}, and the temperature ${temperature}.`;
  const how = "The drawing is its thermograph: the higher up, the more a move costs to make. The two results meet at the temperature, where moving stops paying.";
  const isNumber = temperature.startsWith("-");
  const answer = withheld(
    "Show the value",
    make("p", "big", sum, make("strong", { id: "conway-value" }, value)),
    make("p", {}, `So ${appraisal.class}.`),
    make("p", {}, isNumber ? "It is a number, so neither player wants to move in it." : `${heat} ${isHot ? how : ""}`),
    !isNumber && drawing(thermograph, `The thermograph. ${heat}`),
  );
  const position = make("div", {}, make("div", "stage", withoutTurn(view, false)), make("div", "answer both-sides", ...sides));
  return [make("div", "split", position, make("div", {}, ...answer))];
}
