// Drawing a position from its data. An element with `data-cell` is one that a move can touch.

import { all, make } from "./dom.js";
import { SEATS } from "./game.js";
/** @import { Amount, Grid, Heaps, Labels, Move, Picture, Piles, Pits, Race, Seat, Tokens, View } from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {Seat} [seat] Who is to move, if that is known.
 * @property {boolean} [isSmall]
 * @property {Amount[]} [points] For the stores beside pits.
 * @property {boolean} [isSwept] Whether what is left in the pits has gone to the stores.
 * @property {Move[]} [moves] For what they do, which a graph's places show.
 * @property {Picture} [before] The picture before the last move.
 */

/**
 * @param {View & {moves?: Move[]}} view
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
export function drawPicture({ name, picture, text, moves }, scene) {
  const size = scene.isSmall ? "small" : "large";
  if (!picture) return make("div", `picture ${size}`, make("pre", {}, text));
  const isTurnHidden = scene.isSmall && picture.mover !== undefined && !picture.caption?.endsWith("to move.");
  const caption = [picture.caption, isTurnHidden && `${picture.mover} to move`].filter(Boolean).join(" ");
  const attributes = { class: `picture ${size}`, role: "img", "aria-label": name };
  return make("div", attributes, drawFigure(picture, { moves, ...scene }), caption && make("div", "caption", caption));
}

/**
 * @param {View} view
 * @returns {HTMLElement}
 */
export function thumbnail(view) {
  return drawPicture(view, { seat: view.seat, isSmall: true });
}

/**
 * A board's name, such as `XO./.X./...`, is hard to read, and no other words look like it.
 * @param {View} view
 * @returns {boolean}
 */
export function isDrawnInText({ name, picture }) {
  return (picture?.kind === "grid" || picture?.kind === "pits") && /[/|]/.test(name);
}

/**
 * A sum that ends a sentence, as in ": 3 - 8 = -5.", is kept on one line.
 * @param {string} text
 * @returns {(HTMLElement | string)[]}
 */
function withArithmetic(text) {
  const [words, sum] = text.split(/(?<=: )([-+()\d. ]+ = [-+]?[\d.]+)$/);
  return sum ? [words, make("span", "arithmetic", sum.replaceAll("-", "−"))] : [text];
}

/**
 * A sentence, with a picture wherever it names one of these boards.
 * @param {string} text
 * @param {(View | null | undefined)[]} views Of two with one name, the later is drawn.
 * @returns {(HTMLElement | string)[]}
 */
export function illustrated(text, views) {
  const boards = new Map(views.flatMap((view) => (view && isDrawnInText(view) ? [[view.name, view]] : [])));
  if (boards.size === 0) return withArithmetic(text);
  const names = [...boards.keys()].sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\w ]/g, "\\$&"));
  return text.split(new RegExp(`(?<=^|[ (])(${names.join("|")})(?=$|[ ,.:)])`)).flatMap((piece) => {
    const board = boards.get(piece);
    return board ? thumbnail(board) : withArithmetic(piece);
  });
}

/**
 * @param {Picture} picture
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function drawFigure(picture, scene) {
  switch (picture.kind) {
    case "piles":
      return drawPiles(picture, scene);
    case "heaps":
      return drawHeaps(picture, scene);
    case "grid":
      return drawGrid(picture, scene);
    case "pits":
      return drawPits(picture, scene);
    case "race":
      return drawRace(picture, scene);
    case "tokens":
      return drawTokens(picture, scene);
  }
}

/**
 * @param {number} row
 * @param {number | bigint} column
 * @param {string} classes
 * @param {...(Node | string | false)} children
 * @returns {HTMLElement}
 */
function cellAt(row, column, classes, ...children) {
  return make("div", { class: classes, "data-cell": `${row},${column}` }, ...children);
}

