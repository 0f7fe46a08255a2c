// The course: chapters of steps, each of which shows a part or two of one position.

import { button, byId, field, fill, make, scroller } from "./dom.js";
import { openLesson } from "./lesson.js";
import { notify } from "./notice.js";
import { Progress } from "./progress.js";
/** @import { Play } from "./play.js" */
/** @import { Studies } from "./studies.js" */
/** @import { Chapter, Course, CourseStep } from "./types.js" */

/** @typedef {{address: string, number: number, chapter: Chapter, step: CourseStep}} Stop A step, and its chapter's number from 1. */

/** The parts in which the student finds the answers. */
const ASKING = ["play", "table", "value", "exercises"];

/**
 * @param {string} text
 * @returns {HTMLElement[]} Its paragraphs. A word between stars is a new term.
 */
function prose(text) {
  return text.split("\n").map((line) => make("p", {}, ...line.split("*").map((piece, at) => (at % 2 ? make("dfn", {}, piece) : piece))));
}

/**
 * @param {string} recurrence
 * @param {Chapter["change"]} change
 * @returns {HTMLElement[]}
 */
function markedRecurrence(recurrence, change) {
  const own = change.also.reduce((text, [old, standIn]) => text.replace(old, standIn), recurrence);
  return own.split("\n").map((line) => {
    const [before, after] = line.split(change.old);
    if (after === undefined) return make("div", {}, line);
    return make("div", {}, before, !change.new.includes(change.old) && make("del", {}, change.old), make("mark", {}, change.new), after);
  });
}

/**
 * @param {string} code
 * @returns {HTMLElement}
 */
function markedPython(code) {
  const lines = code.split("\n").map((line, at, whole) => {
    const [statement, comment] = line.split("  # ");
    return make("div", comment && at < whole.length - 1 ? "marked" : "", statement || " ", comment && make("i", {}, `  # ${comment}`));
  });
  return scroller("The rules in Python", "code python", ...lines);
}

class CourseView {
  #course;
  #play;
  #studies;
  #progress = new Progress();
  /** @type {Stop[]} */
  #stops;
  /** The step in view, or -1 for the contents. */
  #at = -1;

  /** @type {(stop: Stop) => boolean} */
  #isDone = (stop) => Object.hasOwn(this.#progress.done, stop.address);

  /**
   * @param {Course} course
   * @param {Play} play
   * @param {Studies} studies
   */
  constructor(course, play, studies) {
    this.#course = course;
    this.#play = play;
    this.#studies = studies;
    this.#stops = course.chapters.flatMap((chapter, at) =>
      chapter.steps.map((step, place) => ({ address: `#${at + 1}.${place + 1}`, number: at + 1, chapter, step })),
    );
    addEventListener("popstate", () => this.#open(location.hash, true));
    byId("exercises").addEventListener("finished", (event) => {
      const results = /** @type {CustomEvent<boolean[]>} */ (event).detail;
      this.#finish(`${results.filter(Boolean).length} of ${results.length}`);
    });
    this.#open(location.hash || this.#progress.place, false);
  }

