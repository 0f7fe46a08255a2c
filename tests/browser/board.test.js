// Clicking the board, and what it shows of each move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, boxesOf, cell, openLesson, openTab, overlap, saved, says, servePython, status, texts, visit } from "./browser.js";

async function openBoth(t, position, options) {
  const page = await openLesson(t, position, options);
  await page.check("[value=both]");
  return page;
}

test("a move of two clicks has its badge too", async (t) => {
  for (const position of ["wythoff 12 17", "octal:0.77 6"]) {
    const page = await openLesson(t, position);
    await page.check("#show-values");
    await says(page, "#verdict", /you win/);
    assert.ok((await texts(page, "#board .badge")).includes("W"), position);
    assert.equal(await page.locator("#board [role=button]:not(:has(.badge))").count(), 0, position);
    await page.close();
  }
});

test("the last pile takes one click", async (t) => {
  const page = await openBoth(t, "stone-game 7");
  await cell(page, "0,0").click();
  await status(page, /Game over: Blue wins by 7/);
});

test("in Kayles every counter can be taken, alone or with a neighbour", async (t) => {
  const page = await openBoth(t, "octal:0.77 6");
  for (let counter = 0; counter < 6; counter++) {
    for (const second of [counter, counter + 1].filter((it) => it < 6)) {
      await cell(page, `0,${counter}`).click();
      await status(page, /^Blue to move/);
      await cell(page, `0,${second}`).click({ delay: 20 });
      await status(page, /Orange to move/);
      const left = (await page.locator("#board .heap").evaluateAll((heaps) => heaps.map((it) => it.querySelectorAll("[data-cell]").length))).sort();
      assert.deepEqual(left, [counter, 5 - second].filter(Boolean).sort());
      await page.click("#undo");
    }
  }
});

test("a graph shows its gains, extra turns and ends", async (t) => {
  const scored = await openLesson(t, `graph:${saved("gains.dot", "digraph { a -> b [gain=3]; a -> c [again=true]; c -> b }")} a`);
  assert.deepEqual(await texts(scored, "#board .place small"), ["gain 3, end the game", "move again"]);
  const plain = await openLesson(t, `graph:${saved("ends.dot", "digraph { a -> b; a -> c; c [outcome=draw] }")} a`);
  assert.deepEqual(await texts(plain, "#board .place small"), ["end the game with a win", "end the game with a draw"]);
});

test("a hint is filled and thickly framed", async (t) => {
  const page = await openLesson(t, "tic-tac-toe 5 2");
  await page.click("#hint");
  const look = (selector) => page.locator(selector).first().evaluate((it) => [getComputedStyle(it).backgroundColor, getComputedStyle(it).outline]);
  const [[fill, frame], [usual]] = [await look("#board .hinted"), await look("#board .square:not(.hinted)")];
  assert.notEqual(fill, usual);
  assert.ok(frame.includes("solid") && parseFloat(frame.match(/[\d.]+px/)) >= 5, frame);
});

test("on a phone, badges cover no pile", async (t) => {
  const page = await openLesson(t, "stone-game-vi [1,2,3,4,5,6,7,8,9] [9,1,8,2,7,3,6,4,5]", { viewport: PHONE });
  await page.check("#show-values");
  const [badges, piles] = [await boxesOf(page, ".badge"), await boxesOf(page, "#board .stack")];
  assert.equal(badges.length, 9);
  assert.ok(badges.every((badge) => piles.every((pile) => !overlap(badge, pile))));
});

test("a move's badge sits on the edge that it crosses", async (t) => {
  const page = await openLesson(t, "dodgem:4");
  await page.check("#show-values");
  const middle = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];
  const { positions, start } = JSON.parse(await page.textContent("#data")).lesson;
  const badges = (await boxesOf(page, ".badge")).map(middle);
  assert.equal(badges.length, positions[start].moves.length);
  for (const { name, cells } of positions[start].moves) {
    const [from, to] = await Promise.all(cells.map(async (key) => middle((await boxesOf(page, `#board [data-cell="${key}"]`))[0])));
    assert.ok(badges.some(([x, y]) => Math.hypot(x - (from[0] + to[0]) / 2, y - (from[1] + to[1]) / 2) < 6), name);
  }
});

test("a move such as 2:4 or 1+1 says what it does", async (t) => {
  const sum = await openLesson(t, "stone-game-iv 3 6");
  assert.ok((await texts(sum, "#moves button")).includes("2:4take 4 from heap 2"));
  await openTab(sum, "why");
  await says(sum, "#why", /Move \d:\d \(take \d from heap \d\) leaves/);
  await openTab(sum, "graph");
  await says(sum, "#graph p", /A move such as 1:1 means: take 1 from heap 1/);
  const kayles = await openLesson(t, "octal:0.77 3 3");
  assert.ok((await texts(kayles, "#moves button")).includes("2:1+1take 1 from heap 2, leaving 1 and 1"));
});

test("a move that has no name is the move to its position", async (t) => {
  const page = await visit(t, await servePython(t, "game = optiplay.game(lambda heap: [heap - it for it in (1, 4) if it <= heap])", 7));
  await openTab(page, "why");
  assert.match(await page.textContent("#why"), /One move leads to 6, won by the opponent with the move to 5\./);
  await openTab(page, "play");
  await page.getByRole("button", { name: "to 6" }).click();
  await status(page, /You move to 6\. Orange moves to/);
});

test("a move is not taken for unnamed because it leaves its own number", async (t) => {
  assert.deepEqual(await texts(await openLesson(t, "stone-game-iv 18"), "#moves b"), ["1", "4", "9", "16"]);
});

test("a cell of won and lost ends in a true equation", async (t) => {
  const page = await openLesson(t, "stone-game-iv 6 --values outcomes");
  await openTab(page, "table");
  await page.getByRole("button", { name: "Fill all" }).click();
  assert.equal((await page.textContent("#table .formula")).trim(), "The moves leave the opponent L, L, so result(6) = W");
});

test("the labels of a graph cover no node, and not one another", async (t) => {
  for (const position of ["piglet:3", "pig:6", "nim 2 3", "wythoff 3 4", "stone-game 5 3 4 5", "dodgem:3", "kalah:3,1", "octal:0.77 6"]) {
    const page = await openLesson(t, position);
    await openTab(page, "graph");
    const [labels, nodes] = [await boxesOf(page, ".edge-label"), await boxesOf(page, ".node")];
    assert.ok(labels.length > 5, position);
    labels.forEach((label, at) => assert.ok(![...nodes, ...labels.slice(0, at)].some((other) => overlap(label, other)), position));
    await page.close();
  }
});
