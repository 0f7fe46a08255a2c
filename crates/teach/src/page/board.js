// Choosing a move: by clicking the cells that it touches, or by its button.

import { button, fill, make } from "./dom.js";
import { cellsOf } from "./picture.js";
/** @import { Move, Outcome } from "./types.js" */

/**
 * @typedef {{outcome: Outcome, brief: string, words: string}} Rating
 * @typedef {{moves: Move[], rate?: (move: Move) => Rating | undefined, hinted?: Move}} Offer
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /** The cells clicked so far, towards a move that needs several. @type {string[]} */
  #picked = [];
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  /** @type {Offer} */
  #offer = { moves: [] };
  /** @type {() => HTMLElement} */
  #draw = () => make("div");
  #hasJustMoved = false;
  #focusedCell = "";

  /**
   * @param {HTMLElement} stage Gets the picture.
   * @param {HTMLElement} list Gets the buttons.
   * @param {(move: Move) => void} onMove
   */
  constructor(stage, list, onMove) {
    this.stage = stage;
    this.list = list;
    this.onMove = onMove;
    for (const part of [stage, list]) {
      // They hold the focus while there is no move to make.
      part.tabIndex = -1;
      part.addEventListener("keydown", (event) => this.#onKey(event));
    }
    list.classList.add("moves");
  }

  /**
   * @param {() => HTMLElement} draw
   * @param {Offer} offer
   * @returns {void}
   */
  show(draw, offer) {
    /** @type {(it: Offer) => string} */
    const names = (it) => JSON.stringify(it.moves.map((move) => [move.name, move.cells]));
    if (names(offer) !== names(this.#offer) || offer.hinted) this.#picked = [];
    [this.#draw, this.#offer] = [draw, offer];
    this.#render();
  }

  /**
   * @param {string[]} cells
   * @returns {Move[]}
   */
  #touching(cells) {
    return this.#offer.moves.filter((move) => cells.every((cell) => move.cells?.includes(cell)));
  }

  /**
   * The move that a click on this cell would make, if that settles it.
   * @param {string} cell
   * @returns {Move | undefined}
   */
  #settledBy(cell) {
    const moves = this.#touching([...this.#picked, cell]);
    if (this.#picked.includes(cell)) {
      // A second click asks for the least move, if all the others only add to it.
      return moves.find((least) => this.#touching(least.cells ?? []).length === moves.length && least.cells?.length === this.#picked.length);
    }
    const [first] = moves;
    return moves.every((move) => move.to === first.to && move.gain === first.gain && move.again === first.again) ? first : undefined;
  }

  /**
   * @param {Move} move
   * @param {number} clicks How many in a row.
   * @returns {void}
   */
  #play(move, clicks) {
    if (clicks > 1 && this.#hasJustMoved) return;
    [this.#picked, this.#hasJustMoved] = [[], true];
    this.onMove(move);
  }

  /**
   * @param {string} cell
   * @param {number} clicks
   * @returns {void}
   */
  #pick(cell, clicks) {
    // The second half of a double click must not begin the next move.
    if (clicks > 1 && this.#hasJustMoved) return;
    this.#focusedCell = cell;
    if (this.#touching([...this.#picked, cell]).length === 0) this.#picked = [];
    const move = this.#settledBy(cell);
    if (move) return this.#play(move, clicks);
    this.#hasJustMoved = false;
    this.#picked = this.#picked.includes(cell) ? [] : [...this.#picked, cell];
    this.#render();
  }

  /**
   * @param {Move | undefined} move
   * @returns {void}
   */
  #preview(move) {
    for (const [key, cell] of this.#cells) cell.classList.toggle("preview", move?.cells?.includes(key) ?? false);
  }

  /** @returns {void} */
  #render() {
    const focused = document.activeElement;
    const focusedMove = [...this.list.querySelectorAll("button")].findIndex((it) => it === focused);
    const [inStage, inList] = [this.stage.contains(focused), this.list.contains(focused)];
    const picture = this.#draw();
    this.#cells = cellsOf(picture);
    const candidates = this.#touching(this.#picked);
    const usable = this.#wireCells(candidates);
    if (usable.length > 0) picture.setAttribute("role", "group");
    fill(this.stage, picture);

    const buttons = candidates.map((move) => this.#button(move));
    const canConfirm = this.#picked.some((cell) => this.#settledBy(cell));
    const prompt = `Click a marked place${canConfirm ? ", or the same one again" : ""}, or choose:`;
    fill(this.list, this.#picked.length > 0 && make("p", "key", prompt), ...buttons);

    const entry = usable.find((cell) => cell.dataset.cell === this.#focusedCell) ?? usable[0];
    if (entry) entry.tabIndex = 0;
    if (inStage) (entry ?? this.stage).focus({ preventScroll: true });
    if (inList) (buttons[focusedMove] ?? buttons[0] ?? this.list).focus({ preventScroll: true });
  }

  /**
   * @param {Move[]} candidates
   * @returns {HTMLElement[]} The cells that can be clicked.
   */
  #wireCells(candidates) {
    const { rate, hinted } = this.#offer;
    for (const move of candidates) this.#addBadge(move);
    return [...this.#cells].flatMap(([key, cell]) => {
      const moves = this.#touching([key]);
      if (moves.length === 0) return [];
      const isCandidate = moves.some((move) => candidates.includes(move));
      const settled = isCandidate ? this.#settledBy(key) : undefined;
      const names = settled ? [settled.name, rate?.(settled)?.words] : [moves.map((move) => move.name).join(" or ")];
      Object.assign(cell, { role: "button", tabIndex: -1, title: names.filter(Boolean).join(", ") });
      if (settled?.cells?.length === 1) cell.dataset.move = settled.name;
      cell.classList.toggle("picked", this.#picked.includes(key));
      cell.classList.toggle("candidate", this.#picked.length > 0 && isCandidate);
      cell.classList.toggle("hinted", hinted?.cells?.includes(key) ?? false);
      cell.addEventListener("click", (event) => this.#pick(key, event.detail));
      this.#previewFrom(cell, settled);
      return [cell];
    });
  }

  /**
   * A move's value stands between its two squares, or else on the first cell that plays it.
   * @param {Move} move
   * @returns {void}
   */
  #addBadge(move) {
    const [rating, cells] = [this.#offer.rate?.(move), [...(move.cells ?? [])]];
    if (!rating) return;
    const badge = make("span", `badge ${rating.outcome}`, rating.brief);
    const [from, to] = cells.map((cell) => cell.split(",").map(Number));
    const [down, right] = cells.length === 2 ? [to[0] - from[0], to[1] - from[1]] : [0, 0];
    const first = this.#cells.get(cells[0]);
    if (first?.matches(".square") && Math.abs(down) + Math.abs(right) === 1 && !cells.every((it) => this.#settledBy(it) === move)) {
      Object.assign(badge.style, { top: `${50 + 50 * down}%`, left: `${50 + 50 * right}%` });
      first.append(badge);
    } else {
      const key = cells.length === 1 ? cells[0] : cells.find((it) => this.#cells.has(it) && this.#settledBy(it) === move);
      const cell = this.#cells.get(key ?? "");
      if (cell && !cell.querySelector(".badge")) cell.append(badge);
    }
  }

  /**
   * @param {Move} move
   * @returns {HTMLElement}
   */
  #button(move) {
    const rating = this.#offer.rate?.(move);
    const made = button("", (event) => this.#play(move, event.detail), `move ${rating?.outcome ?? ""}`);
    fill(made, make("b", {}, move.name), rating && make("span", {}, rating.words));
    made.classList.toggle("hinted", move === this.#offer.hinted);
    this.#previewFrom(made, move);
    return made;
  }

  /**
   * @param {HTMLElement} control
   * @param {Move | undefined} move
   * @returns {void}
   */
  #previewFrom(control, move) {
    control.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && this.#preview(move));
    control.addEventListener("focus", () => control.matches(":focus-visible") && this.#preview(move));
    for (const type of ["pointerleave", "blur"]) control.addEventListener(type, () => this.#preview(undefined));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const [key, way] = [target.dataset.cell, ARROWS[event.key]];
    const isPress = event.key === "Enter" || event.key === " ";
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") {
      this.#picked = [];
      this.#render();
    } else if (isPress && (key || event.repeat)) {
      event.preventDefault();
      if (key && !event.repeat) this.#pick(key, 1);
    } else if (way) {
      event.preventDefault();
      const controls = key ? [...this.#cells.values()].filter((cell) => cell.role) : [...this.list.querySelectorAll("button")];
      const next = nearest(target, controls, way);
      if (next && key) [target.tabIndex, next.tabIndex, this.#focusedCell] = [-1, 0, next.dataset.cell ?? ""];
      next?.focus();
    }
  }
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement[]} controls
 * @param {number[]} way
 * @returns {HTMLElement | undefined} The nearest in that direction, those straight ahead first.
 */
function nearest(from, controls, [right, down]) {
  const start = from.getBoundingClientRect();
  const distances = controls.map((control) => {
    const box = control.getBoundingClientRect();
    const [x, y] = [box.left - start.left, box.bottom - start.bottom];
    const ahead = x * right + y * down;
    return ahead > 2 ? ahead + 10 * Math.abs(x * down + y * right) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? controls[distances.indexOf(least)] : undefined;
}
