// Filling in the table a cell at a time, and what the table saves.

import { Cells, drawLookups, drawRecurrence, drawWorking } from "./cells.js";
import { areAnswersHidden, button, enable, fill, make } from "./dom.js";
import { AT_HAND } from "./game.js";
import { illustrated, isDrawnInText, thumbnail } from "./picture.js";
import { askCell, canAsk, hasDraws, judgement } from "./quiz.js";
/** @import { Effort, Parts, Table } from "./types.js" */

/**
 * @param {Table} table
 * @param {boolean} isScored
 * @returns {string}
 */
export function meaningOfCells({ recurrence, steps }, isScored) {
  const hasSums = steps.some((step) => step.options.some(([, , sum]) => sum.includes("XOR")));
  if (AT_HAND.objective === "minimize") return `Each cell holds V, the least ${recurrence === "chance" ? "expected " : ""}cost from there on.`;
  if (AT_HAND.objective === "solitaire" && isScored) return `Each cell holds V, the best ${recurrence === "chance" ? "expected " : ""}score from there on.`;
  return {
    outcome: `Each cell says whether its position is won (W)${hasDraws(steps) ? ", lost (L) or drawn (D)" : " or lost (L)"} for the player to move.`,
    points: "Each cell holds V, the lead that the player to move gains from there on.",
    minimax: "Each cell holds V, what MAX gets from there on.",
    mex: `Each cell holds G, the Grundy value: the mex of the values one move on.${hasSums ? " Parts combine by XOR." : ""}`,
    chance: `Each cell holds V, the mover's ${isScored ? "expected lead" : "chance to win, a draw counting half"}.`,
  }[recurrence];
}

/**
 * @param {Parts["table"]} part
 * @param {boolean} isScored
 * @returns {HTMLElement[]}
 */
export function tablePart({ table, effort }, isScored) {
  const saving = make("details", "reveal", make("summary", {}, "What the table saves"), ...drawEffort(effort));
  saving.open = !areAnswersHidden();
  if (!table) return [make("p", {}, "Even near the end of best play, this game has too many positions for a table."), saving];
  const later = table.later === null ? "" : `The whole table is too large, so this is that of ${table.later}, later in the game. `;
  const views = table.steps.map(({ view }) => view);
  const introduction = `${later}${table.caption} ${meaningOfCells(table, isScored)} The recurrence fills them in.`;
  const key = "The solid frame marks the cell being filled, and dashed frames the cells that it uses. The arrow keys step too.";
  return [make("p", {}, ...illustrated(introduction, views)), stepper(table), make("p", "key", key), saving];
}

/**
 * @param {Table} table
 * @returns {HTMLElement}
 */
function stepper(table) {
  const last = table.steps.length - 1;
  let current = 0;
  const cells = new Cells(table, (step) => go(step));
  const [panel, rule] = [make("div", { class: "panel", role: "status" }), make("div")];
  const back = [button("Clear", () => go(0)), button("Back", () => go(current - 1))];
  const onward = [button("Next cell", () => go(current + 1), "primary"), button("Fill all", () => go(last, false))];
  const controls = make("div", "buttons", ...back, ...onward);
  const root = make("div", table.columns.length > 5 ? "split stepper wide" : "split stepper", make("div", "pinned", controls, cells.element), make("div", {}, panel, rule));

  /** @type {(isAsked: boolean, isRight?: boolean) => void} */
  const show = (isAsked, isRight) => {
    const step = table.steps[current];
    const { view } = step;
    const title = make("div", "subject", make("b", {}, `Cell ${current + 1} of ${last + 1}`));
    if (view.text === view.name) title.append(view.name);
    else if (isAsked || !isDrawnInText(view)) title.append(thumbnail(view));
    const verdict = isRight !== undefined && judgement(isRight, `It is ${step.entry}.`);
    const feedback = make("div");
    /** @type {(right?: boolean) => void} */
    const settle = (right) => {
      show(false, right);
      onward[0].focus({ preventScroll: true });
    };
    /** @type {(right: boolean) => void} */
    const answered = (right) => (right ? settle(true) : fill(feedback, judgement(false, "Try again."), button("Show the answer", () => settle())));
    const lookups = step.moves.length + step.reads.length > 0 ? drawLookups(table, step) : make("p", {}, "The game is over here.");
    fill(panel, title, verdict, ...(isAsked ? [lookups, askCell(table, step, answered), feedback] : [drawWorking(table, step)]));
    fill(rule, drawRecurrence(table, isAsked || !step.isFair ? undefined : step.line));
    cells.show(current, isAsked);
    back.forEach((control) => enable(control, current > 0));
    onward.forEach((control) => enable(control, current < last));
  };
  /** @type {(step: number, mayAsk?: boolean) => void} */
  const go = (step, mayAsk = true) => {
    const wasInside = cells.element.contains(document.activeElement) || panel.contains(document.activeElement);
    current = Math.max(0, Math.min(step, last));
    show(mayAsk && areAnswersHidden() && canAsk(table.steps[current]));
    if (wasInside) cells.cells[current].focus({ preventScroll: true });
    const { top, bottom } = root.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) root.scrollIntoView({ block: bottom - top < innerHeight ? "nearest" : "start" });
  };

  root.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way || event.target instanceof HTMLInputElement || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(current + way);
  });
  show(areAnswersHidden() && canAsk(table.steps[0]));
  return root;
}

/**
 * @param {?Effort} effort
 * @returns {HTMLElement[]}
 */
function drawEffort(effort) {
  if (!effort) return [make("p", {}, "This game is too large to count here.")];
  const [plain, power] = (effort.plain ?? "no end").split("^");
  const why = effort.plain ? "it solves a position again whenever it meets it" : "it goes round a cycle for ever";
  const figures = make(
    "div",
    "figures",
    make("p", {}, make("strong", { id: "plain-visits" }, plain, power && make("sup", {}, power)), ` positions visited by plain recursion: ${why}.`),
    make("p", {}, make("strong", { id: "memo-visits" }, effort.memo), " positions solved with a table: each one once."),
  );
  if (!effort.isLater) return [figures];
  return [make("p", {}, "The whole game is too large to count here. These figures are for the table above."), figures];
}
