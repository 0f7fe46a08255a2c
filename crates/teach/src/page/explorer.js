// The explorer: choosing a game and a position, and keeping the address in step with the page.

import { readAddress, writeAddress } from "./address.js";
import { areAnswersHidden, byId, field, fill, make, notify } from "./dom.js";
import { ask, cancelAll, served } from "./server.js";
import { showHeading } from "./tabs.js";
/** @import { Address } from "./address.js" */
/** @import { Play } from "./play.js" */
/** @import { Tabs } from "./tabs.js" */
/** @import { Explorer, Setting } from "./types.js" */

/**
 * @param {Setting} setting
 * @returns {void}
 */
function showSetting({ game, position, misere }) {
  const isListed = [...byId("game").children].some((option) => option.textContent === game);
  const [name, ...rules] = isListed ? [game] : game.split(":");
  [field("game").value, field("game-rules").value, field("position").value] = [name, rules.join(":"), position];
  field("misere").checked = misere;
}

/** @returns {Setting} */
function typedSetting() {
  const game = [field("game").value, field("game-rules").value.trim()].filter(Boolean).join(":");
  return { game, position: field("position").value.trim(), after: "", misere: field("misere").checked };
}

/**
 * @param {Setting} setting
 * @param {string[]} moves
 * @returns {Promise<void>}
 */
async function downloadLesson(setting, moves) {
  const { html, isWhole } = await ask(setting, { want: "lesson", moves, hidden: areAnswersHidden() });
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  make("a", { href, download: `${setting.game.split(":")[0]}-lesson.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify(!isWhole ? "That lesson holds only part of this game, so play in it can reach its edge." : undefined);
}

/**
 * @param {Explorer} explorer
 * @param {Play} play
 * @param {Tabs} tabs
 * @returns {void}
 */
export function startExplorer({ games, start }, play, tabs) {
  const startsHidden = areAnswersHidden();
  /** That of the game on the page, once there is one. @type {Setting | undefined} */
  let shown;
  let loading = new AbortController();

  /** @type {(isNewEntry: boolean) => void} */
  const remember = (isNewEntry) => {
    const isHidden = areAnswersHidden() || (startsHidden ? false : undefined);
    if (shown) writeAddress({ setting: shown, keys: play.keys, you: play.you, tab: tabs.current, isHidden }, isNewEntry);
  };
  /** @type {(setting: Setting) => void} */
  const study = (setting) => {
    const { node, points } = play.now;
    const hasPoints = points.some((own) => Number(own) !== 0);
    tabs.study({ source: served(setting), keys: play.keys, name: node.name, isScored: play.isScored, hasPoints });
  };
  /** A setting that is refused leaves the game on the page as it is. @type {(address: Address, isNewEntry: boolean) => Promise<void>} */
  const load = async ({ setting, keys, you, tab, isHidden }, isNewEntry) => {
    loading.abort();
    const { signal } = (loading = new AbortController());
    try {
      const line = await served(setting).line(keys, 0, signal);
      signal.throwIfAborted();
      shown = setting;
      field("hide-answers").checked = isHidden ?? startsHidden;
      showHeading(line.heading, line.plies[0].node.name);
      play.begin(served(setting), line, you);
      study(setting);
      tabs.select(tab);
      play.render();
      remember(isNewEntry);
    } catch (trouble) {
      if (!signal.aborted) notify(trouble);
    }
  };
  const loadAddress = () => {
    const address = readAddress(start);
    showSetting(address.setting);
    // Going back must not bring the answers back.
    load({ ...address, isHidden: (shown && areAnswersHidden()) || address.isHidden }, false);
  };
  const loadForm = () => load({ setting: typedSetting(), keys: [], you: null, tab: tabs.current, isHidden: areAnswersHidden() }, true);

  fill(byId("game"), ...games.map(({ name }) => make("option", {}, name)));
  byId("game").addEventListener("change", () => {
    const { name, rules, position } = games.find((game) => game.name === field("game").value) ?? games[0];
    const isStart = start.game.split(":")[0] === name;
    showSetting(isStart ? start : { game: `${name}:${rules}`, position, after: "", misere: false });
    loadForm();
  });
  byId("setting").addEventListener("submit", (event) => {
    event.preventDefault();
    loadForm();
  });
  // The position is a text area so that a pasted column keeps its lines.
  byId("position").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    loadForm();
  });
  byId("download").addEventListener("click", () => shown && downloadLesson(shown, play.keys).catch(notify));
  byId("cancel").addEventListener("click", () => {
    cancelAll();
    byId(`tab-${tabs.current}`).focus();
  });
  byId("hide-answers").addEventListener("change", () => remember(false));
  addEventListener("pagehide", cancelAll);
  addEventListener("popstate", loadAddress);
  tabs.onSelect = () => remember(false);
  play.onChange = (byPerson) => {
    remember(byPerson);
    if (shown) study(shown);
  };
  byId("setting").hidden = byId("download").hidden = false;
  loadAddress();
}