/**
 * @param {Piles} picture
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function drawPiles({ count, piles }, { isSmall }) {
  const sizes = piles.map(([, label]) => Math.abs(Number(label)) || 0);
  const largest = Math.max(1, ...sizes);
  /** @type {(from: number, to: number) => HTMLElement[]} */
  const gap = (from, to) => (from < to ? [make("div", "gap", isSmall ? "…" : `${to - from} more`)] : []);
  const drawn = piles.flatMap(([place, label, isLeft], at) => {
    const stack = make("div", { class: "stack", style: `--size: ${sizes[at] / largest}` }, label.replace("-", "−"));
    const pile = cellAt(0, place, isLeft ? "pile" : "pile gone", stack, !isSmall && make("div", "label", String(place + 1)));
    return [...gap(at === 0 ? 0 : piles[at - 1][0] + 1, place), pile];
  });
  const after = gap((piles.at(-1)?.[0] ?? -1) + 1, count);
  return make("div", { class: "piles", style: `--columns: ${drawn.length + after.length}` }, ...drawn, ...after);
}

/**
 * @param {Heaps} picture
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function drawHeaps({ heaps }, { isSmall, before }) {
  const most = isSmall ? 10n : 60n;
  const earlier = before?.kind === "heaps" ? before.heaps : heaps;
  const moved = heaps.findIndex((size, row) => size !== earlier[row]);
  const rows = heaps.map((text, row) => {
    const size = BigInt(text);
    // Counters are taken from the end, so that is the part of a large heap to show.
    const first = size > most ? size - (isSmall ? 5n : 40n) : 0n;
    const counters = make("div", "counters", first > 0n && make("div", "gap", isSmall ? "…" : `${first} more`));
    for (let counter = first; counter < size; counter++) counters.append(cellAt(row, counter, "counter"));

    const taken = heaps.length === earlier.length ? BigInt(earlier[row]) - size : 0n;
    for (let ghost = 0n; ghost < taken && ghost < most; ghost++) counters.append(make("div", "counter ghost"));
    const isPiece = heaps.length > earlier.length && moved >= 0 && row - moved <= heaps.length - earlier.length && row >= moved;
    const label = !isSmall && heaps.length > 1 && make("div", "label", `heap ${row + 1}`);
    return make("div", isPiece ? "heap split-off" : "heap", make("div", "size", label, text), counters);
  });
  const widest = Math.max(1, ...[...heaps, ...earlier].map((size) => Math.min(Number(size), 20)));
  const style = `--columns: ${widest}; --rows: ${heaps.length}`;
  return make("div", { class: "heaps", style }, ...rows, rows.length === 0 && make("div", "gap", "nothing left"));
}

/**
 * @param {Grid & Labels} picture
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function drawGrid({ rows, rowLabels, columnLabels, players = ["", ""] }, { isSmall }) {
  const marks = rows.map((row) => [...row]);
  const columns = Math.max(1, ...marks.map((row) => row.length));
  const grid = make("div", { class: "grid", style: `--columns: ${columns}; --rows: ${rows.length}` });
  /** @type {(row: number, column: number, child: HTMLElement) => void} */
  const put = (row, column, child) => {
    child.style.gridArea = `${row + 1} / ${column + 2}`;
    grid.append(child);
  };
  marks.forEach((row, r) =>
    row.forEach((mark, c) => {
      if (mark === " ") return;
      const owner = players.findIndex((own) => own.includes(mark));
      const piece = !".#".includes(mark) && make("div", `piece seat-${owner}`, mark);
      put(r, c, cellAt(r, c, mark === "#" ? "square filled" : "square", piece));
    }),
  );
  if (!isSmall) {
    rowLabels?.forEach((label, row) => put(row, -1, make("div", "label", label)));
    columnLabels?.forEach((label, column) => put(rows.length, column, make("div", "label", label)));
  }
  return grid;
}

