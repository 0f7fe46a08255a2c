// A lesson: everything was solved beforehand, and is in the page.

import { keyOf, takeUp } from "./game.js";
import { Tabs, showHeading } from "./tabs.js";
/** @import { Play } from "./play.js" */
/** @import { Studies } from "./studies.js" */
/** @import { Lesson, Line, Parts, Source } from "./types.js" */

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
 * Has the studies turn to a lesson's position.
 * @param {Lesson} lesson
 * @param {Studies} studies
 * @returns {[Source, Line]} What play begins with.
 */
export function openLesson(lesson, studies) {
  const { heading, parts } = lesson;
  /** @type {(keys: string[]) => Parts} */
  const partsAt = (keys) => ({ ...parts, play: follow(lesson, keys)[keys.length].node });
  /** @type {Source} */
  const source = {
    isEndless: false,
    line: async (keys, known) => ({ heading, plies: follow(lesson, keys).slice(known) }),
    part: async (name, keys) => partsAt(keys)[name],
  };
  const plies = follow(lesson, []);
  takeUp(heading);
  studies.study({ source, keys: [], heading, view: plies[0].node, hasPoints: heading.points.some((it) => it !== "0") });
  return [source, { heading, plies }];
}

/**
 * @param {Lesson} lesson
 * @param {Play} play
 * @param {Studies} studies
 * @returns {void}
 */
export function startLesson(lesson, play, studies) {
  const [source, line] = openLesson(lesson, studies);
  showHeading(line.heading, line.plies[0].node.name);
  const parts = line.heading.parts.filter((name) => lesson.parts[/** @type {keyof Parts} */ (name)] !== null);
  new Tabs(studies).offer(parts, "play");
  // The browser's own command to print does not wait.
  studies.prepare("worksheet");
  play.begin(source, line, null);
}
