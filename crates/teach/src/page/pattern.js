// The plot of many positions, and the rule that fits it.

import { capitalised, drawing, make, scroller, withheld } from "./dom.js";
/** @import { Finding } from "./types.js" */

/**
 * @param {Finding} finding
 * @returns {HTMLElement}
 */
function drawFinding({ isGrundy, statement, code, proved, checked, extent, plot }) {
  const title = isGrundy ? "Grundy values" : "Who wins";
  const standing = proved ? "This is proved for all sizes." : `This fits all ${checked} positions, but it is not proved.`;
  const rule = make(
    "details",
    "reveal",
    make("summary", {}, "The rule that the computer finds"),
    // A formula may start with a name, whose case matters.
    make("p", "claim", `${statement.replace(/^[a-z]{2,} /, capitalised)}.`),
    code && make("p", {}, standing),
    code && scroller(`${title}, in Python`, "", make("pre", "code", code)),
  );
  const words = make("div", {}, make("h3", {}, title), make("p", {}, `The plot has the positions with ${extent}.`), rule);
  return make("div", "split finding", drawing(plot, `${title}: a plot of the positions with ${extent}`), words);
}

/**
 * @param {?Finding[]} findings
 * @returns {HTMLElement[]}
 */
export function patternPart(findings) {
  if (!findings) return [make("p", {}, "There are too few positions here for a pattern, or they take too long to solve.")];
  return withheld("Show the plot", ...findings.map(drawFinding));
}
