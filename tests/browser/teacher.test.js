// What a teacher can choose and print, and the parts that only some games have.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { needs, openLesson, openTab, press, saved, says, servePython, texts, visit, written } from "./browser.js";

test("a lesson takes a title, and won and lost in place of Grundy values", async (t) => {
  const title = "Week <2> & squares";
  const page = await visit(t, written("lesson", "stone-game-iv", "4", "6", "--title", title, "--values", "outcomes"));
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  for (const tab of ["why", "table", "graph", "pattern", "exercises", "worksheet"]) {
    await openTab(page, tab);
    assert.doesNotMatch(await page.textContent(`#${tab}`), /Grundy|mex|G=/, tab);
  }
});

const pagesOf = async (page) => (await page.pdf({ format: "A4", margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } })).toString("latin1").match(/\/Type \/Page\b/g).length;

test("on paper a lesson is a short worksheet with no buttons, and a key on a page of its own", needs("printing"), async (t) => {
  const games = ["stone-game 5 3 4 5", "stone-game 1 2 3 4 5 6 7 8 9 10 11 12", "stone-game-iv 20", "nim 3 4 5", "wythoff 9 11", "tic-tac-toe 5 2", "dodgem:3", "kalah:3,2", "piglet:3", "domineering:3x3"];
  for (const position of games) {
    const page = await openLesson(t, position, { colorScheme: "dark" });
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(255, 255, 255)");
    assert.equal(await page.locator("button:visible, input:visible, [role=button]:visible").count(), 0, position);
    assert.ok((await page.locator(".paper:not(.answer-key) .blank").count()) > 0 && (await page.locator(".answer-key .blank").count()) === 0, position);
    const withKey = await pagesOf(page);
    await page.evaluate(() => (document.getElementById("hide-answers").checked = true));
    const sheets = await pagesOf(page);
    assert.ok(sheets <= 3 && withKey === sheets + 1, `${position}: ${sheets} pages, and ${withKey} with the key`);
    await page.close();
  }
});

test("a Python game on pairs gets the triangle or the grid", async (t) => {
  const ends = "piles = 5, 3, 4\ngame = optiplay.game(lambda s: [optiplay.Step((s[0] + 1, s[1]), gain=piles[s[0]]), optiplay.Step((s[0], s[1] - 1), gain=piles[s[1] - 1])] if s[0] < s[1] else [], scored=True)";
  const heaps = "game = optiplay.game(lambda s: [(a, s[1]) for a in range(s[0])] + [(s[0], b) for b in range(s[1])])";
  for (const [rules, state, rows] of [[ends, "(0, 3)", ["0 +5 +2 +4", "0 +3 +1", "0 +4", "0"]], [heaps, "(1, 2)", ["L W W", "W L W"]]]) {
    const page = await visit(t, await servePython(t, rules, state));
    await openTab(page, "table");
    await press(page, "Fill all");
    const shown = await page.locator("#table tr:has(.cell)").evaluateAll((all) => all.map((row) => [...row.querySelectorAll(".entry")].map((it) => it.textContent).join(" ")));
    assert.deepEqual(shown, rows);
  }
});

test("values, patterns and matches show where a game has them", async (t) => {
  const partisan = await openLesson(t, "domineering:2x2");
  await openTab(partisan, "value");
  assert.equal(await partisan.textContent("#conway-value"), "{1|-1}");
  await partisan.waitForFunction(() => document.querySelector("#value img").naturalWidth > 0);
  assert.ok(await partisan.isHidden("#tab-pattern"));

  const heap = await openLesson(t, "subtraction:1,3,4 10");
  await openTab(heap, "pattern");
  await says(heap, "#pattern", /0 or 2 modulo 7.*proved for all sizes.*Grundy values/s);
  await heap.waitForFunction(() => [...document.querySelectorAll("#pattern img")].filter((it) => it.naturalWidth > 0).length === 2);
  assert.ok(await heap.isHidden("#tab-value"));

  // Random play loses three of the four lines that greed leaves it.
  const piles = await openLesson(t, "stone-game 5 100 1 3");
  await openTab(piles, "matches");
  assert.ok((await texts(piles, ".pairings tr")).includes("randomgreedy25%75%−48.5"));
});

test("in a notebook's frame, an answer can be typed", async (t) => {
  const script = "import optiplay; print(optiplay.lesson('stone-game', [5, 3], hide_answers=True)._repr_html_())";
  const output = execFileSync(process.env.PYTHON, ["-X", "utf8", "-c", script]);
  const page = await visit(t, pathToFileURL(saved("notebook.html", `<!doctype html><meta charset="utf-8">${output}`)).href);
  const lesson = page.frameLocator("iframe");
  await lesson.locator("#tab-table").click();
  await lesson.locator("#table input").fill("5");
  await lesson.locator("#table input").press("Enter");
  await says(lesson, "#table .judgement", /Right/);
});
