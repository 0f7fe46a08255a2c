// The words of the field, each defined where it first appears.

import { all, make } from "./dom.js";

/** @type {[pattern: RegExp, term: string, definition: string][]} */
const TERMS = [
  [/\b(won|lost)\b/, "won", "position is one from which the player to move can force a win. In a lost one, the opponent can."],
  [/\blead\b(?! to)/, "lead", "is a player's points minus the opponent's."],
  [/\bpl(y|ies)\b/, "ply", "is one move by one player."],
  [/\brecurrence\b/, "recurrence", "is a rule that gives a position's value from the values one move on."],
  [/\bis a sum\b/, "sum", "is several games side by side. Each move is made in just one of them."],
  [/\bGrundy value/, "Grundy value", "is the mex of the Grundy values one move on. It is 0 just where the position is lost."],
  [/\bmex\b/, "mex", "(minimum excluded) is the least of 0, 1, 2, … that is not in a set: mex {0, 1, 3} = 2."],
  [/\bXOR\b/, "XOR", "adds numbers in binary with no carrying: a column is 1 where it holds an odd number of 1s."],
];

/**
 * Puts each term's definition after the first paragraph or list of `root` that uses it.
 * @param {HTMLElement} root
 * @returns {void}
 */
export function defineTerms(root) {
  const blocks = all(root, "p, ul").filter((block) => !block.closest(".questions, .answer-key, .blank-line, .panel"));
  for (const [pattern, term, definition] of [...TERMS].reverse()) {
    const article = { mex: "The ", XOR: "" }[term] ?? "A ";
    const first = blocks.find((block) => pattern.test(block.textContent ?? ""));
    first?.after(make("p", "term", article, make("dfn", {}, term), ` ${definition}`));
  }
}
