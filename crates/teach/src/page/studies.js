// The parts that study one position. Each is made when it is first wanted.

import { byId, fill, make } from "./dom.js";
import { exercisesPart } from "./exercises.js";
import { graphPart } from "./graph.js";
import { matchesPart } from "./matches.js";
import { notify } from "./notice.js";
import { patternPart } from "./pattern.js";
import { legend } from "./picture.js";
import { tablePart } from "./table.js";
import { defineTerms } from "./terms.js";
import { valuePart } from "./value.js";
import { whyPart } from "./why.js";
import { worksheetPart } from "./worksheet.js";
/** @import { Heading, Parts, Source, View } from "./types.js" */

/**
 * @typedef {{source: Source, keys: string[], heading: Heading, view: View, hasPoints: boolean}} Topic The position studied.
 * @typedef {<P extends keyof Parts>(part: P) => Promise<Parts[P]>} Fetch
 * @typedef {{tab: string, title: string, make: (get: Fetch, heading: Heading) => Promise<HTMLElement[]>}} Study
 */

/** @type {Record<string, Study>} */
export const STUDIES = {
  why: { tab: "Why", title: "Why", make: async (get) => whyPart(await get("why")) },
  table: { tab: "Table", title: "Fill in the table", make: async (get, { isScored }) => tablePart(await get("table"), isScored) },
  graph: { tab: "Graph", title: "The game graph", make: async (get) => graphPart(await get("graph")) },
  value: { tab: "Value", title: "Conway's value", make: async (get) => valuePart(await get("value")) },
  pattern: { tab: "Pattern", title: "The pattern", make: async (get) => patternPart(await get("pattern")) },
  matches: { tab: "Match", title: "Players who are not perfect", make: async (get, { isScored }) => matchesPart(await get("matches"), isScored) },
  exercises: {
    tab: "Exercises",
    title: "Exercises",
    make: async (get, { isScored }) => exercisesPart(await get("exercises"), (await get("table")).table, isScored),
  },
  worksheet: {
    tab: "Worksheet",
    title: "A worksheet to print",
    make: async (get, heading) => worksheetPart(heading, await get("play"), (await get("table")).table, await get("exercises")),
  },
};

export class Studies {
  /** @type {Topic | undefined} */
  #topic;
  /** @type {string[]} */
  #shown = [];
  /** The parts that are made, or being made, for the topic. @type {Map<string, AbortController>} */
  #made = new Map();

  /**
   * @param {string[]} names Those of the parts to have in view, which may include play.
   * @returns {void}
   */
  show(names) {
    this.#shown = names;
    for (const name of ["play", ...Object.keys(STUDIES)]) byId(name).hidden = !names.includes(name);
    for (const name of names) this.prepare(name);
  }

  /**
   * @param {Topic} topic
   * @returns {void}
   */
  study(topic) {
    this.#topic = topic;
    for (const name of Object.keys(STUDIES)) this.forget(name);
  }

  /**
   * @param {string} name
   * @returns {void}
   */
  forget(name) {
    this.#made.get(name)?.abort();
    this.#made.delete(name);
    fill(byId(name));
    if (this.#shown.includes(name)) this.prepare(name);
  }

  /**
   * @param {string} name
   * @returns {Promise<void>}
   */
  async prepare(name) {
    const topic = this.#topic;
    if (!topic || name === "play" || this.#made.has(name)) return;
    const work = new AbortController();
    this.#made.set(name, work);
    try {
      const part = await STUDIES[name].make((wanted) => topic.source.part(wanted, topic.keys, work.signal), topic.heading);
      work.signal.throwIfAborted();
      const points = topic.hasPoints ? "Values here leave out the points that are already taken." : "";
      const note = `${["why", "table", "graph"].includes(name) ? legend(topic.view) : ""} ${points}`.trim();
      const title = make("h2", {}, STUDIES[name].title, " ", make("small", {}, topic.view.name));
      fill(byId(name), title, note && make("p", "key", note), ...part);
      if (name !== "exercises") defineTerms(byId(name));
    } catch (trouble) {
      if (work.signal.aborted) return;
      this.#made.delete(name);
      notify(trouble, [["Try again", () => this.prepare(name)]]);
    }
  }
}
