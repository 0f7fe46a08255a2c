// Exercises, one at a time: who wins, find the move, fill the next cell, find the mex.

import { Board } from "./board.js";
import { Cells, drawRecurrence, drawWorking } from "./cells.js";
import { button, enable, fill, make } from "./dom.js";
import { prospectOf } from "./game.js";
import { drawPicture, illustrated, thumbnail } from "./picture.js";
import { askCell, askChoice, askNumber, canAsk, judgement } from "./quiz.js";
import { meaningOfCells } from "./table.js";
import { defineTerms } from "./terms.js";
import { drawArgument } from "./why.js";
import { SEATS, fate } from "./words.js";
/** @import { Prospect } from "./game.js" */
/** @import { Exercise, Parts, Position, Step, Table, Value } from "./types.js" */

/**
 * @typedef {(isRight: boolean, answer: string, ...reason: HTMLElement[]) => void} Settle
 * @typedef {{title: string, prompt: string, figure: HTMLElement, controls: HTMLElement, onShow?: () => void}} Task
 * @typedef {(settle: Settle) => Task} MakeTask
 */

/**
 * @param {Parts["exercises"]} exercises
 * @param {?Table} table
 * @param {boolean} isScored
 * @returns {HTMLElement[]}
 */
export function exercisesPart({ whoWins, findTheMove }, table, isScored) {
  const fair = table?.steps.filter((step) => canAsk(step) && step.reads.length > 0) ?? [];
  const forMex = evenly(fair.filter((step) => step.options.length > 1 && step.options.length <= 12), [0.4, 0.7, 1]);
  const forCells = evenly(fair.filter((step) => !forMex.includes(step)), [0.2, 0.5, 0.9]);
  const questions = [
    ...whoWins.map((exercise) => askWhoWins(exercise, isScored)),
    ...findTheMove.map((exercise) => askForTheMove(exercise, isScored)),
    ...(table ? [...forCells.map((step) => askForTheCell(table, step, isScored)), ...forMex.map((step) => askForTheMex(table, step))] : []),
  ];
  return questions.length > 0 ? deck(questions) : [make("p", {}, "There is no choice left in this game, and so nothing to ask.")];
}

/**
 * @template T
 * @param {T[]} items
 * @param {number[]} shares How far through the items each pick lies.
 * @returns {T[]}
 */
function evenly(items, shares) {
  return [...new Set(shares.flatMap((share) => items[Math.ceil(share * items.length) - 1] ?? []))];
}

/**
 * @param {MakeTask[]} questions
 * @returns {HTMLElement[]}
 */
function deck(questions) {
  /** @type {boolean[]} */
  const results = [];
  let current = 0;
  const score = make("span", "score");
  const cards = questions.map((question, at) => {
    const feedback = make("div", "feedback");
    const task = question((isRight, answer, ...reason) => {
      results[at] = isRight;
      task.controls.hidden = true;
      const verdict = judgement(isRight, answer);
      fill(feedback, verdict, ...reason);
      defineTerms(feedback);
      verdict.focus();
      show(at);
    });
    const text = make("div", {}, make("h3", {}, `${at + 1}. ${task.title}`), make("p", {}, task.prompt), task.controls, feedback);
    defineTerms(text);
    return { card: make("div", "split exercise", task.figure, text), onShow: task.onShow };
  });
  const [previous, next] = [button("Previous", () => show(current - 1)), button("Next question", () => show(current + 1), "primary")];
  /** @type {(at: number) => void} */
  const show = (at) => {
    current = Math.max(0, Math.min(at, cards.length - 1));
    cards.forEach(({ card }, place) => card.classList.toggle("elsewhere", place !== current));
    cards[current].onShow?.();
    enable(previous, current > 0);
    enable(next, current < cards.length - 1);
    const [right, answered] = [results.filter(Boolean).length, results.filter(() => true).length];
    score.textContent = `Question ${current + 1} of ${cards.length}.${answered > 0 ? ` ${right} right of ${answered} answered.` : ""}`;
  };
  score.role = "status";
  show(0);
  return [make("div", "buttons", previous, next, score), ...cards.map(({ card }) => card)];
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
  const named = picture?.mover ?? (picture?.kind === "pits" || picture?.kind === "race" ? SEATS[seat] : "");
  return `${named && `${named} is to move. `}${isScored ? "Count only the points from here on. " : ""}`;
}

