// Choosing a move: by clicking the cells that it touches, or by its button.

import { button, fill, make } from "./dom.js";
import { cellsOf } from "./picture.js";
/** @import { Move, Outcome } from "./types.js" */

/**
 * @typedef {{outcome: Outcome, rank: number, brief: string, words: string}} Rating
 * @typedef {{move: Move, cells: string[]}} Gesture One way to make a move by clicking.
 * @typedef {{moves: Move[], rate?: (move: Move) => Rating | undefined, hinted?: Move}} Offer
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const BY_NAME = new Intl.Collator("en", { numeric: true });

export class Board {
  /** The cells clicked so far, towards a move that needs several. @type {string[]} */
  #picked = [];
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  /** @type {Offer} */
  #offer = { moves: [] };
  /** @type {Gesture[]} */
  #gestures = [];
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
    this.#draw = draw;
    this.#offer = offer;
    this.#gestures = offer.moves.flatMap((move) => [move.cells, move.mirror].flatMap((cells) => (cells && !move.twin ? [{ move, cells }] : [])));
    this.#render();
  }

  /**
   * @param {string[]} cells
   * @returns {Gesture[]}
   */
  #touching(cells) {
    return this.#gestures.filter((gesture) => cells.every((cell) => gesture.cells.includes(cell)));
  }

  /**
   * The move that a click on this cell would make, if that settles it.
   * @param {string} cell
   * @returns {Gesture | undefined}
   */
  #settledBy(cell) {
    const gestures = this.#touching([...this.#picked, cell]);
    if (this.#picked.includes(cell)) {
      // A second click asks for the move that touches nothing more, if there is just one.
      const least = gestures.filter(({ cells }) => cells.length === this.#picked.length);
      return least.length === 1 ? least[0] : undefined;
    }
    const first = gestures[0]?.move;
    return gestures.every(({ move }) => move.to === first.to && move.gain === first.gain && move.again === first.again) ? gestures[0] : undefined;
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
    const gesture = this.#settledBy(cell);
    if (gesture) return this.#play(gesture.move, clicks);
    this.#hasJustMoved = false;
    this.#picked = this.#picked.includes(cell) ? [] : [...this.#picked, cell];
    this.#render();
  }

  /**
   * @param {string[]} cells
   * @returns {void}
   */
  #preview(cells) {
    for (const [key, cell] of this.#cells) cell.classList.toggle("preview", cells.includes(key));
  }

  /**
   * Of a large heap only the far end is drawn, where a move's mirror image lies.
   * @param {Move | undefined} move
   * @returns {string[]}
   */
  #drawnCells(move) {
    return [move?.cells, move?.mirror].find((cells) => cells?.every((cell) => this.#cells.has(cell))) ?? move?.cells ?? [];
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

    // A game may list its best moves first, which must not show.
    const listed = this.#offer.moves.filter((move) => this.#picked.length === 0 || candidates.some((it) => it.move === move));
    const buttons = listed.sort((a, b) => BY_NAME.compare(a.name, b.name)).map((move) => this.#button(move));
    const canConfirm = this.#picked.some((cell) => this.#settledBy(cell));
    const prompt = `Click a marked place${canConfirm ? ", or the same one again" : ""}, or choose:`;
    fill(this.list, this.#picked.length > 0 && make("p", "key", prompt), ...buttons);

    const entry = usable.find((cell) => cell.dataset.cell === this.#focusedCell) ?? usable[0];
    if (entry) entry.tabIndex = 0;
    if (inStage) (entry ?? this.stage).focus({ preventScroll: true });
    if (inList) (buttons[focusedMove] ?? buttons[0] ?? this.list).focus({ preventScroll: true });
  }

  /**
   * @param {Gesture[]} candidates
   * @returns {HTMLElement[]} The cells that can be clicked.
   */
  #wireCells(candidates) {
    const { rate, hinted } = this.#offer;
    const hintedCells = this.#drawnCells(hinted);
    this.#addBadges(candidates);
    return [...this.#cells].flatMap(([key, cell]) => {
      const gestures = this.#touching([key]);
      if (gestures.length === 0) return [];
      const isCandidate = gestures.some((gesture) => candidates.includes(gesture));
      const settled = isCandidate ? this.#settledBy(key) : undefined;
      const names = [...new Set(gestures.map(({ move }) => move.name))].join(" or ");
      const title = settled ? [settled.move.name, ...(settled.move.does ?? []), rate?.(settled.move)?.words] : [names];
      Object.assign(cell, { role: "button", tabIndex: -1, title: title.filter(Boolean).join(", ") });
      if (settled?.cells.length === 1) cell.dataset.move = settled.move.name;
      cell.classList.toggle("picked", this.#picked.includes(key));
      cell.classList.toggle("candidate", this.#picked.length > 0 && isCandidate);
      cell.classList.toggle("hinted", hintedCells.includes(key));
      cell.addEventListener("click", (event) => this.#pick(key, event.detail));
      this.#previewFrom(cell, settled?.cells ?? []);
      return [cell];
    });
  }

  /**
   * The value of a move between neighbouring squares stands on their common edge. A cell has that of
   * the best move that a click on it can begin.
   * @param {Gesture[]} candidates
   * @returns {void}
   */
  #addBadges(candidates) {
    /** @type {Map<HTMLElement, Rating>} */
    const best = new Map();
    for (const gesture of candidates) {
      const rating = this.#offer.rate?.(gesture.move);
      const drawn = gesture.cells.filter((key) => this.#cells.has(key));
      if (!rating || this.#badgeEdge(gesture, rating)) continue;
      // A move that any of its cells settles, as in a column, is marked once.
      const settling = drawn.filter((key) => this.#settledBy(key)?.move === gesture.move);
      for (const key of settling.length === drawn.length ? drawn.slice(0, 1) : drawn) {
        const cell = /** @type {HTMLElement} */ (this.#cells.get(key));
        const isOwn = this.#picked.includes(key) ? settling.includes(key) : true;
        if (isOwn && rating.rank > (best.get(cell)?.rank ?? -Infinity)) best.set(cell, rating);
      }
    }
    for (const [cell, rating] of best) cell.append(badge(rating));
  }

  /**
   * @param {Gesture} gesture
   * @param {Rating} rating
   * @returns {boolean} Whether the move has such an edge.
   */
  #badgeEdge({ cells }, rating) {
    const first = this.#cells.get(cells[0]);
    if (cells.length !== 2 || !first?.matches(".square")) return false;
    const [from, to] = cells.map((cell) => cell.split(",").map(Number));
    const down = to[0] - from[0];
    const right = to[1] - from[1];
    if (Math.abs(down) + Math.abs(right) !== 1) return false;
    Object.assign(first.appendChild(badge(rating)).style, { top: `${50 + 50 * down}%`, left: `${50 + 50 * right}%` });
    return true;
  }

  /**
   * @param {Move} move
   * @returns {HTMLElement}
   */
  #button(move) {
    const rating = this.#offer.rate?.(move);
    const made = button("", (event) => this.#play(move, event.detail), `move ${rating?.outcome ?? ""}`);
    const does = move.does && make("small", {}, move.does.join(", "));
    fill(made, make("b", {}, move.unnamed && "to ", move.name), does, rating && make("span", {}, rating.words));
    made.classList.toggle("hinted", move === this.#offer.hinted);
    this.#previewFrom(made, this.#drawnCells(move));
    return made;
  }

  /**
   * @param {HTMLElement} control
   * @param {string[]} cells
   * @returns {void}
   */
  #previewFrom(control, cells) {
    control.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && this.#preview(cells));
    control.addEventListener("focus", () => control.matches(":focus-visible") && this.#preview(cells));
    for (const type of ["pointerleave", "blur"]) control.addEventListener(type, () => this.#preview([]));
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
 * @param {Rating} rating
 * @returns {HTMLElement}
 */
function badge({ outcome, brief }) {
  return make("span", `badge ${outcome}`, brief);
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
