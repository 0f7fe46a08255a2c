// The value over the game: a bar for each position, with Blue's value.

import { button, fill, make } from "./dom.js";
import { SEATS, advantage, prospectOf } from "./game.js";
import { brief, fate } from "./words.js";
/** @import { Ply } from "./game.js" */

/**
 * @param {HTMLElement} chart
 * @param {Ply[]} line
 * @param {boolean} isScored
 * @param {(length: number) => void} goBack
 * @returns {void}
 */
export function drawChart(chart, line, isScored, goBack) {
  const heights = line.map((ply) => (ply.node.value ? advantage(prospectOf(0, ply, ply.node.value, isScored)) : 0));
  const highest = Math.max(1, ...heights.map(Math.abs));
  const isAlone = SEATS.length === 1;
  const bars = line.map((ply, at) => {
    const seat = heights[at] < 0 ? 1 : 0;
    const { value } = ply.node;
    const subject = isAlone ? 0 : seat;
    const prospect = value && prospectOf(subject, ply, value, isScored);
    const name = ply.move?.name ?? "start";
    const bar = make("i", { class: `seat-${seat}`, style: `--size: ${Math.abs(heights[at]) / highest}` });
    const column = button("", () => goBack(at + 1), `column ${seat === 0 ? "up" : "down"}`);
    column.title = `${name}: ${prospect ? fate(SEATS[subject], prospect) : "not solved"}. Click to go back to here.`;
    const move = make("span", `played seat-${line[at - 1]?.seat}`, name);
    fill(column, make("span", "plot", bar, make("b", {}, value ? brief(prospectOf(0, ply, value, isScored)) : "?")), move);
    return column;
  });
  const focused = [...chart.children].indexOf(/** @type {Element} */ (document.activeElement));
  fill(chart, make("div", "axis", ...SEATS.map((name, seat) => make("span", `seat-${seat}`, isAlone ? "Value" : `${name} ahead`))), ...bars);
  if (focused > 0) bars[Math.min(focused, bars.length) - 1].focus({ preventScroll: true });
  chart.scrollLeft = chart.scrollWidth;
}
