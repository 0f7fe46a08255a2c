// Making and finding elements. Text only ever becomes text nodes, so no name can turn into markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} attributes A string is the class.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 * @returns {void}
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onClick
 * @param {string} [classes]
 * @returns {HTMLButtonElement}
 */
export function button(label, onClick, classes = "") {
  const made = make("button", { type: "button", class: classes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {Element} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * A button stays focusable while it has nothing to do, so that the keyboard keeps its place.
 * @param {HTMLElement} control
 * @param {boolean} usable
 * @returns {void}
 */
export function enable(control, usable) {
  control.setAttribute("aria-disabled", String(!usable));
}

/**
 * A box that scrolls, by keyboard too.
 * @param {string} label
 * @param {string} classes
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function scroller(label, classes, ...children) {
  return make("div", { class: `scroll ${classes}`, tabindex: "0", role: "group", "aria-label": label }, ...children);
}

/**
 * Scrolls a box, and not the page, so that an element in it is in the middle.
 * @param {HTMLElement} box
 * @param {Element} target
 * @returns {void}
 */
export function centre(box, target) {
  const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
  box.scrollBy(
    inner.left + inner.width / 2 - (outer.left + outer.width / 2),
    inner.top + inner.height / 2 - (outer.top + outer.height / 2),
  );
}

/**
 * What stays behind a button while answers are hidden.
 * @param {string} label
 * @param {...Child} children
 * @returns {HTMLElement[]}
 */
export function withheld(label, ...children) {
  const body = make("div", { class: "answer", tabindex: "-1" }, ...children);
  const reveal = button(label, () => {
    body.classList.remove("answer");
    reveal.remove();
    body.focus({ preventScroll: true });
  }, "primary in-place-of-answer");
  return [reveal, body];
}

/**
 * As an image, in which nothing can run.
 * @param {string} svg
 * @param {string} alt
 * @returns {HTMLElement}
 */
export function drawing(svg, alt) {
  return make("img", { class: "drawing", alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @returns {boolean} */
export function areAnswersHidden() {
  return field("hide-answers").checked;
}
