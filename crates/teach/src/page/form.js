// The explorer's form: a game, its size or rules, and a position.

import { byId, field, fill, make } from "./dom.js";
/** @import { Entry, Explorer, Setting } from "./types.js" */

export class Form {
  /** Called when the person asks for what the form holds. @type {() => void} */
  onSubmit = () => {};
  /** Called with the example of a game that is chosen, and with a position of the person's own. @type {(example: Setting, own: string) => void} */
  onChoose = () => {};
  #explorer;
  /** They settle how this very text is read. @type {string[]} */
  #hints = [];
  /** The last position that was no example. It outlasts a game that cannot read it. */
  #own = "";
  /** That of the game which the form last showed. @type {Entry | undefined} */
  #entry;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    const { games, start } = explorer;
    fill(byId("game"), ...games.map(({ name, title }) => make("option", { value: name }, title)));
    byId("game").addEventListener("change", () => {
      const typed = field("position").value.trim();
      if (typed && typed !== this.#entry?.example.position) this.#own = typed;
      const entry = games.find(({ name }) => name === field("game").value) ?? games[0];
      this.onChoose(entry === this.entryOf(start.game) ? start : entry.example, this.#own);
    });
    byId("setting").addEventListener("submit", (event) => {
      event.preventDefault();
      this.onSubmit();
    });
    // The position is a text area so that a pasted column keeps its lines.
    byId("position").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.onSubmit();
    });
    byId("position").addEventListener("input", () => {
      this.#hints = [];
      this.#own = "";
    });
    byId("misere").addEventListener("change", () => this.onSubmit());
    byId("setting").hidden = false;
  }

  /**
   * @param {string} game
   * @returns {Entry | undefined}
   */
  entryOf(game) {
    return this.#explorer.games.find(({ name }) => name === game || name === game.split(":")[0]);
  }

  /**
   * @param {Setting} setting
   * @returns {void}
   */
  show({ game, position, after, misere, hints }) {
    const entry = (this.#entry = this.entryOf(game));
    const rules = game.slice((entry?.name ?? game).length + 1);
    const isFromFile = this.#explorer.hasFile && game === this.#explorer.start.game;
    field("game").value = entry?.name ?? "";
    // What a link has set in vain can still be taken back.
    Object.assign(field("game-rules"), { value: rules, disabled: !entry?.takesRules && !rules });
    Object.assign(field("misere"), { checked: misere, disabled: !entry?.takesMisere && !misere });
    Object.assign(field("position"), { value: position, placeholder: isFromFile ? "from the file" : entry?.example.position ? "" : "the opening" });
    field("after").value = after;
    byId("after-field").hidden = !after;
    this.#hints = hints;
  }

  /** @returns {Setting} */
  get setting() {
    const game = [field("game").value, field("game-rules").value.trim()].filter(Boolean).join(":");
    return { game, position: field("position").value.trim(), after: field("after").value.trim(), misere: field("misere").checked, hints: this.#hints };
  }
}