/**
 * @param {Exercise} exercise
 * @param {boolean} isScored
 * @returns {MakeTask}
 */
function askWhoWins({ node, reason }, isScored) {
  const prospect = moverProspect(node, node.value, isScored);
  const isAlone = SEATS.length === 1;
  const labels = isAlone ? { win: "A win", loss: "A loss", draw: "A draw" } : { win: "The player to move", loss: "The opponent", draw: "Neither" };
  return (settle) => ({
    title: isAlone ? "What can be reached?" : prospect.expected ? "Who is ahead?" : "Who wins?",
    prompt: `${whoseTurn(node, isScored)}${isAlone ? "The player makes the best moves." : "Both players play their best."}`,
    figure: make("div", "stage", drawPicture(node, { seat: node.seat ?? 0 })),
    controls: askChoice(
      Object.entries(labels).map(([outcome, label]) => [label, outcome === prospect.outcome]),
      (isRight) => settle(isRight, `${fate("The player to move", prospect)}.`, drawArgument(reason)),
    ),
  });
}

/**
 * @param {Exercise} exercise
 * @param {boolean} isScored
 * @returns {MakeTask}
 */
function askForTheMove({ node, reason }, isScored) {
  const had = moverProspect(node, node.value, isScored);
  const goal = isScored || had.expected ? "the best move" : `a move that ${had.outcome === "win" ? "wins" : "does not lose"}`;
  return (settle) => {
    const [figure, controls] = [make("div", "stage"), make("div")];
    const draw = () => drawPicture(node, { seat: node.seat ?? 0 });
    const board = new Board(figure, controls, (move) => {
      const has = moverProspect(node, move.value, isScored);
      // A slower win is a win too.
      const isRight = has.expected ? Boolean(move.best) : has.outcome === had.outcome && has.lead === had.lead;
      const better = isRight ? "" : ` Move ${node.moves[node.best ?? 0].name} ${fate("", had)}.`;
      board.show(draw, { moves: [] });
      settle(isRight, `Move ${move.name} ${fate("", has)}.${better}`, drawArgument(reason));
    });
    board.show(draw, { moves: node.moves });
    return { title: "Find the move", prompt: `${whoseTurn(node, isScored)}Find ${goal}.`, figure, controls };
  };
}

/**
 * @param {Table} table
 * @param {Step} step
 * @param {boolean} isScored
 * @returns {MakeTask}
 */
function askForTheCell(table, step, isScored) {
  return (settle) => {
    const cells = new Cells(table);
    let isAsked = true;
    const answer = askCell(table, step, (isRight) => {
      isAsked = false;
      settle(isRight, `It is ${step.entry}.`, drawWorking(table, step));
    });
    cells.show(table.steps.indexOf(step), isAsked);
    return {
      title: "Fill the next cell",
      prompt: `${meaningOfCells(table, isScored)} What goes in the framed cell? Its moves lead to the dashed cells.`,
      figure: make("div", {}, cells.element),
      controls: make("div", {}, step.view.picture && thumbnail(step.view), drawRecurrence(table), answer),
      onShow: () => cells.show(table.steps.indexOf(step), isAsked),
    };
  };
}

/**
 * @param {Table} table
 * @param {Step} step
 * @returns {MakeTask}
 */
function askForTheMex(table, step) {
  return (settle) => {
    const views = table.steps.map(({ view }) => view);
    const options = step.options.map(([name, , sum]) => make("li", {}, ...illustrated(`G(${name}) = ${sum}`, views)));
    const answer = askNumber("The mex", step.entry, false, (isRight) => settle(isRight, `It is ${step.entry}.`, drawWorking(table, step)));
    return {
      title: "Find the mex",
      prompt: `These are the Grundy values of the positions one move on. What is their mex?`,
      figure: make("div", "stage", drawPicture(step.view, { seat: step.view.seat ?? 0 })),
      controls: make("div", {}, make("ul", "code options", ...options), answer),
    };
  };
}
