// Exercises, one at a time. A wrong answer gets another try, and a right one the reason.

import { Board } from "./board.js";
import { drawLookups, drawRecurrence, drawWorking } from "./cells.js";
import { button, capitalised, enable, fill, make } from "./dom.js";
import { SEATS, prospectOf } from "./game.js";
import { drawPicture, thumbnail } from "./picture.js";
import { askCell, askChoice, judgement } from "./quiz.js";
import { meaningOfCells } from "./table.js";
import { defineTerms } from "./terms.js";
import { withoutTurn } from "./value.js";
import { drawArgument } from "./why.js";
import { deed, fate, named } from "./words.js";
/** @import { Child } from "./dom.js" */
/** @import { Prospect } from "./game.js" */
/** @import { Exercise, FindTheMove, FindTheValue, Move, Position, Step, Table, Value, WhoWins } from "./types.js" */

/**
 * @typedef {(isRight: boolean, remark?: string, ...sequel: Child[]) => void} Judge
 * @typedef {object} Task
 * @property {string} title
 * @property {string} prompt
 * @property {HTMLElement} figure
 * @property {HTMLElement} controls
 * @property {string[]} [choices] What there is to choose among, for a worksheet.
 * @property {string} answer
 * @property {() => HTMLElement[]} reason
 * @property {() => void} [close] Called when it is answered.
 */

/**
 * @param {Exercise} exercise
 * @param {?Table} table
 * @param {boolean} isScored
 * @param {Judge} judge
 * @returns {Task}
 */
export function taskOf(exercise, table, isScored, judge) {
  switch (exercise.kind) {
    case "whoWins":
      return askWhoWins(exercise, isScored, judge);
    case "findTheMove":
      return askForTheMove(exercise, isScored, judge);
    case "findTheValue":
      return askForTheValue(exercise, judge);
    case "fillTheCell":
      if (!table) throw new Error("a cell is asked for, but there is no table");
      return askForTheCell(table, table.steps[exercise.step], isScored, judge);
  }
}

/**
 * When all have been tried, it sends the event `finished`, with the score.
 * @param {Exercise[]} exercises
 * @param {?Table} table
 * @param {boolean} isScored
 * @returns {HTMLElement[]}
 */
export function exercisesPart(exercises, table, isScored) {
  if (exercises.length === 0) return [make("p", {}, "There is no choice left in this game, and so nothing to ask.")];
  /** For each that has been tried, whether it was right at once. @type {Map<number, boolean>} */
  const results = new Map();
  /** @type {Set<number>} */
  const settled = new Set();
  let current = 0;
  const score = make("span", { class: "score", role: "status" });

  const cards = exercises.map((exercise, at) => {
    const feedback = make("div", "feedback");
    /** @type {(isRight: boolean | undefined, remark: string) => void} */
    const settle = (isRight, remark) => {
      results.set(at, results.get(at) ?? Boolean(isRight));
      settled.add(at);
      task.controls.hidden = true;
      task.close?.();
      const verdict = judgement(isRight, remark);
      fill(feedback, verdict, ...task.reason());
      defineTerms(feedback);
      verdict.focus();
      show(at);
    };
    const task = taskOf(exercise, table, isScored, (isRight, remark, ...sequel) => {
      if (isRight) return settle(true, remark ?? task.answer);
      results.set(at, false);
      show(at);
      const verdict = judgement(false, `${remark ?? ""} Try again.`.trim());
      verdict.role = "status";
      fill(feedback, verdict, ...sequel, button("Show the answer", () => settle(undefined, task.answer)));
    });
    const text = make("div", {}, make("h3", {}, `${at + 1}. ${task.title}`), make("p", {}, task.prompt), task.controls, feedback);
    defineTerms(text);
    return make("div", "split exercise", task.figure, text);
  });

  const previous = button("Previous", () => show(current - 1));
  const next = button("Next question", () => show(current + 1));
  /** @type {(at: number) => void} */
  const show = (at) => {
    current = Math.max(0, Math.min(at, cards.length - 1));
    cards.forEach((card, place) => (card.hidden = place !== current));
    enable(previous, current > 0);
    enable(next, current < cards.length - 1);
    next.classList.toggle("primary", settled.has(current) && current < cards.length - 1);
    const right = [...results.values()].filter(Boolean).length;
    score.textContent = `Question ${current + 1} of ${cards.length}.${results.size > 0 ? ` ${right} of ${results.size} right at the first try.` : ""}`;
    if (results.size === cards.length) score.dispatchEvent(new CustomEvent("finished", { bubbles: true, detail: [...results.values()] }));
  };
  show(0);
  return [make("div", "buttons", previous, next, score), ...cards];
}

/**
 * @param {Position} node
 * @param {Value | undefined} value
 * @param {boolean} isScored
 * @returns {Prospect} For the player to move, with no points taken yet.
 */
function moverProspect(node, value, isScored) {
  return prospectOf(0, { node, seat: 0, points: [0n, 0n] }, value ?? { outcome: "draw" }, isScored);
}

/**
 * @param {Position} node
 * @param {boolean} isScored
 * @returns {string}
 */
