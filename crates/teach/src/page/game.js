// A game in progress: whose turn it is, the points taken, and how it will end.

/** @import { Amount, Heading, Move, Objective, Outcome, Position, Seat, Value } from "./types.js" */

/**
 * @typedef {{node: Position, seat: Seat, points: Amount[], move?: Move}} Ply
 *   A position, who moves there, each seat's points, and the move that led to it.
 * @typedef {{outcome: Outcome, lead?: Amount, expected?: number[], isMargin?: boolean, plies?: number,
 *   endless?: boolean, mayDraw?: boolean}} Prospect How the whole game ends for one player, the points taken included.
 */

/** Who plays the game at hand, and for what. @type {{objective: Objective}} */
export const AT_HAND = { objective: "versus" };

/** What its players are called. */
export const SEATS = ["Blue", "Orange"];

/**
 * @param {Heading} heading That of the game which is now at hand.
 * @returns {void}
 */
export function takeUp({ objective, seats }) {
  AT_HAND.objective = objective;
  SEATS.splice(0, SEATS.length, ...seats);
}

/**
 * @param {string} text
 * @returns {Amount}
 */
export function amountOf(text) {
  return text.includes(".") ? Number(text) : BigInt(text);
}

/**
 * @param {Amount} a
 * @param {Amount} b
 * @returns {Amount}
 */
export function plus(a, b) {
  return typeof a === "bigint" && typeof b === "bigint" ? a + b : Number((Number(a) + Number(b)).toFixed(5));
}

/**
 * @param {Seat} seat
 * @returns {Seat}
 */
export function otherSeat(seat) {
  return seat === 0 ? 1 : 0;
}

/**
 * @param {Move} move
 * @returns {string}
 */
export function keyOf(move) {
  return move.key ?? move.name;
}

/**
 * @param {Position} node
 * @returns {boolean}
 */
export function isChanceNode(node) {
  return node.moves[0]?.odds !== undefined;
}

/**
 * @param {Position} node
 * @returns {Move}
 */
export function drawAtRandom(node) {
  let ticket = Math.random();
  return node.moves.find((move) => (ticket -= move.odds ?? 0) < 0) ?? node.moves[node.moves.length - 1];
}

/**
 * @param {Ply} ply
 * @param {Move} move
 * @param {Position} node
 * @returns {Ply}
 */
export function plyAfter(ply, move, node) {
  const points = ply.points.map((own, seat) => plus(own, amountOf((seat === ply.seat && move.gain) || "0")));
  // Only the list of all moves knows whether one has a name.
  const unnamed = ply.node.moves.find((it) => it.name === move.name)?.unnamed;
  return { node, move: { ...move, unnamed }, points, seat: move.again ? ply.seat : otherSeat(ply.seat) };
}

/**
 * @param {Amount} low
 * @param {Amount} high
 * @returns {Outcome}
 */
function outcomeOf(low, high = low) {
  if (low > 0) return "win";
  return high < 0 ? "loss" : "draw";
}

/**
 * @param {Seat} seat
 * @param {Ply} ply
 * @param {Value} value That of the ply's position, or of a move in it.
 * @param {boolean} isScored
 * @returns {Prospect}
 */
export function prospectOf(seat, ply, value, isScored) {
  const isMover = seat === ply.seat;
  const taken = plus(ply.points[seat], -ply.points[otherSeat(seat)]);
  const isOver = ply.node.moves.length === 0;
  const hasCosts = AT_HAND.objective === "minimize";
  const score = value.score ? BigInt(value.score) : isOver && isScored ? value.expected?.[0] : undefined;
  if (score !== undefined) {
    const lead = plus(taken, isMover ? score : -score);
    return { outcome: hasCosts ? "win" : outcomeOf(lead), lead, endless: value.endless };
  }
  if (value.expected && !isOver) {
    const even = isScored ? 0 : 0.5;
    const own = isMover ? value.expected : value.expected.map((bound) => 2 * even - bound).reverse();
    const expected = own.map((bound) => bound + Number(taken));
    const outcome = hasCosts ? "win" : outcomeOf(expected[0] - even, expected[1] - even);
    return { outcome, expected, isMargin: isScored, mayDraw: value.mayDraw };
  }
  const sign = { win: 1, draw: 0, loss: -1 }[value.outcome];
  return { outcome: outcomeOf(isMover ? sign : -sign), plies: value.plies, endless: value.endless };
}

/**
 * A number that is larger where the prospect is better.
 * @param {Prospect} prospect
 * @returns {number}
 */
export function advantage({ expected, isMargin, lead, outcome }) {
  if (expected) return isMargin ? expected[0] : 2 * expected[0] - 1;
  return Number(lead ?? { win: 1, draw: 0, loss: -1 }[outcome]);
}

/**
 * Each seat's points. At the end, what is left of a pot is shared out as the final score says.
 * @param {Ply} ply
 * @returns {Amount[]}
 */
export function pointsAt({ node: { value, pot }, seat, points }) {
  if (!value?.score || !pot) return points;
  const movers = (BigInt(pot) + BigInt(value.score)) / 2n;
  return points.map((own, owner) => plus(own, owner === seat ? movers : BigInt(pot) - movers));
}
