// Games of chance on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { loadDice, move, openLesson, openTab, says, status, texts } from "./browser.js";

const face = (number) => (number - 0.5) / 6;

test("each roll and hold says what it did, and the whole last turn stays in view", async (t) => {
  const page = await openLesson(t, "pig:12");
  await loadDice(page, [4, 1, 2, 2, 2, 2, 1].map(face));
  await move(page, "roll");
  await status(page, /You get 4 and raise the stake to 4\. Your move/);
  await move(page, "roll");
  await status(page, /You get 1 and lose the 4 at stake and the turn\..*Orange gets 1 and loses the 8 at stake and the turn\. Your move/);
  const dice = await page.locator(".turn").evaluateAll((turns) => turns.map((turn) => [...turn.querySelectorAll(".die")].map((die) => die.querySelectorAll(".pip").length)));
  assert.deepEqual(dice, [[4, 1], [2, 2, 2, 2, 1]]);
  assert.equal((await texts(page, ".turn small"))[1], "Lose the 4 at stake and the turn");
});

test("a coin is drawn, a hold banks, and a poor move is named", async (t) => {
  const page = await openLesson(t, "piglet:3 0 2 1");
  await loadDice(page, []);
  await move(page, "hold");
  await status(page, /You play hold and bank 1\. That wins [\d.]+% of the time: roll was best.*Orange gets tails and loses the turn/);
  assert.deepEqual(await texts(page, ".turn .coin"), ["tails"]);
});

test("a position's numbers are explained, and a chance node shows its weighted sum", async (t) => {
  const page = await openLesson(t, "piglet:3 0 2 1");
  await openTab(page, "why");
  await says(page, "#why", /“0 2 1” the player to move has banked 0 and has 1 at stake, and the opponent has banked 2/);
  await says(page, "#why", /1\/2 × 0\.\d+ \+ 1\/2 × 0\.\d+ = 0\.\d+/);
  await openTab(page, "graph");
  const sums = await texts(page, ".node.chance > b");
  assert.ok(sums.length > 2 && sums.length < (await page.locator(".node").count()));
  for (const sum of sums) {
    const [first, second, total] = sum.match(/^1\/2 × (\S+) \+ 1\/2 × (\S+) = (\S+)$/).slice(1).map(Number);
    assert.ok(Math.abs((first + second) / 2 - total) < 0.006, sum);
  }
});

for (const position of ["piglet:3", "kalah:2,2"]) {
  test(`${position}: no arrow ends at a picture with the players swapped`, async (t) => {
    const page = await openLesson(t, position);
    await openTab(page, "graph");
    const movers = await page.locator(".node .moving").evaluateAll((all) => all.map((it) => it.matches(".seat-1")));
    const { edges } = JSON.parse(await page.textContent("#data")).lesson.parts.graph;
    assert.ok(edges.length > 10);
    for (const { label, route } of edges) assert.equal(movers[route[0]] === movers[route.at(-1)], /roll|again/.test(label), label);
  });
}

test("in a proof too, the turn passes in the pictures just where it does in the words", async (t) => {
  for (const position of ["piglet:3", "piglet:3 1 1 1", "piglet:3 0 0 1"]) {
    const page = await openLesson(t, position);
    await openTab(page, "why");
    const cases = await page.locator(".argument li").evaluateAll((all) =>
      all.map((item) => [item.textContent, [item, item.closest(".argument")].map((it) => it.querySelector(".moving").matches(".seat-1"))]),
    );
    assert.ok(cases.length > 2);
    for (const [words, [after, before]] of cases) assert.equal(after === before, words.includes("same player"), words);
    await page.close();
  }
});
