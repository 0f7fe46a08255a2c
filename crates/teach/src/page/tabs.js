// The page's parts, one in view at a time. Each is made when it is first wanted.

import { all, byId, fill, make, notify } from "./dom.js";
import { exercisesPart } from "./exercises.js";
import { graphPart } from "./graph.js";
import { tablePart } from "./table.js";
import { defineTerms } from "./terms.js";
import { whyPart } from "./why.js";
/** @import { Heading, Source } from "./types.js" */

/** @typedef {{source: Source, keys: string[], name: string, isScored: boolean, hasPoints: boolean}} Topic The position studied. */

/** @type {Record<string, [title: string, (topic: Topic, signal: AbortSignal) => Promise<HTMLElement[]>]>} */
const STUDIES = {
  why: ["Why", async ({ source, keys }, signal) => whyPart(await source.part("why", keys, signal))],
  table: ["Fill in the table", async ({ source, keys, isScored }, signal) => tablePart(await source.part("table", keys, signal), isScored)],
  graph: ["The game graph", async ({ source, keys }, signal) => graphPart(await source.part("graph", keys, signal))],
  exercises: [
    "Exercises",
    async ({ source, keys, isScored }, signal) => {
      const { table } = await source.part("table", keys, signal);
      return exercisesPart(await source.part("exercises", keys, signal), table, isScored);
    },
  ],
};

/**
 * @param {Heading} heading
 * @param {string} position
 * @returns {void}
 */
export function showHeading({ title, rules }, position) {
  byId("title").textContent = title;
  byId("rules").textContent = rules;
  document.title = `${title}: ${position}`;
}

export class Tabs {
  current = "play";
  /** @type {() => void} */
  onSelect = () => {};
  /** @type {Topic | undefined} */
  #topic;
  /** The parts that are made, or being made, for the topic. @type {Map<string, AbortController>} */
  #made = new Map();

  constructor() {
    const tabs = all(byId("tabs"), "button");
    /** @type {(tab: HTMLElement) => void} */
    const choose = (tab) => {
      tab.focus();
      this.select(tab.getAttribute("aria-controls"));
      this.onSelect();
    };
    tabs.forEach((tab, at) => {
      tab.addEventListener("click", () => choose(tab));
      tab.addEventListener("keydown", (event) => {
        const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
        if (next === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        choose(tabs[(next + tabs.length) % tabs.length]);
      });
    });
    for (const [when, type] of Object.entries({ beforeprint: "print", afterprint: "printed" })) {
      addEventListener(when, () => document.querySelector(".stepper")?.dispatchEvent(new Event(type)));
    }
  }

  /**
   * @param {?string} name
   * @returns {void}
   */
  select(name) {
    this.current = name !== null && Object.hasOwn(STUDIES, name) ? name : "play";
    byId("bar").hidden = false;
    for (const part of ["play", ...Object.keys(STUDIES)]) {
      const isCurrent = part === this.current;
      Object.assign(byId(`tab-${part}`), { ariaSelected: String(isCurrent), tabIndex: isCurrent ? 0 : -1 });
      byId(part).hidden = !isCurrent;
    }
    this.#make(this.current);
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
    // A lesson has every part at hand, so all of them are there to be printed.
    if (name === this.current || !this.#topic?.source.isEndless) this.#make(name);
  }

  /**
   * @param {string} name
   * @returns {Promise<void>}
   */
  async #make(name) {
    const topic = this.#topic;
    if (!topic || name === "play" || this.#made.has(name)) return;
    const [[title, makePart], work] = [STUDIES[name], new AbortController()];
    this.#made.set(name, work);
    try {
      const part = await makePart(topic, work.signal);
      work.signal.throwIfAborted();
      const note = topic.hasPoints && make("p", "key", "Values here leave out the points that are already taken.");
      fill(byId(name), make("h2", {}, title, " ", make("small", {}, topic.name)), note, ...part);
      if (name !== "exercises") defineTerms(byId(name));
    } catch (trouble) {
      if (work.signal.aborted) return;
      this.#made.delete(name);
      notify(trouble, () => this.#make(name));
    }
  }
}
