// A lesson: everything was solved beforehand, and is in the page.

import { keyOf } from "./game.js";
import { showHeading } from "./tabs.js";
/** @import { Play } from "./play.js" */
/** @import { Tabs } from "./tabs.js" */
/** @import { Lesson, Line, Source } from "./types.js" */

/**
 * @param {Lesson} lesson
 * @param {string[]} keys
 * @returns {Line["plies"]}
 */
function follow({ start, positions }, keys) {
  /** @type {Line["plies"]} */
  const plies = [];
  for (const key of [undefined, ...keys]) {
    const move = plies.at(-1)?.node.moves.find((it) => keyOf(it) === key);
    const node = positions[key === undefined ? start : (move?.to ?? -1)];
    if (!node) throw new Error("This lesson holds only part of so large a game, and that move leaves it. The explorer plays all of it.");
    plies.push({ move, node });
  }
  return plies;
}

/**
 * @param {Lesson} lesson
 * @param {Play} play
 * @param {Tabs} tabs
 * @returns {void}
 */
export function startLesson(lesson, play, tabs) {
  const { heading, parts } = lesson;
  /** @type {Source} */
  const source = {
    isEndless: false,
    line: async (keys, known) => ({ heading, plies: follow(lesson, keys).slice(known) }),
    solved: async (keys) => follow(lesson, keys)[keys.length].node,
    part: async (name) => parts[name],
  };
  const plies = follow(lesson, []);
  const { name } = plies[0].node;
  showHeading(heading, name);
  tabs.study({ source, keys: [], name, isScored: heading.isScored, hasPoints: heading.points.some((it) => it !== "0") });
  tabs.select("play");
  play.begin(source, { heading, plies }, null);
}
