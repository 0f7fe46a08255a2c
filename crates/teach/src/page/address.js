// The explorer's state, in the address. It stands after the #, where length is no limit.

/** @import { Setting } from "./types.js" */

/** @typedef {{setting: Setting, keys: string[], you: ?string, tab: ?string, isPlain: boolean, isHidden?: boolean}} Address
 * A plain one shows no Grundy values. */

/**
 * @param {Setting} start What an empty address means.
 * @returns {Address}
 */
export function readAddress(start) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const game = fields.get("game");
  const [position, after] = [fields.get("position") ?? "", fields.get("after") ?? ""];
  return {
    setting: game === null ? start : { game, position, after, misere: fields.has("misere"), hints: fields.getAll("hint") },
    keys: fields.getAll("move"),
    you: fields.get("you"),
    tab: fields.get("tab"),
    isPlain: fields.get("values") === "outcomes",
    isHidden: fields.has("answers") ? fields.get("answers") === "hidden" : undefined,
  };
}

/**
 * @param {Address} address
 * @param {boolean} isNewEntry Whether Back is to lead to the address before it.
 * @returns {void}
 */
export function writeAddress({ setting: { game, position, after, misere, hints }, keys, you, tab, isPlain, isHidden }, isNewEntry) {
  const answers = isHidden === undefined ? "" : isHidden ? "hidden" : "shown";
  const named = { game, position, after, misere: misere ? "yes" : "", you, tab: tab === "play" ? "" : tab, values: isPlain ? "outcomes" : "", answers };
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(named)) if (value) fields.set(name, value);
  for (const hint of hints) fields.append("hint", hint);
  for (const key of keys) fields.append("move", key);
  if (location.hash !== `#${fields}`) history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fields}`);
}
