// The game graph, with a picture in each node. It pans and zooms, and starts at a size that can be read.

import { button, centre, make, scroller } from "./dom.js";
import { layOut } from "./graph_layout.js";
import { thumbnail } from "./picture.js";
/** @import { Point } from "./graph_layout.js" */
/** @import { Graph } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";
/** In pixels: the graph starts whole if its text is then at least so large. */
const LEGIBLE = 12;

/**
 * @param {Graph} graph
 * @returns {HTMLElement[]}
 */
export function graphPart(graph) {
  const isImpartial = graph.nodes.some((node) => node.label.includes("G="));
  const hasPlies = graph.nodes.some((node) => node.label.includes(" in "));
  const [key, ...others] = graph.notes;
  const values = [key, hasPlies && "“In 3” counts the moves of both players.", isImpartial && "G is the Grundy value."].filter(Boolean).join(" ");
  return [make("p", {}, make("span", "answer", `${values} `), others.join(" ")), ...viewer(drawGraph(graph))];
}

/**
 * @param {Graph} graph
 * @returns {HTMLElement}
 */
function drawGraph(graph) {
  const boxes = graph.nodes.map((node) => {
    const isLeaf = node.label === node.view.name;
    const value = !isLeaf && make("b", "answer", node.sum && make("small", "sum", `${node.sum} = `), node.label);
    const picture = thumbnail(node.view);
    // The value says whose turn it is too.
    if (/^(MAX|MIN):/.test(node.label)) picture.querySelector(".caption")?.classList.add("in-place-of-answer");
    if (isLeaf) picture.querySelector(".caption")?.remove();
    return make("div", { class: `node ${node.outcome} ${marks(node)}`, "data-name": node.view.name }, node.chance && make("small", {}, "luck"), picture, value);
  });
  const labels = graph.edges.map((edge) => {
    // A move that is named by where it leads needs no name on its arrow.
    const { name } = graph.nodes[edge.route[edge.route.length - 1]].view;
    const isUnnamed = edge.label === name || [" ", ","].some((mark) => edge.label.startsWith(name + mark));
    return make("span", `edge-label ${marks(edge)}`, isUnnamed && !/^\d+$/.test(name) ? edge.label.slice(name.length).replace(/^,? /, "") : edge.label);
  });
  const canvas = make("div", "canvas", ...boxes, ...labels);
  // The part may not be on the screen yet, so it is measured elsewhere, with its answers showing.
  const probe = document.body.appendChild(make("div", "probe", canvas));
  const em = parseFloat(getComputedStyle(canvas).fontSize);
  const [sizes, labelSizes] = [boxes, labels].map((items) => items.map((item) => [item.offsetWidth / em, item.offsetHeight / em]));
  probe.remove();

  const layout = layOut(graph, sizes, labelSizes);
  boxes.forEach((box, at) => {
    place(box, layout.centres[at]);
    Object.assign(box.style, { minWidth: `${sizes[at][0]}em`, minHeight: `${sizes[at][1]}em` });
  });
  labels.forEach((label, at) => place(label, layout.labels[at]));
  const lines = document.createElementNS(SVG, "svg");
  lines.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
  lines.setAttribute("aria-hidden", "true");
  layout.curves.forEach(({ path, arrow }, at) => {
    for (const [kind, outline] of Object.entries({ edge: path, arrow })) {
      const shape = lines.appendChild(document.createElementNS(SVG, "path"));
      shape.setAttribute("d", outline);
      shape.setAttribute("class", `${kind} ${marks(graph.edges[at])}`);
    }
  });
  canvas.prepend(lines);
  canvas.style.cssText = `width: ${layout.width}em; height: ${layout.height}em; --printed: ${Math.min(1, 52 / layout.width, 64 / layout.height)}`;
  return canvas;
}

/**
 * @param {{best: boolean, pruned: boolean, cut?: boolean, chance?: boolean}} item
 * @returns {string} Its classes.
 */
function marks({ best, pruned, cut, chance }) {
  return Object.entries({ best, pruned, cut, chance }).flatMap(([name, isSo]) => (isSo ? [name] : [])).join(" ");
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
    // In the course the pane is as tall as the graph.
    const isBounded = !pane.closest(".course");
    return 0.98 * scale * Math.min(pane.clientWidth / width, isBounded ? pane.clientHeight / height : Math.max(1 / scale, (0.6 * innerHeight) / height));
  };
  const reset = () => {
    const isLegible = fitting() * parseFloat(getComputedStyle(canvas).fontSize) >= LEGIBLE;
    zoom(isLegible ? Math.min(fitting(), 1.5) : LEGIBLE / parseFloat(getComputedStyle(canvas).fontSize));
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
