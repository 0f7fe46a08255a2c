// How play goes between players who are perfect, greedy or random.

import { make, scroller, withheld } from "./dom.js";
import { AT_HAND, SEATS } from "./game.js";
import { signed } from "./words.js";
/** @import { Pairing } from "./types.js" */

const MANNERS = { best: "perfect", greedy: "greedy", random: "random" };

/**
 * Rounding must not make a result look sure that is not.
 * @param {number} chance
 * @returns {string}
 */
function percentage(chance) {
  if (chance > 1e-9 && chance < 0.001) return "<0.1%";
  return chance > 0.999 && chance < 1 - 1e-9 ? ">99.9%" : `${Number((100 * chance).toFixed(1))}%`;
}

/**
 * @param {?Pairing[]} pairings
 * @param {boolean} isScored
 * @returns {HTMLElement[]}
 */
export function matchesPart(pairings, isScored) {
  if (!pairings) return [make("p", {}, "Matches cannot be worked out here: the game is too large, or it need never end.")];
  const isAlone = SEATS.length === 1;
  const hasWinner = !(isAlone && isScored);
  const hasDraws = pairings.some(({ chances }) => chances[1] > 0);
  const measure = { versus: "Expected lead", solitaire: "Expected score", minimize: "Expected cost" }[AT_HAND.objective];
  const results = isAlone ? ["Win", "Draw", "Loss"] : ["First wins", "Draw", "Second wins"];
  /** @type {<T>(three: T[]) => T[]} */
  const shown = (three) => three.filter((_, at) => hasWinner && (hasDraws || at !== 1));

  const titles = [...(isAlone ? ["Player"] : ["First player", "Second player"]), ...shown(results), ...(isScored ? [measure] : [])];
  const rows = pairings.map(({ manners, chances, value }) => {
    const players = manners.slice(0, SEATS.length).map((manner) => make("th", { scope: "row" }, MANNERS[manner]));
    const shares = chances.map((chance, at) => make("td", { class: `share ${["win", "draw", "loss"][at]}`, style: `--share: ${100 * chance}%` }, percentage(chance)));
    return make("tr", {}, ...players, ...shown(shares), isScored && make("td", {}, value === null ? "∞" : signed(Number(value.toFixed(2)))));
  });
  const table = make("table", "pairings", make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title))), ...rows);
  const greedy = pairings.some(({ manners }) => manners[0] === "greedy") ? "A greedy player takes the best gain at once. " : "";
  const perfect = isAlone ? "" : "A perfect one knows how the other plays, and makes the best reply. ";
  const key = `${greedy}A random player is as likely to make any move as any other. ${perfect}The figures are worked out, not sampled.`;
  return [...withheld("Show the results", scroller("The results of each pair of players", "", table)), make("p", "key", key)];
}
