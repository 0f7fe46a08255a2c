// The heading of a lesson or of the explorer, and its tabs: one part is in view at a time.

import { all, byId, fill, make } from "./dom.js";
import { STUDIES } from "./studies.js";
/** @import { Studies } from "./studies.js" */
/** @import { Heading } from "./types.js" */

/**
 * @param {Heading} heading
 * @param {string} position
 * @returns {void}
 */
export function showHeading({ title, lessonTitle, rules }, position) {
  byId("title").textContent = lessonTitle ?? title;
  fill(byId("rules"), lessonTitle && make("b", {}, `${title}. `), rules);
  document.title = lessonTitle ?? `${title}: ${position}`;
}

export class Tabs {
  current = "play";
  /** @type {() => void} */
  onSelect = () => {};
  #studies;

  /** @param {Studies} studies */
  constructor(studies) {
    this.#studies = studies;
    const tabs = ["play", ...Object.keys(STUDIES)].map((name) => {
      byId(name).role = "tabpanel";
      byId(name).setAttribute("aria-labelledby", `tab-${name}`);
      const tab = make("button", { type: "button", role: "tab", id: `tab-${name}`, "aria-controls": name }, STUDIES[name]?.tab ?? "Play");
      tab.addEventListener("click", () => this.#choose(tab));
      tab.addEventListener("keydown", (event) => this.#onKey(tab, event));
      return tab;
    });
    fill(byId("tabs"), ...tabs);
  }

  /**
   * @param {string[]} parts Those that the game has.
   * @param {?string} wanted The one to open, if it is among them.
   * @returns {void}
   */
  offer(parts, wanted) {
    const offered = [...parts, "worksheet"];
    for (const name of Object.keys(STUDIES)) byId(`tab-${name}`).hidden = !offered.includes(name);
    byId("bar").hidden = false;
    this.#select(offered.find((name) => name === wanted) ?? "play");
  }

  /**
   * @param {string} name
   * @returns {void}
   */
  #select(name) {
    this.current = name;
    for (const tab of all(byId("tabs"), "button")) {
      const isCurrent = tab.id === `tab-${name}`;
      Object.assign(tab, { ariaSelected: String(isCurrent), tabIndex: isCurrent ? 0 : -1 });
    }
    this.#studies.show([name]);
  }

  /**
   * @param {HTMLElement} tab
   * @returns {void}
   */
  #choose(tab) {
    tab.focus();
    this.#select(tab.getAttribute("aria-controls") ?? "play");
    this.onSelect();
  }

  /**
   * @param {HTMLElement} tab
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #onKey(tab, event) {
    const tabs = all(byId("tabs"), "button:not([hidden])");
    const at = tabs.indexOf(tab);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#choose(tabs[(next + tabs.length) % tabs.length]);
  }
}
