// Where the page starts: as a lesson, as the course, or as the explorer.

import { startCourse } from "./course.js";
import { byId, field } from "./dom.js";
import { startExplorer } from "./explorer.js";
import { startLesson } from "./lesson.js";
import { Play } from "./play.js";
import { Studies } from "./studies.js";
/** @import { Course, Explorer, Lesson } from "./types.js" */

/** @type {{hiddenAnswers: boolean, lesson?: Lesson, course?: Course, explorer?: Explorer}} */
const data = JSON.parse(byId("data").textContent ?? "");
const thePlay = new Play();
const theStudies = new Studies();

field("hide-answers").checked = data.hiddenAnswers;
byId("hide-answers").addEventListener("change", () => {
  if (field("hide-answers").checked) field("show-values").checked = false;
  thePlay.render();
  for (const part of ["why", "table", "value", "pattern", "matches"]) theStudies.forget(part);
});
if (data.lesson) startLesson(data.lesson, thePlay, theStudies);
if (data.course) startCourse(data.course, thePlay, theStudies);
if (data.explorer) startExplorer(data.explorer, thePlay, theStudies);
