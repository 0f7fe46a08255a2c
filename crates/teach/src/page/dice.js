// The last turns of a game of chance: each roll as a die or a coin, with what it did.

import { capitalised, make } from "./dom.js";
import { SEATS, isChanceNode, keyOf } from "./game.js";
/** @import { Ply } from "./game.js" */
/** @import { Move, Position, Seat } from "./types.js" */

/** The turn in hand, and the last of each player. */
const TURNS = 3;
/** Of the nine places on a die, those with a pip. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {Position} node A chance node.
 * @param {Move} result
 * @returns {HTMLElement}
 */
function drawResult({ moves }, { name, unnamed }) {
  const isFair = moves.every((move) => move.odds === moves[0].odds);
  if (isFair && moves.map(keyOf).join() === "1,2,3,4,5,6") {
    const pips = Array.from({ length: 9 }, (_, place) => make("i", PIPS[Number(name) - 1].includes(place) ? "pip" : ""));
    return make("span", { class: "die", role: "img", "aria-label": name }, ...pips);
  }
  return make("span", isFair && moves.length === 2 && !unnamed && name.length <= 5 ? "coin" : "chip", name);
}

/**
 * @param {Ply[]} line
 * @returns {HTMLElement[]}
 */
export function drawTurns(line) {
  /** @type {{seat: Seat, events: HTMLElement[]}[]} */
  const turns = [];
  line.slice(1).forEach(({ move, node: next }, at) => {
    const { node, seat } = line[at];
    if (turns.at(-1)?.seat !== seat) turns.push({ seat, events: [] });
    // The roll itself shows that it was chosen.
    if (!move || (isChanceNode(next) && !isChanceNode(node) && !move.does)) return;
    const sign = isChanceNode(node) ? drawResult(node, move) : make("span", "chip", move.name);
    turns.at(-1)?.events.push(make("li", {}, sign, make("small", {}, capitalised(move.does?.join(", ") ?? ""))));
  });
  return turns.filter(({ events }) => events.length > 0).slice(-TURNS).map(({ seat, events }) =>
    make("div", `turn seat-${seat}`, make("b", {}, SEATS[seat]), make("ol", {}, ...events)),
  );
}
