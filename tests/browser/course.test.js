// The course, taken from its first page to its last.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertAccessible, assertLegible, boxesOf, press, says, serve, status, texts, visit, written } from "./browser.js";

const url = written("course");
const onward = (page) => page.locator("#onward button").last().click();

async function followHints(page) {
  while (!(await status(page, /Your move|Game over/)).includes("Game over")) {
    await page.click("#hint");
    await page.click("#moves .hinted");
  }
}

/** Tries one answer after another, and asks for one that has to be typed. */
async function answerAll(page) {
  const card = page.locator(".exercise:visible");
  for (let left = await page.locator(".exercise").count(); left > 0; left--) {
    if (await card.locator("input").count()) {
      await card.locator("input").fill("999");
      await page.keyboard.press("Enter");
      await press(page, "Show the answer");
    }
    const choices = card.locator(".choices button, .move");
    for (let at = 0; await choices.first().isVisible(); at++) await choices.nth(at).click();
    assert.doesNotMatch(await card.locator(".feedback").textContent(), /^$|Try again/);
    if (left > 1) await press(page, "Next question");
  }
}

test("every chapter has a game that can be won, a discovery and exercises, and marks one change", async (t) => {
  const page = await visit(t, url);
  await page.evaluate(() => {
    const usual = window.setTimeout;
    window.setTimeout = (work) => usual(work, 0);
  });
  await press(page, "Start");
  for (let chapter = 1; chapter <= 9; chapter++) {
    await says(page, "#step h2", new RegExp(`^${chapter}\\. `));
    assert.equal(await page.locator("#recurrence mark").count(), 1);
    assert.ok((await page.locator("#python .marked").count()) > 0);
    await followHints(page);
    if (chapter !== 8) await status(page, /Game over: you win/);
    const steps = await texts(page, "#steps button");
    assert.ok(steps.length > 2);
    for (const title of steps.slice(0, -1)) {
      await page.getByText("What this shows").click();
      assert.doesNotMatch(await page.innerText("main"), /\{[a-z]+\}|undefined|NaN|null/, title);
      await onward(page);
    }
    await answerAll(page);
    await onward(page);
  }
  await says(page, "#step", /That is the whole course/);
  assert.equal(await page.locator("#contents .done").count(), 9);
});

for (const [colorScheme, viewport] of Object.entries({ light: { width: 1280, height: 720 }, dark: PHONE })) {
  test(`in ${colorScheme} mode axe finds nothing, all is legible, and the recurrence stays in view`, async (t) => {
    const page = await visit(t, url, { colorScheme, viewport, reducedMotion: "reduce" });
    await assertAccessible(page, "the contents");
    await press(page, "Start");
    while (await page.isVisible("#onward")) {
      const place = await page.title();
      await page.evaluate(() => document.querySelectorAll("details").forEach((it) => (it.open = true)));
      if (await page.isVisible("#value")) await press(page, "Show the value");
      await assertAccessible(page, place);
      await assertLegible(page, place);
      await page.locator("#onward").scrollIntoViewIfNeeded();
      const [{ top, bottom }] = await boxesOf(page, "#recurrence");
      assert.ok(top >= -1 && bottom <= viewport.height, `${place}: the recurrence is at ${top}`);
      await onward(page);
    }
  });
}

test("a mistake in play is pointed out, but the best move is left to find", async (t) => {
  const page = await visit(t, `${url}#4.1`);
  await press(page, "3");
  assert.doesNotMatch(await status(page, /That costs 1 point\./), /was best/);
});

test("progress is kept, and Back leads to the step before", async (t) => {
  const page = await visit(t, url);
  await press(page, "Start");
  await onward(page);
  await onward(page);
  await page.goBack();
  await says(page, "#steps [aria-current]", /Look ahead/);
  await page.goto(url);
  await says(page, "#steps [aria-current]", /Look ahead/);
  assert.equal(await page.locator("#steps .done").count(), 2);
  await press(page, "Contents");
  await press(page, "Forget my progress");
  assert.ok(await page.getByRole("button", { name: "Start", exact: true }).isVisible());
});

test("it works where the browser keeps nothing", async (t) => {
  const page = await visit(t, url);
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => window.missing.storage }));
  await page.reload();
  await press(page, "Start");
  await onward(page);
  assert.equal(await page.locator("#steps .done").count(), 1);
});

test("the explorer opens on the course, which leads to the explorer", async (t) => {
  const page = await visit(t, await serve(t));
  await press(page, "Start");
  await page.getByText("Open in the explorer").click();
  await says(page, "#verdict", /you win by 7/);
  await page.click("#to-course");
  await says(page, "#step h2", /Why greed fails/);
  await page.getByText("Explore any game").click();
  await says(page, "#verdict", /you win by 1/);
});