  /**
   * @param {string} address
   * @returns {void}
   */
  #go(address) {
    try {
      history.pushState(null, "", address);
    } catch {
      // A frame in a notebook has no address of its own.
    }
    this.#open(address, true);
  }

  /**
   * @param {string} score
   * @returns {void}
   */
  #finish(score) {
    this.#progress.done[this.#stops[this.#at].address] = score;
    this.#progress.save();
    this.#drawNavigation();
  }

  /**
   * @param {string} address
   * @param {boolean} takesFocus
   * @returns {void}
   */
  #open(address, takesFocus) {
    this.#progress.place = address;
    this.#progress.save();
    this.#play.stop();
    this.#studies.show([]);
    notify();
    this.#at = this.#stops.findIndex((stop) => stop.address === address);
    byId("python").hidden = byId("step-end").hidden = this.#at < 0;
    if (this.#at < 0) this.#drawContents(address === "#end");
    else this.#drawStep(this.#stops[this.#at]);
    this.#drawNavigation();
    if (!takesFocus) return;
    byId("step").querySelector("h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /**
   * @param {Stop} stop
   * @returns {void}
   */
  #drawStep({ number, chapter, step }) {
    const { title, rules } = step.lesson.heading;
    document.title = `${number}. ${chapter.title}: ${step.title}`;
    fill(byId("recurrence"), make("b", {}, "The recurrence"), make("div", "lines", ...markedRecurrence(this.#course.recurrence, chapter.change)));
    const imports = make("p", "key", "Step, Chance and the rest come with the Python package, optiplay. You need no Python to go on.");
    fill(byId("python"), make("h2", {}, number === 1 ? "What it says" : "What changes"), make("p", {}, chapter.change.why), make("h2", {}, "The rules in Python"), markedPython(chapter.python), number === 1 && imports);

    const hasPlay = step.parts.includes("play");
    const heading = make("h2", { tabindex: "-1" }, `${number}. ${chapter.title}`);
    const game = hasPlay && make("p", "game-rules", make("b", {}, `${title}. `), rules);
    fill(byId("step"), heading, make("nav", { id: "steps", "aria-label": "Steps of this chapter" }), game, make("div", "task", ...prose(step.task)));

    field("hide-answers").checked = step.parts.some((part) => ASKING.includes(part));
    field("show-values").checked = false;
    const [source, line] = openLesson(step.lesson, this.#studies);
    this.#studies.show(step.parts);
    if (hasPlay) this.#play.begin(source, line, null);

    const finding = make("details", "reveal", make("summary", {}, step.parts.includes("exercises") ? "A hint" : "What this shows"), ...prose(step.finding));
    fill(byId("step-end"), finding, make("div", { id: "onward", class: "buttons" }));
  }

  /**
   * @param {boolean} isEnd Whether the student has come from the last step.
   * @returns {void}
   */
  #drawContents(isEnd) {
    const { title, recurrence, welcome, farewell, chapters } = this.#course;
    document.title = title;
    fill(byId("recurrence"), make("b", {}, "The recurrence"), make("div", "lines", ...recurrence.split("\n").map((line) => make("div", {}, line))));
    const cards = chapters.map((chapter, at) => {
      const own = this.#stops.filter((stop) => stop.chapter === chapter);
      const score = own.flatMap((stop) => this.#progress.done[stop.address] || []).join();
      const card = button("", () => this.#go(own[0].address), own.every(this.#isDone) ? "done" : "");
      const game = make("span", {}, own[0].step.lesson.heading.title);
      fill(card, make("b", {}, `${at + 1}. ${chapter.title}`), game, make("span", {}, make("mark", {}, chapter.change.new)), score && make("span", {}, `✓ ${score} right at the first try`));
      return make("li", {}, card);
    });
    const next = this.#stops.find((stop) => !this.#isDone(stop));
    const hasBegun = this.#stops.some(this.#isDone);
    const forget = button("Forget my progress", () => {
      this.#progress.done = {};
      this.#go("#contents");
    });
    const start = next && button(hasBegun ? `Go on with chapter ${next.number}` : "Start", () => this.#go(next.address), "primary");
    const heading = make("h2", { tabindex: "-1" }, isEnd ? "What you have seen" : "How to play perfectly");
    const words = make("div", "task", ...prose(isEnd ? farewell : welcome));
    fill(byId("step"), heading, words, make("div", "buttons", start, hasBegun && forget), make("ol", { id: "contents" }, ...cards));
  }

  /**
   * @param {string} address
   * @param {string} label
   * @param {boolean} isCurrent
   * @param {boolean} isDone
   * @returns {HTMLElement}
   */
  #link(address, label, isCurrent, isDone) {
    const link = button(label, () => this.#go(address), isDone ? "done" : "");
    if (isCurrent) link.ariaCurrent = "step";
    if (isDone) link.append(make("span", { class: "tick", role: "img", "aria-label": "done" }, "✓"));
    return link;
  }

  /** @returns {void} */
  #drawNavigation() {
    const isDone = this.#isDone;
    const here = /** @type {Stop | undefined} */ (this.#stops[this.#at]);
    const chapters = this.#course.chapters.map((chapter, at) => {
      const own = this.#stops.filter((stop) => stop.chapter === chapter);
      const link = this.#link(own[0].address, String(at + 1), chapter === here?.chapter, own.every(isDone));
      return Object.assign(link, { title: chapter.title, ariaLabel: `Chapter ${at + 1}, ${chapter.title}${own.every(isDone) ? ", done" : ""}` });
    });
    fill(byId("chapters"), this.#link("#contents", "Contents", !here, false), ...chapters);
    if (!here) return;

    const steps = this.#stops.filter((stop) => stop.chapter === here.chapter);
    fill(byId("steps"), ...steps.map((stop) => this.#link(stop.address, stop.step.title, stop === here, isDone(stop))));
    const next = this.#stops.at(this.#at + 1);
    const isAsking = here.step.parts.includes("exercises");
    const label = !next ? "Finish" : next.chapter === here.chapter ? `Next: ${next.step.title}` : `Next chapter: ${next.chapter.title}`;
    const onward = button(label, () => {
      if (!isAsking) this.#finish("");
      this.#go(next?.address ?? "#end");
    }, isAsking && !isDone(here) ? "" : "primary");
    const [game, position] = (this.#course.hasExplorer && here.step.typed) || [];
    const explore = game && make("a", { href: `./#${new URLSearchParams({ game, position: position ?? "" })}` }, "Open in the explorer");
    fill(byId("onward"), this.#at > 0 && button("Back", () => this.#go(this.#stops[this.#at - 1].address)), onward, explore);
  }
}

/**
 * @param {Course} course
 * @param {Play} play
 * @param {Studies} studies
 * @returns {void}
 */
export function startCourse(course, play, studies) {
  document.body.className = "course";
  for (const id of ["chapters", "side", "step"]) byId(id).hidden = false;
  if (course.hasExplorer) byId("title").after(make("a", { href: "./#tab=play" }, "Explore any game"));
  play.isCoached = true;
  new CourseView(course, play, studies);
}
