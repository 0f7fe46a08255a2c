// Where the nodes, the edges and the labels of a graph lie. Lengths are in em of the graph's own text.

/** @import { Graph } from "./types.js" */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{path: string, arrow: string, spots: Point[]}} Curve The spots are where its label may stand.
 * @typedef {{width: number, height: number, centres: Point[], curves: Curve[], labels: Point[], strays: number}} Layout
 *   Strays are labels that found no room on their edges.
 */

const MARGIN = 1.5;
/** How far the layers are drawn apart, in turn, to make room for the labels. */
const SPREADS = [1, 1.3, 1.7];
/** Places along an edge, the best first. */
const ALONG = [0.5, 0.38, 0.62, 0.27, 0.73, 0.18, 0.82, 0.1, 0.9];

/**
 * @param {Graph} graph
 * @param {number[][]} sizes Of the nodes.
 * @param {number[][]} labelSizes
 * @returns {Layout}
 */
export function layOut(graph, sizes, labelSizes) {
  const layouts = SPREADS.map((spread) => spreadOut(graph, sizes, labelSizes, spread));
  return layouts.reduce((best, layout) => (layout.strays < best.strays ? layout : best));
}

/**
 * @param {Graph} graph
 * @param {number[][]} sizes
 * @param {number[][]} labelSizes
 * @param {number} spread
 * @returns {Layout}
 */
function spreadOut({ edges, points }, sizes, labelSizes, spread) {
  // Across, the scale is the least at which no two neighbours touch.
  const slot = Math.min(Math.max(0, ...labelSizes.map(([width]) => width)), 6);
  const halves = points.map((_, at) => (sizes[at] ? Math.max(sizes[at][0], slot) / 2 : 0));
  const order = points.map((_, at) => at).sort((a, b) => points[a][1] - points[b][1] || points[a][0] - points[b][0]);
  const needs = order.slice(1).map((at, place) => {
    const before = order[place];
    return points[at][1] === points[before][1] ? (halves[at] + halves[before] + 0.5) / Math.max(points[at][0] - points[before][0], 0.2) : 0;
  });
  const unit = Math.max(3, ...needs) * Math.sqrt(spread);
  const left = MARGIN - Math.min(...points.map(([x], at) => x * unit - halves[at]));
  const width = left + Math.max(...points.map(([x], at) => x * unit + halves[at])) + MARGIN + 1;

  // Down, each layer is as tall as its tallest node.
  const gap = Math.min(Math.max(width / 14, 3.5), 8) * spread;
  const bands = Array.from({ length: Math.max(...points.map(([, layer]) => layer)) + 1 }, (_, layer) =>
    Math.max(0, ...sizes.filter((_, at) => points[at][1] === layer).map(([, height]) => height)),
  );
  const tops = bands.map((_, layer) => MARGIN + bands.slice(0, layer).reduce((sum, band) => sum + band + gap, 0));
  const height = tops[tops.length - 1] + bands[bands.length - 1] + MARGIN;
  /** @type {Point[]} */
  const centres = points.map(([x, layer]) => [left + x * unit, tops[layer] + bands[layer] / 2]);
  const curves = edges.map(({ route }) => curve(route, centres, (at) => sizes[at] ?? [0, bands[points[at][1]]]));

  const taken = sizes.map((size, at) => ({ centre: centres[at], size }));
  let strays = 0;
  const labels = curves.map(({ spots }, at) => {
    const size = labelSizes[at];
    /** @type {(spot: Point) => boolean} */
    const isFree = (spot) =>
      spot[0] >= size[0] / 2 &&
      taken.every((box) => [0, 1].some((axis) => Math.abs(spot[axis] - box.centre[axis]) > (size[axis] + box.size[axis]) / 2 + 0.1));
    let centre = spots.find(isFree);
    strays += Number(!centre);
    // To the right there is always room in the end.
    for (let shift = 0.5; !centre; shift += 0.5) {
      centre = spots.flatMap(([x, y]) => /** @type {Point[]} */ ([[x + shift, y], [x - shift, y]])).find(isFree);
    }
    taken.push({ centre, size });
    return centre;
  });
  return { width: Math.max(width, ...labels.map(([x], at) => x + labelSizes[at][0] / 2)), height, centres, curves, labels, strays };
}

/**
 * @param {number[]} route
 * @param {Point[]} centres
 * @param {(at: number) => number[]} sizeOf
 * @returns {Curve}
 */
function curve(route, centres, sizeOf) {
  if (route[0] === route[route.length - 1]) {
    const [x, y] = [centres[route[0]][0] + sizeOf(route[0])[0] / 2, centres[route[0]][1]];
    return { path: `M${x} ${y - 0.6}c2 -1.2 2 2.4 0.5 1.2`, arrow: `M${x} ${y + 0.6}l0.7 -0.3v0.6z`, spots: [[x + 1.5, y - 1.4]] };
  }
  /** @type {Curve} */
  const drawn = { path: "", arrow: "", spots: [] };
  for (let hop = 1; hop < route.length; hop++) {
    const [from, to] = [route[hop - 1], route[hop]];
    const down = centres[from][1] < centres[to][1] ? 1 : -1;
    /** @type {(at: number, other: number, way: number) => Point} */
    const port = (at, other, way) => {
      const [[x, y], [width, height]] = [centres[at], sizeOf(at)];
      // Edges fan out along the side, and one that points up keeps clear of its twin.
      const lean = (centres[other][0] - x) / 5 + (down < 0 ? 1 : 0);
      return [x + Math.max(-0.4 * width, Math.min(lean, 0.4 * width)), y + (way * height) / 2];
    };
    const [[x0, y0], [x1, tip]] = [port(from, to, down), port(to, from, -down)];
    const y1 = hop === route.length - 1 ? tip - 0.6 * down : tip;
    const middle = (y0 + y1) / 2;
    drawn.path += `${hop === 1 ? "M" : "L"}${x0} ${y0}C${x0} ${middle} ${x1} ${middle} ${x1} ${y1}`;
    drawn.arrow = `M${x1} ${tip}L${x1 - 0.33} ${y1}h0.66z`;
    for (const t of ALONG) {
      drawn.spots.push([x0 + (x1 - x0) * t * t * (3 - 2 * t), y0 + (y1 - y0) * t * (1.5 - 1.5 * t + t * t)]);
    }
  }
  return drawn;
}
