// Marking a picture with the game so far: the last move, and who took or placed what.

import { all } from "./dom.js";
import { cellsOf, contents } from "./picture.js";
/** @import { Ply } from "./game.js" */

/**
 * @param {Ply} before
 * @param {Ply} after
 * @returns {string[]} The cells of the later picture that the move has changed.
 */
function changedCells(before, after) {
  if (after.node.picture?.kind === "pits") {
    // Sowing changes many pits, so the one that was chosen is marked. Rows are the mover's first.
    const touched = (after.move?.cells ?? []).map((cell) => cell.split(",").map(Number));
    return touched.map(([row, column]) => `${before.seat === after.seat ? row : 1 - row},${column}`);
  }
  const earlier = contents(before.node.picture);
  const changed = [...contents(after.node.picture)].filter(([cell, held]) => (earlier.get(cell) ?? held) !== held);
  return changed.map(([cell]) => cell);
}

/**
 * @param {HTMLElement} drawn The picture of the last ply.
 * @param {Ply[]} line
 * @returns {void}
 */
export function markTrace(drawn, line) {
  const cells = cellsOf(drawn);
  for (let at = 1; at < line.length; at++) {
    const [before, after, isLast] = [line[at - 1], line[at], at === line.length - 1];
    if (!isLast && after.node.picture?.kind === "pits") continue;
    const marked = changedCells(before, after).flatMap((cell) => cells.get(cell) ?? []);
    if (isLast) marked.push(...all(drawn, ".ghost, .split-off"));
    if (isLast && after.node.picture?.kind === "tokens") {
      marked.push(...all(drawn, ".here").filter((_, token) => after.move?.cells?.[0]?.startsWith(`${token},`)));
    }
    for (const cell of marked) {
      cell.dataset.by = String(before.seat);
      cell.classList.toggle("last", isLast);
    }
  }
}