function whoseTurn({ picture, seat = 0 }, isScored) {
  const hasSides = picture?.mover !== undefined || picture?.kind === "pits" || picture?.kind === "race" || SEATS[0] !== "Blue";
  const name = SEATS[0] === "Blue" ? (picture?.mover ?? SEATS[seat]) : SEATS[seat];
  return `${hasSides && SEATS.length > 1 ? `${name} is to move. ` : ""}${isScored && SEATS[0] !== "MAX" ? "Count only the points from here on. " : ""}`;
}

/**
 * @param {WhoWins} exercise
 * @param {boolean} isScored
 * @param {Judge} judge
 * @returns {Task}
 */
function askWhoWins({ node, reasons }, isScored, judge) {
  const prospect = moverProspect(node, node.value, isScored);
  const isAlone = SEATS.length === 1;
  const labels = isAlone ? { win: "A win", loss: "A loss", draw: "A draw" } : { win: "The player to move", loss: "The opponent", draw: "Neither" };
  return {
    title: isAlone ? "What can be reached?" : prospect.expected ? "Who is ahead?" : "Who wins?",
    prompt: `${whoseTurn(node, isScored)}${isAlone ? "The player makes the best moves." : "Both players play their best."}`,
    figure: make("div", "stage", drawPicture(node, { seat: node.seat })),
    controls: askChoice(Object.entries(labels).map(([outcome, label]) => [label, outcome === prospect.outcome]), judge),
    choices: Object.values(labels),
    answer: `${fate("The player to move", prospect)}.`,
    reason: () => reasons.map(drawArgument),
  };
}

/**
 * @param {FindTheMove} exercise
 * @param {boolean} isScored
 * @param {Judge} judge
 * @returns {Task}
 */
function askForTheMove({ node, reasons, sequels }, isScored, judge) {
  const had = moverProspect(node, node.value, isScored);
  /** @type {(move: Move) => string} */
  const worth = (move) => `${capitalised(move.unnamed ? named(move) : `move ${move.name}`)} ${fate("", moverProspect(node, move.value, isScored))}.`;
  /** A slower win is a win too. @type {(move: Move) => boolean} */
  const isRight = (move) => {
    const has = moverProspect(node, move.value, isScored);
    return has.expected ? Boolean(move.best) : has.outcome === had.outcome && has.lead === had.lead;
  };
  const figure = make("div", "stage");
  const controls = make("div");
  const draw = () => drawPicture(node, { seat: node.seat });
  const board = new Board(figure, controls, (move) => {
    board.show(draw, { moves: node.moves });
    const isBettered = !isRight(move) && (isScored || had.expected);
    judge(isRight(move), `${worth(move)}${isBettered ? " Another move does better." : ""}`, drawSequel(move, sequels[node.moves.indexOf(move)]));
  });
  board.show(draw, { moves: node.moves });
  const goal = isScored || had.expected ? "the best move" : `a move that ${had.outcome === "win" ? "wins" : "does not lose"}`;
  const others = node.moves.filter((move, at) => at !== node.best && isRight(move)).map(named);
  return {
    title: "Find the move",
    prompt: `${whoseTurn(node, isScored)}Find ${goal}.`,
    figure,
    controls,
    answer: `${worth(node.moves[node.best ?? 0])}${others.length > 0 ? ` As good: ${others.join(", ")}.` : ""}`,
    reason: () => reasons.map(drawArgument),
    close: () => board.show(draw, { moves: [] }),
  };
}

/**
 * @param {Move} move
 * @param {FindTheMove["sequels"][0]} sequel
 * @returns {HTMLElement}
 */
function drawSequel(move, { view, reply }) {
  const answered = reply && `${deed(move.again ? "you" : "The opponent", reply[0])}, which leaves`;
  return make("p", "sequel", make("span", {}, "It leaves", thumbnail(view)), reply && make("span", {}, answered, thumbnail(reply[1])));
}

/**
 * @param {FindTheValue} exercise
 * @param {Judge} judge
 * @returns {Task}
 */
function askForTheValue({ view, choices, answer, reasons }, judge) {
  return {
    title: "What is it worth?",
    prompt: "Give its value, from Left's side.",
    figure: make("div", "stage", withoutTurn(view, false)),
    controls: askChoice(choices.map((choice) => [choice, choice === answer]), judge),
    choices,
    answer: `It is ${answer}.`,
    reason: () => reasons.map(drawArgument),
  };
}

/**
 * @param {Table} table
 * @param {Step} step
 * @param {boolean} isScored
 * @param {Judge} judge
 * @returns {Task}
 */
function askForTheCell(table, step, isScored, judge) {
  return {
    title: table.recurrence === "mex" ? "Find the mex" : "Fill the cell",
    prompt: `${meaningOfCells(table, isScored)} Here is where each move leads. What goes in the cell of this position?`,
    figure: make("div", {}, make("div", "stage", drawPicture(step.view, {})), drawRecurrence(table)),
    controls: make("div", {}, drawLookups(table, step), askCell(table, step, judge)),
    answer: `It is ${step.entry}.`,
    reason: () => [drawWorking(table, step)],
  };
}
