// What a move does and how a game will end, in words and in a few characters.

import { AT_HAND, plus } from "./game.js";
/** @import { Prospect } from "./game.js" */
/** @import { Move } from "./types.js" */

/**
 * @param {bigint | number} number
 * @returns {string}
 */
export function signed(number) {
  return number > 0 && AT_HAND.objective === "versus" ? `+${number}` : String(number).replace("-", "−");
}

/**
 * Bounds that are far apart are both given.
 * @param {Prospect} prospect
 * @param {number} decimals
 * @returns {string}
 */
function expectation({ expected = [], isMargin }, decimals) {
  /** @type {(value: number) => string} */
  const rounded = (value) =>
    isMargin ? signed(Number(value.toFixed(decimals + 1))) : `${Number((100 * value).toFixed(decimals))}%`;
  const [low, high] = expected;
  const step = 10 ** -(decimals + 2);
  // Rounding must not make a result look sure that is not.
  if (!isMargin && low > 0 && high < step) return `<${rounded(step)}`;
  if (!isMargin && high < 1 && low > 1 - step) return `>${rounded(1 - step)}`;
  return high - low < 1e-6 ? rounded((low + high) / 2) : [...new Set(expected.map(rounded))].join(" to ");
}

/**
 * @param {string} who "you", a player's name, or nothing.
 * @param {Prospect} prospect
 * @returns {string} Such as "you lose by 93".
 */
export function fate(who, prospect) {
  const { outcome, lead, plies, endless } = prospect;
  /** @type {(verb: string, rest?: string) => string} */
  const clause = (verb, rest = "") => `${who} ${verb}${who === "you" ? "" : "s"} ${rest}`.trim();
  const hasPoints = prospect.isMargin || lead !== undefined;
  if (AT_HAND.objective !== "versus" && hasPoints) {
    const verb = AT_HAND.objective === "minimize" ? "pay" : "score";
    return lead === undefined ? clause("expect", `to ${verb} ${expectation(prospect, 2)} in all`) : clause(verb, `${signed(lead)} in all`);
  }
  if (AT_HAND.objective !== "versus" && outcome === "loss" && !prospect.expected) {
    if (AT_HAND.objective === "minimize") return `${who} cannot make sure of the end`.trim();
    if (plies !== 0) return `${who} cannot win`.trim();
  }
  if (prospect.expected) {
    const number = expectation(prospect, 2);
    if (prospect.mayDraw) return clause("expect", `${number} of a win, a draw counting half`);
    return prospect.isMargin ? clause("expect", `a final lead of ${number}`) : clause("win", `${number} of the time`);
  }
  if (outcome === "draw") return endless ? clause("draw", "by endless play") : clause("tie");
  const verb = outcome === "win" ? "win" : "lose";
  if (lead !== undefined) return clause(verb, `by ${lead < 0 ? -lead : lead}`);
  if (plies) return clause(verb, `in ${plies} ${plies === 1 ? "move" : "moves"}`);
  return clause(verb, endless ? "by endless play" : "");
}

/**
 * @param {Prospect} prospect
 * @returns {string} Such as "W", "+3" or "57%".
 */
export function brief(prospect) {
  if (prospect.expected) return expectation(prospect, 0);
  if (prospect.lead !== undefined) return signed(prospect.lead);
  return AT_HAND.objective === "minimize" ? "∞" : prospect.outcome[0].toUpperCase();
}

/**
 * @param {Prospect} had Before a move.
 * @param {Prospect} has After it.
 * @returns {string} What the move has cost; nothing if it only takes longer.
 */
export function cost(had, has) {
  if (has.expected) return fate("", has);
  const hasOnlyPoints = AT_HAND.objective !== "versus" && has.lead !== undefined;
  if (had.outcome !== has.outcome && !hasOnlyPoints) return `throws away the ${had.outcome}`;
  const drop = had.lead !== undefined && has.lead !== undefined ? plus(had.lead, -has.lead) : 0n;
  const lost = AT_HAND.objective === "minimize" ? -drop : drop;
  return lost > 0 ? `costs ${lost} ${lost === 1n ? "point" : "points"}` : "";
}

/**
 * @param {string} who "you", or a player's name.
 * @param {Move} move
 * @param {boolean} [isLuck] Whether it was drawn at random.
 * @returns {string} Such as "Orange plays hold and banks 9".
 */
export function deed(who, { name, unnamed, does = [] }, isLuck = false) {
  const own = unnamed ? `${isLuck ? "come" : "move"} to ${name}` : `${isLuck ? "get" : "play"} ${name}`;
  const clauses = [own, ...does].map((clause) => (who === "you" ? clause : clause.replace(/^\w+/, "$&s")));
  return `${who === "you" ? "You" : who} ${clauses.join(" and ")}`;
}

/**
 * @param {Move} move
 * @returns {string} Such as "left" or "the move to 6".
 */
export function named({ name, unnamed }) {
  return unnamed ? `the move to ${name}` : name;
}
