// The explorer's state, in the address. It stands after the #, where length is no limit.

/** @import { Setting } from "./types.js" */

/** @typedef {{setting: Setting, keys: string[], you: ?string, tab: ?string, isHidden?: boolean}} Address */

/**
 * @param {Setting} start What an empty address means.
 * @returns {Address}
 */
export function readAddress(start) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const game = fields.get("game");
  const [position, after] = [fields.get("position") ?? "", fields.get("after") ?? ""];
  return {
    setting: game === null ? start : { game, position, after, misere: fields.has("misere") },
    keys: fields.getAll("move"),
    you: fields.get("you"),
    tab: fields.get("tab"),
    isHidden: fields.has("answers") ? fields.get("answers") === "hidden" : undefined,
  };
}

/**
 * @param {Address} address
 * @param {boolean} isNewEntry Whether Back is to lead to the address before it.
 * @returns {void}
 */
export function writeAddress({ setting: { game, position, after, misere }, keys, you, tab, isHidden }, isNewEntry) {
  const answers = isHidden === undefined ? "" : isHidden ? "hidden" : "shown";
  const named = { game, position, after, misere: misere ? "yes" : "", you, tab: tab === "play" ? "" : tab, answers };
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(named)) if (value) fields.set(name, value);
  for (const key of keys) fields.append("move", key);
  if (location.hash !== `#${fields}`) history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fields}`);
}
