// Exercises: what they give away, and what a wrong answer gets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, boxesOf, openLesson, openTab, press, says, texts } from "./browser.js";

// OEIS A014586.
const GRUNDY = [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0];
const CARD = ".exercise:visible";

async function openExercises(t, position, options) {
  const page = await openLesson(t, position, options);
  await openTab(page, "exercises");
  return page;
}

async function* questions(page) {
  const count = await page.locator(".exercise").count();
  for (let number = 0; number < count; number++) {
    if (number > 0) await press(page, "Next question");
    yield (await page.textContent(`${CARD} h3`)).replace(/^\d+\. /, "");
  }
}

test("each kind takes an answer first, the answers vary, and none is shown before it is asked for", async (t) => {
  const page = await openExercises(t, "stone-game-iv 20 --hide-answers");
  const card = page.locator(CARD);
  const answers = new Map();
  const mentioned = new Set();
  for await (const kind of questions(page)) {
    const heap = Number(await card.locator(".stage .size").textContent());
    assert.ok(!mentioned.has(heap), `an earlier question has shown the value of ${heap}`);
    assert.equal(await card.locator(".feedback").textContent(), "");
    const take = [1, 4, 9, 16].find((it) => GRUNDY[heap - it] === 0);
    const answer = { "Who wins?": take ? "The player to move" : "The opponent", "Find the move": take, "Find the mex": GRUNDY[heap] }[kind];
    answers.set(kind, new Set(answers.get(kind)).add(answer));
    if (kind === "Who wins?") await press(page, answer);
    if (kind === "Find the move") await card.locator(`[data-cell="0,${heap - take}"]`).click();
    if (kind === "Find the mex") {
      await card.locator("input").fill(String(answer));
      await page.keyboard.press("Enter");
    }
    const reason = await card.locator(".feedback").textContent();
    assert.match(reason, /Right.*(won|lost)/);
    for (const [, size] of reason.matchAll(/(?:leaves |G\(|So )(\d+)/g)) mentioned.add(Number(size));
    for (const name of await card.locator(".cell .name").allTextContents()) mentioned.add(Number(name));
  }
  assert.deepEqual([...answers.values()].map((it) => it.size > 1), [true, true, true]);
  await says(page, ".score", /10 of 10 right at the first try/);
});

for (const position of ["nim 3 4 5", "dodgem:3"]) {
  test(`${position}: the cells that a question needs are all in view`, async (t) => {
    const page = await openExercises(t, position, { viewport: PHONE });
    let asked = 0;
    for await (const kind of questions(page)) {
      if (!/cell|mex/.test(kind)) continue;
      asked++;
      const cells = await boxesOf(page, `${CARD} .cell`);
      assert.ok(cells.length > 0 && cells.every((box) => box.left >= 0 && box.right <= PHONE.width));
      assert.equal(await page.locator(`${CARD} .scroll`).count(), 0);
    }
    assert.ok(asked > 0);
  });
}

test("a wrong move shows what it leaves and the reply, and gets another try", async (t) => {
  const page = await openExercises(t, "stone-game-iv 13");
  for await (const kind of questions(page)) assert.ok(kind);
  const choose = (name) => page.locator(`${CARD} .move`).filter({ hasText: name }).click();
  await choose("9");
  assert.match(await page.textContent(`${CARD} .feedback`), /Not quite\. Move 9 loses\. Try again\.It leaves4The opponent plays 4, which leaves0/);
  await choose("1");
  assert.match(await page.textContent(`${CARD} .feedback`), /Right/);
  await says(page, ".score", /0 of 1 right at the first try/);
});

test("a wrong cell gets another try, and the answer on request", async (t) => {
  const page = await openLesson(t, "stone-game 5 3 --hide-answers");
  await openTab(page, "table");
  await page.fill("#table input", "4");
  await page.keyboard.press("Enter");
  await says(page, "#table .judgement", /Not quite\. Try again/);
  assert.equal(await page.textContent("#table .current .entry"), "?");
  await press(page, "Show the answer");
  assert.equal(await page.textContent("#table .current .entry"), "+5");
});

test("buttons do not stand in the order of their merit", async (t) => {
  const page = await openLesson(t, "stone-game-vi [2,4,3] [1,6,7] --hide-answers");
  assert.deepEqual(await texts(page, "#moves b"), ["1", "2", "3"]);
});

test("a partisan game asks for values", async (t) => {
  const page = await openExercises(t, "hackenbush BRBB");
  const worth = { B: "1", BR: "1/2", BRB: "3/4" };
  let asked = 0;
  for await (const kind of questions(page)) {
    if (kind !== "What is it worth?") continue;
    asked++;
    await press(page, worth[(await texts(page, `${CARD} .piece`)).reverse().join("")]);
    await says(page, `${CARD} .feedback`, /Right.*The value is/);
  }
  assert.ok(asked > 0);
});
