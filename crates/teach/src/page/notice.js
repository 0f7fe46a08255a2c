// Saying what went wrong, with buttons for what can be done about it.

import { button, byId, capitalised, fill, make } from "./dom.js";
/** @import { Refusal } from "./types.js" */

/** @typedef {[label: string, act: () => void]} Action */

export class Trouble extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(refusal.error);
    this.refusal = refusal;
  }
}

/**
 * Work that was only replaced by newer work is no fault.
 * @param {unknown} [trouble] Nothing clears the notice.
 * @param {Action[]} [actions]
 * @param {string} [advice] A sentence more.
 * @returns {void}
 */
export function notify(trouble, actions = [], advice = "") {
  if (trouble instanceof DOMException && trouble.name === "AbortError") return;
  const text = trouble instanceof Error ? trouble.message : String(trouble ?? "");
  if (!text) return fill(byId("notice"));

  const [before, fault, after] = (trouble instanceof Trouble && trouble.refusal.excerpt) || [];
  const excerpt = fault !== undefined && make("code", {}, before, make("mark", {}, fault || " "), after);
  const sentences = `${capitalised(text).replace(/(?<![.?!])$/, ".")} ${advice}`.trim();
  const buttons = [...actions, /** @type {Action} */ (["Close", () => {}])].map(([label, act]) =>
    button(label, () => {
      notify();
      act();
    }),
  );
  fill(byId("notice"), make("div", "note trouble", make("p", {}, sentences, excerpt), make("div", "buttons", ...buttons)));
  byId("notice").scrollIntoView({ block: "nearest" });
}
