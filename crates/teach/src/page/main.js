// Where the page starts: as a lesson, or as the explorer.

import { byId, field } from "./dom.js";
import { startExplorer } from "./explorer.js";
import { startLesson } from "./lesson.js";
import { Play } from "./play.js";
import { Tabs } from "./tabs.js";
/** @import { Explorer, Lesson } from "./types.js" */

/** @type {{hiddenAnswers: boolean, lesson?: Lesson, explorer?: Explorer}} */
const data = JSON.parse(byId("data").textContent ?? "");
const [thePlay, theTabs] = [new Play(), new Tabs()];

field("hide-answers").checked = data.hiddenAnswers;
byId("hide-answers").addEventListener("change", () => {
  if (field("hide-answers").checked) field("show-values").checked = false;
  thePlay.render();
  for (const part of ["why", "table"]) theTabs.forget(part);
});
if (data.lesson) startLesson(data.lesson, thePlay, theTabs);
if (data.explorer) startExplorer(data.explorer, thePlay, theTabs);
