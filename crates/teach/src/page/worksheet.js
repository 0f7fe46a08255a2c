// The lesson on paper: a sheet for the student, and a key on a page of its own.

import { Cells, drawRecurrence } from "./cells.js";
import { all, button, make } from "./dom.js";
import { taskOf } from "./exercises.js";
import { prospectOf } from "./game.js";
import { drawPicture, legend } from "./picture.js";
import { meaningOfCells } from "./table.js";
import { fate, named } from "./words.js";
/** @import { Task } from "./exercises.js" */
/** @import { Exercise, Heading, Position, Table } from "./types.js" */

/** What fits on a page: cells with pictures, cells with names, and questions. */
const ON_A_PAGE = { pictures: 21, names: 60, questions: 6 };

/**
 * Of a long list, one cell with all that it rests on: as many as will fit.
 * @param {Table} table
 * @returns {Table}
 */
function shortened(table) {
  const most = table.hasPictures ? ON_A_PAGE.pictures : ON_A_PAGE.names;
  if (table.rows.length > 0 || table.steps.length <= most) return table;
  /** @type {Set<number>[]} */
  const needs = [];
  table.steps.forEach(({ reads }, at) => needs.push(new Set([at, ...reads.flatMap((read) => [...needs[read]])])));
  const kept = needs.reduce((best, own) => (own.size <= most && own.size > best.size ? own : best));
  return { ...table, steps: table.steps.filter((_, at) => kept.has(at)) };
}

/**
 * @param {Task} task
 * @returns {HTMLElement}
 */
function drawQuestion({ title, prompt, figure, choices }) {
  // Nothing on paper is clicked.
  const still = /** @type {HTMLElement} */ (figure.cloneNode(true));
  for (const cell of all(still, "[data-cell]")) for (const name of ["role", "tabindex", "title"]) cell.removeAttribute(name);
  const blank = choices ? make("p", "ticks", ...choices.map((choice) => make("span", {}, choice))) : make("p", "blank-line", "Move:");
  return make("li", {}, make("p", {}, make("b", {}, title.replace(/\w$/, "$&.")), ` ${prompt}`), still, blank);
}

/**
 * @param {Heading} heading
 * @param {Position} node
 * @param {?Table} whole
 * @param {Exercise[]} exercises
 * @returns {HTMLElement[]}
 */
export function worksheetPart({ title, lessonTitle, rules, isScored }, node, whole, exercises) {
  const table = whole && shortened(whole);
  const asked = exercises.filter((it) => it.kind !== "fillTheCell" && !("node" in it && it.node.name === node.name));
  const tasks = asked.slice(0, ON_A_PAGE.questions).map((exercise) => taskOf(exercise, table, isScored, () => {}));
  const name = lessonTitle ?? title;

  const opening = make(
    "div",
    "opening",
    make("div", "stage", drawPicture(node, { seat: node.seat })),
    make("div", {}, make("h4", {}, "Play"), make("p", {}, `Play this position a few times. ${legend(node)}`), ...["How should it end?", "Best first move:"].map((it) => make("p", "blank-line", it))),
  );
  const isPart = table && (table.later !== null || table.steps.length < (whole?.steps.length ?? 0));
  const filling = table && make(
    "div",
    "filling",
    make("h4", {}, "Fill in the table"),
    make("p", {}, `${isPart ? "These positions are near the end of the game. " : ""}${table.caption} ${meaningOfCells(table, isScored)}`),
    drawRecurrence(table),
    new Cells(table).atRest((step) => !step.isFair),
  );
  const questions = tasks.length > 0 && make("div", {}, make("h4", {}, "Questions"), make("ol", "questions", ...tasks.map(drawQuestion)));
  const top = make("div", "top", make("h3", {}, name), make("p", "blank-line", "Name:"));
  const sheet = make("div", "paper", top, make("p", {}, lessonTitle && make("b", {}, `${title}. `), rules), opening, filling, questions);

  const prospect = prospectOf(0, { node, seat: 0, points: [0n, 0n] }, node.value ?? { outcome: "draw" }, isScored);
  const best = node.moves.filter((move) => move.best).slice(0, 12).map(named);
  const key = make(
    "div",
    "paper answer-key answer",
    make("h3", {}, `Key: ${name}`),
    make("h4", {}, "Play"),
    make("p", {}, `${fate("The player to move", prospect)}. ${best.length > 0 ? `Best first move: ${best.join(", ")}.` : ""}`),
    table && make("h4", {}, "The table"),
    table && new Cells(table).atRest(() => true),
    tasks.length > 0 && make("h4", {}, "Questions"),
    tasks.length > 0 && make("ol", {}, ...tasks.map((task) => make("li", {}, task.answer))),
  );
  const note = make("span", "key in-place-of-answer", "While answers are hidden, the key is left out.");
  return [make("div", "buttons", button("Print", () => print(), "primary"), note), sheet, key];
}
