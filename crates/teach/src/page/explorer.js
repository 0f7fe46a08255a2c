// The explorer: opening what the form or the address names, and keeping both in step with the page.

import { readAddress, writeAddress } from "./address.js";
import { areAnswersHidden, byId, field, make } from "./dom.js";
import { Form } from "./form.js";
import { takeUp } from "./game.js";
import { Trouble, notify } from "./notice.js";
import { ask, cancelAll, served } from "./server.js";
import { Tabs, showHeading } from "./tabs.js";
/** @import { Address } from "./address.js" */
/** @import { Action } from "./notice.js" */
/** @import { Play } from "./play.js" */
/** @import { Studies } from "./studies.js" */
/** @import { Explorer, Heading, Setting } from "./types.js" */

/**
 * @param {Setting} setting
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function downloadLesson(setting, moves, signal) {
  const { html, isWhole } = await ask(setting, { want: "lesson", moves, hidden: areAnswersHidden(), outcomes: !field("grundy").checked }, signal);
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  make("a", { href, download: `${setting.game.split(":")[0]}-lesson.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify(!isWhole ? "That lesson holds only part of this game, so play in it can reach its edge." : undefined);
}

/**
 * @param {Explorer} explorer
 * @param {Play} play
 * @param {Studies} studies
 * @returns {void}
 */
export function startExplorer(explorer, play, studies) {
  if (explorer.opensOnCourse && !location.hash) return location.replace("course");
  const startsHidden = areAnswersHidden();
  const form = new Form(explorer);
  const tabs = new Tabs(studies);
  /** The game on the page, once there is one, and what ends the work on it. @type {{setting: Setting, heading: Heading, work: AbortController} | undefined} */
  let shown;
  let loading = new AbortController();

  /** @type {(isNewEntry: boolean) => void} */
  const remember = (isNewEntry) => {
    const isHidden = areAnswersHidden() || (startsHidden ? false : undefined);
    const isPlain = !field("grundy").checked;
    if (shown) writeAddress({ setting: shown.setting, keys: play.keys, you: play.you, tab: tabs.current, isPlain, isHidden }, isNewEntry);
  };
  const study = () => {
    if (!shown) return;
    const hasPoints = play.now.points.some((own) => Number(own) !== 0);
    studies.study({ source: served(shown.setting), keys: play.keys, heading: shown.heading, view: play.now.node, hasPoints });
  };
  /** A setting that is refused leaves the game on the page as it is. @type {(address: Address, isNewEntry: boolean) => Promise<void>} */
  const load = async ({ setting: given, keys, you, tab, isPlain, isHidden }, isNewEntry) => {
    loading.abort();
    const { signal } = (loading = new AbortController());
    form.show(given);
    // A link may call a game by another name, such as its number.
    const setting = { ...given, game: await ask(given, null, signal) };
    signal.throwIfAborted();
    if (setting.game !== given.game) form.show(setting);
    const line = await served(setting).line(keys, 0, signal);
    signal.throwIfAborted();
    const { heading } = line;
    shown?.work.abort();
    shown = { setting, heading, work: new AbortController() };
    field("hide-answers").checked = isHidden ?? startsHidden;
    field("grundy").checked = !isPlain;
    byId("grundy-field").hidden = !heading.isImpartial;
    takeUp(heading);
    showHeading(heading, line.plies[0].node.name);
    play.begin(served(setting), line, you);
    studies.show([]);
    study();
    tabs.offer(heading.parts, tab);
    remember(isNewEntry);
  };
  /** @type {(setting: Setting) => Promise<void>} */
  const loadAnew = (setting) => load({ setting, keys: [], you: null, tab: tabs.current, isPlain: !field("grundy").checked, isHidden: areAnswersHidden() }, true);
  /** @type {(trouble: unknown) => void} */
  const refuse = (trouble) => {
    const { kind, remedies = [] } = trouble instanceof Trouble ? trouble.refusal : { kind: "other" };
    const { setting } = form;
    const example = form.entryOf(setting.game)?.example ?? explorer.start;
    /** @type {(label: string, wanted: Setting) => Action} */
    const offer = (label, wanted) => [label, () => loadAnew(wanted).catch(refuse)];
    const hinted = remedies.map(({ label, hints }) => offer(label, { ...setting, hints: [...setting.hints, ...hints] }));
    notify(trouble, hinted.length > 0 ? hinted : [kind === "down" ? offer("Try again", setting) : offer("Show an example", example)]);
  };
  const loadAddress = () => {
    const address = readAddress(explorer.start);
    // Going back must not bring the answers back.
    load({ ...address, isHidden: (shown && areAnswersHidden()) || address.isHidden }, false).catch(refuse);
  };
  /** @type {(example: Setting, own: string) => Promise<void>} */
  const loadGame = async (example, own) => {
    if (!own || own === example.position) return loadAnew(example);
    try {
      await loadAnew({ ...example, position: own, after: "", hints: form.setting.hints });
    } catch (trouble) {
      if (!(trouble instanceof Trouble && trouble.refusal.kind === "input")) throw trouble;
      await loadAnew(example);
      notify("This game cannot read your position, so here is an example. Yours is kept for the next game that you choose.");
    }
  };

  form.onSubmit = () => loadAnew(form.setting).catch(refuse);
  form.onChoose = (example, own) => loadGame(example, own).catch(refuse);
  byId("download").addEventListener("click", () => shown && downloadLesson(shown.setting, play.keys, shown.work.signal).catch(notify));
  byId("cancel").addEventListener("click", () => {
    cancelAll();
    byId(`tab-${tabs.current}`).focus();
  });
  byId("hide-answers").addEventListener("change", () => remember(false));
  byId("grundy").addEventListener("change", () => {
    remember(false);
    study();
  });
  addEventListener("pagehide", cancelAll);
  addEventListener("popstate", loadAddress);
  tabs.onSelect = () => remember(false);
  play.onChange = (byPerson) => {
    remember(byPerson);
    study();
  };
  byId("download").hidden = false;
  byId("to-course").hidden = !explorer.hasCourse;
  loadAddress();
}
