// Asking the student, who answers first and then gets the reason.

import { button, make } from "./dom.js";
/** @import { Step, Table } from "./types.js" */

/** @typedef {(isRight: boolean) => void} OnAnswer */

/**
 * @param {[label: string, isRight: boolean][]} choices
 * @param {OnAnswer} onAnswer
 * @returns {HTMLElement}
 */
export function askChoice(choices, onAnswer) {
  return make("div", "buttons choices", ...choices.map(([label, isRight]) => {
    const choice = button(label, () => {
      choice.classList.toggle("tried", !isRight);
      onAnswer(isRight);
    });
    return choice;
  }));
}

/**
 * @param {string} text Such as "-3", "0.25", "25%" or "1/4".
 * @returns {number} NaN if it is no number.
 */
function readNumber(text) {
  const [, top, bottom = "1", percent] = text.match(/^([+-]?\d*\.?\d+)(?:\/(\d+))?(%)?$/) ?? [];
  return Number(top) / Number(bottom) / (percent ? 100 : 1);
}

/**
 * @param {string} label
 * @param {string} answer
 * @param {boolean} isRounded Whether two decimals are enough.
 * @param {OnAnswer} onAnswer
 * @returns {HTMLElement}
 */
export function askNumber(label, answer, isRounded, onAnswer) {
  const input = make("input", { size: "8", autocomplete: "off", required: "" });
  const form = make("form", "buttons choices", make("label", {}, `${label} `, input), make("button", "primary", "Check"));
  input.addEventListener("input", () => input.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.replaceAll(" ", "").replace("−", "-");
    if (isRounded ? !Number.isFinite(readNumber(text)) : !/^[+-]?\d+$/.test(text)) {
      input.setCustomValidity(isRounded ? "Type a number, such as 0.25 or 1/4." : "Type a whole number.");
      input.reportValidity();
    } else {
      onAnswer(isRounded ? Math.abs(readNumber(text) - Number(answer)) < 0.0051 : BigInt(text) === BigInt(answer));
    }
  });
  return form;
}

/**
 * @param {Step} step
 * @returns {boolean}
 */
export function canAsk({ isFair, entry }) {
  return isFair && ("WLD".includes(entry) || Number.isFinite(Number(entry)));
}

/**
 * @param {Step[]} steps
 * @returns {boolean}
 */
export function hasDraws(steps) {
  return steps.some((step) => step.entry === "D");
}

/**
 * @param {Table} table
 * @param {Step} step
 * @param {OnAnswer} onAnswer
 * @returns {HTMLElement}
 */
export function askCell({ recurrence, steps }, { entry }, onAnswer) {
  if ("WLD".includes(entry)) {
    return askChoice(["Won", "Lost", ...(hasDraws(steps) ? ["Drawn"] : [])].map((label) => [label, label[0] === entry]), onAnswer);
  }
  const isRounded = recurrence === "chance";
  return askNumber(isRounded ? "Its value, to two decimals" : "Its value", entry, isRounded, onAnswer);
}

/**
 * @param {boolean | undefined} isRight Nothing if the answer was only asked for.
 * @param {string} answer
 * @returns {HTMLElement}
 */
export function judgement(isRight, answer) {
  const [tint, words] = isRight === undefined ? ["draw", ""] : isRight ? ["win", "✓ Right. "] : ["loss", "✗ Not quite. "];
  return make("p", { class: `judgement ${tint}`, tabindex: "-1" }, words && make("b", {}, words), answer);
}
