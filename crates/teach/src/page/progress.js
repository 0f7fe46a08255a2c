// How far a student has come in the course. It is kept in the browser, if that allows it.

const STORAGE_KEY = "optiplay course";

export class Progress {
  /** The step that was last open, as its address. */
  place = "";
  /** For each step that is done, by its address, the score of its exercises if it has any. @type {Record<string, string>} */
  done = {};

  constructor() {
    try {
      const { place, done } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
      this.place = String(place ?? "");
      this.done = { ...done };
    } catch {
      // It then lasts as long as the page does.
    }
  }

  /** @returns {void} */
  save() {
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this));
    } catch {
      // As above.
    }
  }
}
