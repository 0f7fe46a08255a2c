// What the page says while a game is played.

import { SEATS, isChanceNode, keyOf, prospectOf } from "./game.js";
import { cost, deed, fate, named } from "./words.js";
/** @import { Ply } from "./game.js" */
/** @import { Seat } from "./types.js" */

/** @typedef {{line: Ply[], now: Ply, lastChoice: number, yours: Seat[], isScored: boolean}} Match `yours` are the seats that the person plays. */

/**
 * @param {Match} match
 * @param {Seat} seat
 * @returns {string}
 */
export function who({ yours }, seat) {
  return yours.length === 1 && yours[0] === seat ? "you" : SEATS[seat];
}

/**
 * @param {Match} match
 * @param {Ply} ply
 * @returns {boolean}
 */
export function isYourChoice({ yours }, { node, seat }) {
  return yours.includes(seat) && node.moves.length > 0 && !isChanceNode(node);
}

/**
 * Whether the engine has come back to a position without the person's having had a move.
 * @param {Match} match
 * @returns {boolean}
 */
export function isGoingRound(match) {
  const run = match.line.slice(match.line.findLastIndex((ply) => isYourChoice(match, ply)) + 1, -1);
  return Boolean(match.now.node.value?.endless) && run.some((ply) => ply.node.name === match.now.node.name);
}

/**
 * The moves since the person's last choice, and what that has cost. Of a long run of the engine's,
 * and of rolls, only the last are told.
 * @param {Match} match
 * @param {boolean} mayJudge Whether a mistake is pointed out.
 * @param {boolean} mayCorrect Whether the best move is then named.
 * @returns {string[]}
 */
export function latestMoves(match, mayJudge, mayCorrect) {
  const { line, lastChoice, isScored } = match;
  const hasRolls = line.some((ply) => isChanceNode(ply.node));
  return line.flatMap((ply, at) => {
    const played = line[at + 1]?.move;
    const isYourLuck = at === lastChoice + 1 && lastChoice >= 0 && isChanceNode(ply.node);
    const isRecent = at >= line.length - (hasRolls ? 2 : 7);
    if (!played || at < lastChoice || !(at === lastChoice || isYourLuck || isRecent)) return [];
    const said = [`${deed(who(match, ply.seat), played, isChanceNode(ply.node))}.`];

    const { moves, best, value } = ply.node;
    const move = moves.find((it) => keyOf(it) === keyOf(played));
    if (mayJudge && at === lastChoice && value && best !== undefined && move?.value && !move.best) {
      const [had, has] = [value, move.value].map((it) => prospectOf(ply.seat, ply, it, isScored));
      const loss = cost(had, has);
      const better = `: ${named(moves[best])} was best${had.expected ? `, and ${fate("", had)}` : ""}`;
      if (loss) said.push(`That ${loss}${mayCorrect ? better : had.expected ? ", which is not the best" : ""}.`);
    }
    return said;
  });
}

/**
 * @param {Match} match
 * @returns {string}
 */
export function situation(match) {
  const ply = match.now;
  const { value, moves, cut } = ply.node;
  if (moves.length === 0) return value ? `Game over: ${ending(match, ply)}.` : "Game over.";
  if (isChanceNode(ply.node)) return "";
  if (isGoingRound(match)) return `${SEATS[ply.seat]} can keep the turn for ever, so the game never ends.`;
  const turn = who(match, ply.seat) === "you" ? "Your move" : `${SEATS[ply.seat]} to move`;
  return cut && isYourChoice(match, ply) ? `${turn}; only some of the moves are offered.` : `${turn}.`;
}

/**
 * How the game ends from this ply with best play, from the winner's side.
 * @param {Match} match
 * @param {Ply} ply
 * @returns {string}
 */
export function ending(match, ply) {
  const { value } = ply.node;
  if (!value) return "";
  const isAlone = SEATS.length === 1;
  const seat = !isAlone && prospectOf(0, ply, value, match.isScored).outcome === "loss" ? 1 : 0;
  const prospect = prospectOf(seat, ply, value, match.isScored);
  if (prospect.outcome !== "draw" || prospect.expected || isAlone) return fate(who(match, seat), prospect);
  return prospect.endless ? "it is a draw, as play never ends" : "it is a tie";
}

/**
 * @param {Match} match
 * @returns {string}
 */
export function hint(match) {
  const ply = match.now;
  const best = ply.node.moves[ply.node.best ?? -1];
  if (!best?.value) return "This position is not solved yet.";
  const prospect = prospectOf(ply.seat, ply, best.value, match.isScored);
  const result = fate(who(match, ply.seat), prospect);
  if (prospect.outcome === "loss" && !prospect.expected && SEATS.length > 1) {
    return `Hint: every move loses, and ${named(best)} is as good as any. With it, ${result}.`;
  }
  return `Hint: ${named(best)} is best. With it, ${result}.`;
}
