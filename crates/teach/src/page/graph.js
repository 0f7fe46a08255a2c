// The game graph, with a picture in each node. It pans and zooms, and starts at a size that can be read.

import { button, centre, make, scroller } from "./dom.js";
import { thumbnail } from "./picture.js";
/** @import { Graph } from "./types.js" */

/** Lengths here are in em of the graph's own text. @typedef {[x: number, y: number]} Point */

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 1.5;
/** In pixels: the graph starts whole if its text is then at least so large. */
const LEGIBLE = 13;

/**
 * @param {Graph} graph
 * @returns {HTMLElement[]}
 */
export function graphPart(graph) {
  const isImpartial = graph.nodes.some((node) => node.label.includes("G="));
  const hasPlies = graph.nodes.some((node) => node.label.includes(" in "));
  const [key, ...cut] = graph.notes;
  const values = [key, hasPlies && "“In 3” counts plies.", isImpartial && "G is the Grundy value."].filter(Boolean).join(" ");
  return [make("p", {}, make("span", "answer", `${values} `), ...cut), ...viewer(drawGraph(graph))];
}

/**
 * @param {Graph} graph
 * @returns {HTMLElement}
 */
function drawGraph({ nodes, edges, points }) {
  const boxes = nodes.map(({ view, label, outcome, best, cut, pruned }) =>
    make("div", `node ${outcome} ${best ? "best" : ""} ${cut ? "cut" : ""} ${pruned ? "pruned" : ""}`, thumbnail(view), make("b", "answer", label)),
  );
  const canvas = make("div", "canvas", ...boxes);
  // The part may not be on the screen yet, so the nodes are measured elsewhere.
  const probe = document.body.appendChild(make("div", "probe", canvas));
  const em = parseFloat(getComputedStyle(canvas).fontSize);
  const sizes = boxes.map((box) => [box.offsetWidth / em, box.offsetHeight / em]);
  probe.remove();

  const longestLabel = Math.max(0, ...edges.map((edge) => edge.label.length));
  const unit = Math.max(...sizes.map(([width]) => width), Math.min(0.9 * longestLabel, 8), 4);
  const band = Math.max(...sizes.map(([, height]) => height)) + 1.3;
  const width = Math.max(...points.map(([x]) => x + 0.5)) * unit + 2 * MARGIN + 2;
  const pitch = band + Math.min(Math.max(width / 14, 3.5), 8);
  const height = Math.max(...points.map(([, layer]) => layer)) * pitch + band + 2 * MARGIN;
  /** @type {Point[]} */
  const centres = points.map(([x, layer]) => [MARGIN + x * unit, MARGIN + layer * pitch + band / 2]);
  boxes.forEach((box, at) => place(box, centres[at]));

  const lines = document.createElementNS(SVG, "svg");
  lines.setAttribute("viewBox", `0 0 ${width} ${height}`);
  lines.setAttribute("aria-hidden", "true");
  /** @type {[Point, number][]} */
  const taken = [];
  for (const { label, best, pruned, route } of [...edges].sort((a, b) => Number(b.best) - Number(a.best))) {
    const { path, arrow, spots } = curve(route, centres, (at) => sizes[at] ?? [0, band]);
    for (const [kind, outline] of Object.entries({ edge: path, arrow })) {
      const shape = lines.appendChild(document.createElementNS(SVG, "path"));
      shape.setAttribute("d", outline);
      shape.setAttribute("class", `${kind} ${best ? "best" : ""} ${pruned ? "pruned" : ""}`);
    }
    const room = 0.6 * label.length + 0.4;
    /** @type {(spot: Point) => boolean} */
    const isFree = ([x, y]) => taken.every(([[a, b], other]) => Math.abs(x - a) > (room + other) / 2 || Math.abs(y - b) > 1.2);
    const spot = spots.find(isFree) ?? spots[0];
    taken.push([spot, room]);
    canvas.append(place(make("span", `edge-label ${best ? "best" : ""}`, label), spot));
  }
  canvas.prepend(lines);
  canvas.style.cssText = `width: ${width}em; height: ${height}em; --printed: ${Math.min(1, 52 / width, 64 / height)}`;
  return canvas;
}

/**
 * @param {HTMLElement} item
 * @param {Point} point
 * @returns {HTMLElement}
 */
function place(item, [x, y]) {
  Object.assign(item.style, { left: `${x}em`, top: `${y}em` });
  return item;
}

/**
 * @param {number[]} route
 * @param {Point[]} centres
 * @param {(at: number) => number[]} sizeOf
 * @returns {{path: string, arrow: string, spots: Point[]}} The spots are where its label may stand.
 */
function curve(route, centres, sizeOf) {
  if (route[0] === route[route.length - 1]) {
    const [x, y] = [centres[route[0]][0] + sizeOf(route[0])[0] / 2, centres[route[0]][1]];
    return { path: `M${x} ${y - 0.6}c2 -1.2 2 2.4 0.5 1.2`, arrow: `M${x} ${y + 0.6}l0.7 -0.3v0.6z`, spots: [[x + 1.5, y - 1.4]] };
  }
  /** @type {{path: string, arrow: string, spots: Point[]}} */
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
    for (const t of [0.5, 0.3, 0.7, 0.85, 0.18]) {
      drawn.spots.push([x0 + (x1 - x0) * t * t * (3 - 2 * t), y0 + (y1 - y0) * t * (1.5 - 1.5 * t + t * t)]);
    }
  }
  return drawn;
}

/**
 * @param {HTMLElement} canvas
 * @returns {HTMLElement[]}
 */
function viewer(canvas) {
  const pane = scroller("The game graph. The arrow keys pan, and + and − zoom.", "viewer", canvas);
  let scale = 1;
  /** Keeps the point at (x, y) of the pane where it is. @type {(wanted: number, x?: number, y?: number) => void} */
  const zoom = (wanted, x = pane.clientWidth / 2, y = pane.clientHeight / 2) => {
    const [earlier, left, top] = [scale, pane.scrollLeft + x, pane.scrollTop + y];
    scale = Math.max(0.05, Math.min(wanted, 4));
    canvas.style.zoom = String(scale);
    pane.scrollTo((left * scale) / earlier - x, (top * scale) / earlier - y);
  };
  const fitting = () => {
    const { width, height } = canvas.getBoundingClientRect();
    return 0.98 * scale * Math.min(pane.clientWidth / width, pane.clientHeight / height);
  };
  const reset = () => {
    const isLegible = fitting() * parseFloat(getComputedStyle(canvas).fontSize) >= LEGIBLE;
    zoom(isLegible ? Math.min(fitting(), 1.5) : 1);
    centre(pane, canvas.querySelector(".node") ?? canvas);
  };

  pane.addEventListener("keydown", (event) => {
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    if (factor && !event.ctrlKey && !event.metaKey) zoom(scale * factor);
  });
  // A pinch on a touchpad arrives as the wheel with Ctrl.
  pane.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const { left, top } = pane.getBoundingClientRect();
    zoom(scale * Math.exp(-event.deltaY / 400), event.clientX - left, event.clientY - top);
  });
  pane.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1 && event.target !== pane) pane.scrollBy(-event.movementX, -event.movementY);
  });
  const firstShown = new ResizeObserver(() => {
    if (pane.clientWidth === 0) return;
    firstShown.disconnect();
    reset();
  });
  firstShown.observe(pane);

  const controls = [button("Zoom in", () => zoom(scale * 1.25)), button("Zoom out", () => zoom(scale * 0.8)), button("Fit", () => zoom(fitting())), button("Reset", reset)];
  return [make("div", "buttons", ...controls), pane];
}
