// The cells of a table, filled up to some step, and the working of one cell.

import { button, centre, fill, make, scroller } from "./dom.js";
import { illustrated, thumbnail } from "./picture.js";
import { hasDraws } from "./quiz.js";
/** @import { Step, Table } from "./types.js" */

export class Cells {
  /**
   * @param {Table} table
   * @param {(step: number) => void} [onClick]
   */
  constructor(table, onClick) {
    this.table = table;
    const isList = table.rows.length === 0;
    this.cells = table.steps.map(({ view }, at) => {
      const cell = onClick ? button("", () => onClick(at)) : make("div");
      const name = table.hasPictures && view.text !== view.name ? thumbnail(view) : make("span", "name", view.name);
      fill(cell, isList && name, make("span", "entry"));
      cell.title = view.name;
      return cell;
    });
    this.element = scroller("The table", "sheet", isList ? make("div", "cells", ...this.cells) : this.#grid());
  }

  /** @returns {HTMLElement} */
  #grid() {
    const { rows, columns, steps } = this.table;
    /** @type {(text: string, scope: string) => HTMLElement} */
    const heading = (text, scope) => {
      const [name, size] = text.split("\n");
      return make("th", { scope }, name, size && make("b", {}, ` ${size}`));
    };
    /** @type {(row: number, column: number) => HTMLElement} */
    const slot = (row, column) => make("td", {}, this.cells[steps.findIndex((it) => it.row === row && it.column === column)]);
    const body = rows.map((text, row) => make("tr", {}, heading(text, "row"), ...columns.map((_, column) => slot(row, column))));
    return make("table", {}, make("tr", {}, make("td"), ...columns.map((text) => heading(text, "col"))), ...body);
  }

  /**
   * @param {(step: Step) => boolean} isFilled
   * @returns {HTMLElement} The table with no cell in hand, as on paper.
   */
  atRest(isFilled) {
    this.table.steps.forEach((step, at) => write(this.cells[at], step, isFilled(step)));
    return this.element;
  }

  /**
   * @param {number} current The step in hand. Those before it are filled.
   * @param {boolean} isAsked Whether its entry is withheld.
   * @returns {void}
   */
  show(current, isAsked) {
    const { steps } = this.table;
    this.cells.forEach((cell, at) => {
      write(cell, steps[at], at < current || (at === current && !isAsked), at === current ? "?" : "");
      cell.classList.toggle("current", at === current);
      cell.classList.toggle("read", steps[current].reads.includes(at));
      if (cell instanceof HTMLButtonElement) cell.tabIndex = at === current ? 0 : -1;
    });
    centre(this.element, this.cells[current]);
  }
}

/**
 * @param {HTMLElement} cell
 * @param {Step} step
 * @param {boolean} isFilled
 * @param {string} [blank]
 * @returns {void}
 */
function write(cell, { outcome, entry }, isFilled, blank = "") {
  cell.className = `cell ${isFilled ? outcome : "blank"}`;
  Object.assign(cell.lastChild ?? {}, { textContent: isFilled ? entry.replace("-", "−") : blank });
}

/**
 * All that one cell is worked out from, and no other cell: each move, with the cells that it leads to.
 * @param {Table} table
 * @param {Step} step
 * @returns {HTMLElement}
 */
export function drawLookups({ steps, hasPictures }, { moves, reads }) {
  /** @type {(at: number) => HTMLElement} */
  const cell = (at) => {
    const { view } = steps[at];
    const isDrawn = (hasPictures || view.picture?.kind === "piles") && view.text !== view.name;
    const made = make("div", {}, isDrawn ? thumbnail(view) : make("span", "name", view.name), make("span", "entry"));
    write(made, steps[at], true);
    return made;
  };
  if (moves.length === 0) return make("div", "cells lookups", ...reads.map(cell));
  const rows = moves.map((move) => {
    const cells = move.reads.flatMap((at, place) => [place > 0 && "XOR", cell(at)]);
    const other = move.given === null ? "a cell that is still empty" : `a position worth ${move.given.replace("-", "−")}`;
    const label = make("span", "way", make("b", {}, move.name), move.notes.length > 0 && make("small", {}, move.notes.join(", ")));
    return make("li", {}, label, make("span", {}, "→"), ...(cells.length > 0 ? cells : [other]));
  });
  return make("ul", "lookups", ...rows);
}

/**
 * @param {Table} table
 * @param {number} [active] The line that applies.
 * @returns {HTMLElement}
 */
export function drawRecurrence({ lines, footnote, steps }, active) {
  const code = lines.map((line, at) => make("div", at === active ? { class: "active", "aria-current": "step" } : {}, line));
  const needed = code.filter((_, at) => hasDraws(steps) || !lines[at].endsWith(": D"));
  return make("div", "recurrence", make("div", "code", ...needed), footnote && make("div", "key", footnote));
}

/**
 * @param {Table} table
 * @param {Step} step
 * @returns {HTMLElement}
 */
export function drawWorking({ recurrence, steps }, { view, reads, formula, reasons, options, entry }) {
  const views = [view, ...reads.map((step) => steps[step].view)];
  const numbers = make("div", "code formula", ...formula.map((line) => make("span", {}, ...illustrated(`${line} `, views))));
  const strip = recurrence === "mex" && options.length > 0 && drawMex(options.map(([, grundy]) => grundy), Number(entry));
  return make("div", "working", numbers, strip, ...reasons.map((reason) => make("p", {}, ...illustrated(reason, views))));
}

/**
 * The numbers from 0, struck out where a move reaches them, up to the first that none does.
 * @param {number[]} reached
 * @param {number} mex
 * @returns {HTMLElement}
 */
function drawMex(reached, mex) {
  const last = Math.max(mex + 1, Math.min(Math.max(...reached), mex + 6));
  const first = Math.max(0, mex - 15);
  const numbers = Array.from({ length: last - first + 1 }, (_, at) => first + at).map((number) =>
    make(reached.includes(number) ? "s" : "span", number === mex ? "least" : "", String(number)),
  );
  const label = `The least number that no move reaches is ${mex}.`;
  return make("div", { class: "mex", role: "img", "aria-label": label }, first > 0 && "…", ...numbers);
}
