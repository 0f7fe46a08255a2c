// The explorer's form, and what it says of mistakes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, openTab, press, says, serve, servePython, texts, visit } from "./browser.js";

test("a mistake is worded for the page's own fields", async (t) => {
  const url = await serve(t, "nim");
  const page = await visit(t, url);
  const mistakes = {
    "game=chomp": /two sizes in “Size or rules”, as ROWSxCOLUMNS/,
    "game=dodgem:x": /In “Size or rules”/,
    "game=subtraction&position=5": /1,3,4, squares or primes/,
    "game=nim:3&position=5": /takes nothing in “Size or rules”/,
    "game=clobber&position=2x3": /2x3 goes in “Size or rules”/,
    "game=stone-game": /The position is missing/,
    "game=kalah:3,2&misere=yes": /“Last move loses” has no meaning/,
    "game=nim&position=3&after=7": /In “Moves played”/,
    "game=nimm": /did you mean nim/,
    "game=stone-game&position=a,b%0A1,2%0A3,4": /Paste only the column/,
  };
  for (const [address, words] of Object.entries(mistakes)) {
    await page.goto(`${url}#${address}`);
    assert.doesNotMatch(await says(page, "#notice p", words), /--|colon|optiplay|[a-z]:\w/, address);
  }
});

test("a button settles what could be read in two ways, and a link keeps the choice", async (t) => {
  const page = await visit(t, await serve(t, "stone-game"));
  await enter(page, "piles 5\n1\n9\n3");
  await press(page, "Leave out the first line");
  await says(page, "#verdict", /Orange wins by 5/);
  await page.reload();
  await says(page, "#verdict", /Orange wins by 5/);
  await enter(page, "");
  await press(page, "Show an example");
  await says(page, "#verdict", /you win by 1/);
});

test("the marker is on the number that is at fault", async (t) => {
  const page = await visit(t, await serve(t, "nim"));
  await enter(page, "111 1111  -2 1");
  assert.equal(await says(page, "#notice mark", /./), "-2");
});

test("games are listed by title, and fields that a game cannot take are disabled", async (t) => {
  const page = await visit(t, await serve(t, "stone-game"));
  assert.deepEqual((await texts(page, "#game option")).slice(0, 2), ["Stone Game (LeetCode 877)", "Stone Game IV (LeetCode 1510)"]);
  for (const [game, title, disabled] of [["stone-game", "Stone Game", [true, true]], ["nim", "Nim", [true, false]], ["kalah", "Kalah", [false, true]]]) {
    await page.selectOption("#game", game);
    await says(page, "h1", new RegExp(title));
    assert.deepEqual([await page.isDisabled("#game-rules"), await page.isDisabled("#misere")], disabled, game);
  }
});

test("pasted piles outlast a choice of game, even of one that cannot read them", async (t) => {
  const page = await visit(t, await serve(t, "stone-game"));
  await says(page, "#verdict", /best play/);
  await page.fill("#position", "10 20 40");
  await page.selectOption("#game", "chomp");
  await says(page, "#notice", /cannot read your position/);
  await page.selectOption("#game", "stone-game-vii");
  await says(page, "h1", /VII/);
  assert.deepEqual(await texts(page, "#board .stack"), ["10", "20", "40"]);
});

test("the form and the board agree", async (t) => {
  const url = await serve(t, "nim", "1", "2", "--after", "2:1");
  const page = await visit(t, url);
  await says(page, "#verdict", /you win|Orange wins/);
  assert.equal(await page.inputValue("#after"), "2:1");
  const normal = await page.textContent("#verdict");
  await page.check("#misere");
  await says(page, "h1", /misère/);
  assert.notEqual(await says(page, "#verdict", /win/), normal);
  assert.equal(await page.locator("#board [data-cell]").count(), 2);

  await page.goto(`${url}#game=877&position=1+2`);
  await says(page, "h1", /Stone Game/);
  assert.equal(await page.inputValue("#game"), "stone-game");
  assert.ok(await page.isHidden("#after"));
});

test("with read=str the field holds the state without quotes", async (t) => {
  const page = await visit(t, await servePython(t, "game = optiplay.game(lambda row: [row[1:]] if row else [], read=str)", "'abc'"));
  await says(page, "#verdict", /you win/);
  assert.equal(await page.inputValue("#position"), "abc");
  await enter(page, `${await page.inputValue("#position")}d`);
  await says(page, "#verdict", /Orange wins/);
});

test("an impartial game is told by Grundy values, or as won and lost", async (t) => {
  const page = await visit(t, await serve(t, "stone-game-iv", "4"));
  await openTab(page, "table");
  await says(page, "#table .active", /G = 0/);
  await page.uncheck("#grundy");
  await says(page, "#table .entry", /L/);
  await page.reload();
  await says(page, "#table .entry", /L/);
});