/**
 * Blue's side is the near one, or the mover's if that may be either player.
 * @param {Pits & Labels} picture
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function drawPits({ sides, columnLabels = [] }, { seat, isSmall, points, isSwept }) {
  const drawn = [1, 0].map((owner) => {
    const row = owner === (seat ?? 0) ? 0 : 1;
    const pits = sides[row].map((held, column) => {
      const seeds = isSwept ? "0" : held;
      const dots = Array.from({ length: Math.min(Number(seeds), 12) }, () => make("i"));
      const hollow = cellAt(row, column, "pit", make("b", {}, seeds), !isSmall && make("div", "seeds", ...dots));
      return make("div", "hole", hollow, !isSmall && make("div", "label", columnLabels[column]));
    });
    return make("div", `side seat-${owner} ${row === 0 ? "moving" : ""}`, ...pits);
  });
  /** @type {(owner: number) => HTMLElement | undefined} */
  const store = (owner) => points && make("div", `store seat-${owner}`, make("b", {}, String(points[owner])));
  const style = `--columns: ${Math.max(...sides.map((side) => side.length))}`;
  return make("div", { class: seat === undefined ? "pits unseated" : "pits", style }, store(1), make("div", "sides", ...drawn), store(0));
}

/**
 * @param {Race} picture
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function drawRace({ numbers: [goal, mover, other, atStake] }, { seat, isSmall }) {
  /** @type {(classes: string, points: string) => HTMLElement} */
  const stretch = (classes, points) => make("div", { class: classes, style: `width: ${(100 * Number(points)) / Number(goal)}%` });
  const lanes = SEATS.map((name, owner) => {
    const isMoving = owner === (seat ?? 0);
    const [score, more] = isMoving ? [mover, atStake] : [other, "0"];
    const figure = more === "0" ? score : `${score} + ${more}`;
    const words = isSmall ? figure : `${name}: ${figure}${more === "0" ? "" : " at stake"}`;
    const track = make("div", "track", stretch("banked", score), stretch("at-stake", more));
    return make("div", `lane seat-${owner} ${isMoving ? "moving" : ""}`, make("b", {}, words), track);
  });
  return make("div", seat === undefined ? "race unseated" : "race", ...lanes, !isSmall && make("div", "label", `goal: ${goal}`));
}

/**
 * @param {Tokens} picture
 * @param {Scene} scene
 * @returns {HTMLElement}
 */
function drawTokens({ tokens }, { moves = [] }) {
  const rows = tokens.map(([place, next], row) => {
    const places = next.map((name, column) => {
      const does = moves.find((move) => move.cells?.includes(`${row},${column}`))?.does;
      return cellAt(row, column, "place", name, does !== undefined && make("small", {}, does.join(", ")));
    });
    return make("div", "token", make("div", "place here", place), places.length > 0 && make("div", "onward", "→", ...places));
  });
  return make("div", "tokens", ...rows);
}

/**
 * How to read the name of a position whose picture has several numbers.
 * @param {View} view
 * @returns {string}
 */
export function legend({ name, picture }) {
  if (picture?.kind !== "race") return "";
  const [, mover, other, atStake] = picture.numbers;
  const opponent = SEATS.length > 1 ? `, and the opponent has banked ${other}` : "";
  return `In the position “${name}” the player to move has banked ${mover} and has ${atStake} at stake${opponent}. In a picture, ▸ marks who is to move.`;
}

/**
 * What each cell of a row or a board holds, so that two pictures can be compared.
 * @param {Picture | undefined} picture
 * @returns {Map<string, string>}
 */
export function contents(picture) {
  if (picture?.kind === "piles") return new Map(picture.piles.map(([place, ...held]) => [`0,${place}`, held.join()]));
  const rows = picture?.kind === "grid" ? picture.rows : [];
  return new Map(rows.flatMap((row, r) => [...row].map((mark, c) => /** @type {const} */ ([`${r},${c}`, mark]))));
}

/**
 * @param {HTMLElement} drawn
 * @returns {Map<string, HTMLElement>}
 */
export function cellsOf(drawn) {
  return new Map(all(drawn, "[data-cell]").map((cell) => [cell.dataset.cell ?? "", cell]));
}
