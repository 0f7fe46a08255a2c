// Lessons in a real browser, offline.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, cell, folder, move, needs, openLesson, openTab, press, says, status, texts } from "./browser.js";

for (const position of ["stone-game 5 100 1 3", "stone-game-iv 7", "nim 1 2 3", "tic-tac-toe 5 2", "kalah:4,1", "domineering:3x3", "clobber XOXOO --first right"]) {
  test(`${position}: following the hints wins`, async (t) => {
    const page = await openLesson(t, position);
    if (!(await page.textContent("#verdict")).includes("you win")) await page.check("#sides input:not(:checked):not([value=both])");
    while (!(await status(page, /Your move|Game over/)).includes("Game over")) {
      await page.click("#hint");
      await move(page, (await status(page, /Hint/)).match(/Hint: (\S+) is best/)[1]);
    }
    await status(page, /Game over: you win/);
  });
}

test("a move is made by clicking its pile, counter, square, column, pit or node", async (t) => {
  const graph = join(folder, "graph.txt");
  writeFileSync(graph, "a -> b\na -> c\nc -> b\n");
  const cases = [
    ["stone-game 5 3 4 5", ["0,3"], "right"],
    ["stone-game-iii 1 2 3 7", ["0,1"], "2"],
    ["stone-game-ix 5 1 2 4", ["0,2"], "3"],
    ["nim 3 4", ["1,1"], "2:3"],
    ["wythoff 2 3", ["0,1", "1,2"], "both:1"],
    ["wythoff 2 3", ["0,1", "0,1"], "1:1"],
    ["octal:0.77 6", ["0,1", "0,2"], "1+3"],
    ["chomp:2x3", ["1,1"], "r2c2"],
    ["cram:2x3", ["1,1", "0,1"], "r1c2v"],
    ["connect-four:3x3", ["0,1"], "2"],
    ["dodgem:3", ["0,0", "0,1"], "a3-b3"],
    ["kalah:3,1", ["0,1"], "1"],
    [`graph:${graph} a`, ["0,1"], "c"],
  ];
  for (const [position, cells, name] of cases) {
    const page = await openLesson(t, position);
    await page.check("[value=both]");
    for (const key of cells) await cell(page, key).click();
    assert.ok(new RegExp(`^Blue (plays|moves to) ${name.replace("+", "\\+")}[. ]`).test(await status(page, /^Blue (plays|moves)/)), position);
    assert.ok((await page.locator('#board .last[data-by="0"]').count()) > 0, `${position} marks the last move`);
    await page.close();
  }
});

test("a partisan game is played by clicks, between Left and Right", async (t) => {
  const cases = [
    ["domineering:2x3", ["0,1", "1,1"], "Left plays r1c2."],
    ["clobber XO/OX --first right", ["0,1", "0,0"], "Right plays r1c2-r1c1."],
    ["nogo:2x2", ["1,0"], "Left plays r2c1."],
    ["toads-and-frogs TT.FF", ["0,1", "0,2"], "Left plays 2-3."],
    ["hackenbush BRB + GR", ["2,2"], "Left plays 2:1."],
    ["conway {2|1} + ^", ["0,1"], "Left plays 2:0."],
  ];
  for (const [position, cells, said] of cases) {
    const page = await openLesson(t, position);
    await page.check("[value=both]");
    for (const key of cells) {
      if (!(await page.locator("#chart .played").nth(1).count())) await cell(page, key).click();
    }
    assert.ok((await status(page, /plays/)).startsWith(said), position);
    await page.close();
  }
});

test("a game for one has one player, who scores what best play promises", async (t) => {
  const page = await openLesson(t, "stone-game-v 6 2 3 4 5 5");
  assert.equal(await page.locator("#players > *").count(), 1);
  while (!(await status(page, /Your move|Game over/)).includes("Game over")) {
    await page.click("#hint");
    await move(page, (await status(page, /Hint/)).match(/Hint: (\S+) is best/)[1]);
  }
  await status(page, /Game over.*18/);
});

test("the reply comes after a pause, and the last move is marked", async (t) => {
  const page = await openLesson(t, "tic-tac-toe");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await cell(page, "1,1").click();
  await page.clock.runFor(300);
  assert.deepEqual(await texts(page, "#board .last"), ["X"]);
  await page.clock.runFor(1000);
  await status(page, /Orange plays/);
  assert.deepEqual(await texts(page, "#board .last"), ["O"]);
});

test("a double click plays one move", needs("double clicks"), async (t) => {
  const page = await openLesson(t, "connect-four:3x3");
  await page.check("[value=both]");
  await cell(page, "0,0").dblclick();
  await page.locator("#moves button").nth(1).dblclick();
  assert.deepEqual(await texts(page, "#chart .played"), ["start", "1", "2"]);
});

test("a hint gives the final result, and says where every move loses", async (t) => {
  const page = await openLesson(t, "stone-game 5 100 1 3");
  await move(page, "left");
  await status(page, /You play left and gain 5. That throws away the win: right was best. Orange plays left and gains 100. Your move/);
  await page.click("#hint");
  await status(page, /Hint: every move loses, and (left|right) is as good as any. With it, you lose by 93\./);
  assert.deepEqual(await texts(page, "#chart b"), ["+97", "−93", "−93"]);
  await page.click("#undo");
  assert.deepEqual(await texts(page, "#players .points"), ["0", "0"]);
});

test("each player keeps a side of Kalah's board, to the end", async (t) => {
  const page = await openLesson(t, "kalah:2,1");
  await page.check("[value=both]");
  const sides = async () => [await texts(page, "#board .side.seat-0 b"), await texts(page, "#board .side.seat-1 b")];
  await move(page, "0");
  assert.deepEqual(await sides(), [["0", "2"], ["1", "1"]]);
  await move(page, "0");
  await move(page, "1");
  await status(page, /Game over: Orange wins by 2/);
  assert.deepEqual(await sides(), [["0", "0"], ["0", "0"]]);
  assert.deepEqual(await texts(page, "#board .store"), ["3", "1"], "the last seeds reach the stores");
  assert.deepEqual(await texts(page, "#players .points"), ["1", "3"]);
});

test("on request each move shows its value, in letters too", async (t) => {
  const page = await openLesson(t, "tic-tac-toe 5 2");
  assert.deepEqual(await texts(page, ".badge"), []);
  await page.check("#show-values");
  assert.equal((await texts(page, "#board .badge")).join(""), "WWWWWDW");
  assert.match((await texts(page, "#moves button"))[5], /8ties/);
});

test("a game is played by keyboard alone, and the focus keeps its place", async (t) => {
  const page = await openLesson(t, "tic-tac-toe");
  await page.focus("#hide-answers");
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await status(page, /You play 5\..*Your move/);
  await page.keyboard.press("Enter");
  await status(page, /You play [^5]/);
});

test("a cell shows the cells that it uses, with its numbers in the recurrence", async (t) => {
  const page = await openLesson(t, "stone-game-iv 7");
  await openTab(page, "table");
  await page.focus("#table .cell.current");
  for (let step = 0; step < 7; step++) await page.keyboard.press("ArrowRight");
  assert.equal(await page.textContent(":focus .name"), "7");
  assert.deepEqual(await texts(page, "#table .cell.read .name"), ["3", "6"]);
  assert.equal((await page.textContent("#table .formula")).trim(), "G(7) = mex {G(6), G(3)} = mex {1, 1} = mex {1} = 0");
  assert.match(await page.textContent("#table .active"), /mex/);
  assert.ok((await texts(page, "#table dfn")).includes("mex"));
  // calls(n) = 1 + calls(n - 1) + calls(n - 4) runs 1, 2, 3, 4, 6, 9, 13, 18.
  assert.deepEqual([await page.textContent("#plain-visits"), await page.textContent("#memo-visits")], ["18", "8"]);
});

test("headings name the piles", async (t) => {
  const page = await openLesson(t, "stone-game 7 9");
  await openTab(page, "table");
  assert.deepEqual(await texts(page, "#table th"), ["to pile 1 7", "to pile 2 9", "from pile 1 7", "from pile 2 9"]);
});

test("on a phone, the current cell and its explanation are in view together", async (t) => {
  for (const position of ["stone-game 1 2 3 4 5 6 7 8 9 10 11 12", "octal:0.77 60", "dodgem:3"]) {
    const page = await openLesson(t, position, { viewport: PHONE });
    await openTab(page, "table");
    await press(page, "Fill all");
    await press(page, "Back");
    const [sheet, current, formula] = await Promise.all([".sheet", ".current", ".formula"].map((it) => page.locator(`#table ${it}`).boundingBox()));
    assert.ok(current.y >= Math.max(0, sheet.y) && current.y + current.height <= sheet.y + sheet.height, position);
    assert.ok(current.x >= 0 && current.x + current.width <= PHONE.width, position);
    assert.ok(formula.y >= sheet.y + sheet.height && formula.y + formula.height <= PHONE.height, position);
  }
});

test("a sum is shown in binary columns, with the winning move", async (t) => {
  const page = await openLesson(t, "nim 3 4 5");
  await openTab(page, "why");
  assert.deepEqual(await texts(page, "#why .binary tr"), ["partvalue4s2s1s", "33011", "44100", "55101", "XOR2010"]);
  assert.match(await page.textContent("#why .nim-sum ol"), /3 XOR 2 = 1.*Move 1:2/);
});

test("answers can be hidden from the start", async (t) => {
  const page = await openLesson(t, "stone-game 5 100 1 3 --hide-answers");
  await move(page, "left");
  assert.doesNotMatch(await status(page, /Your move/), /best/);
  for (const tab of ["play", "why", "table", "graph", "matches"]) {
    await openTab(page, tab);
    assert.doesNotMatch(await page.innerText("main"), /9[37]|wins?\b/, tab);
  }
  await openTab(page, "table");
  await page.fill("#table input", "5");
  await page.keyboard.press("Enter");
  await says(page, "#table .judgement", /Right/);
  await openTab(page, "why");
  await press(page, "Show the proof");
  assert.match(await page.innerText("#why"), /worth \+97/);
});

test("a large graph pans and zooms", async (t) => {
  const page = await openLesson(t, "stone-game-iv 50", { viewport: PHONE });
  await openTab(page, "graph");
  const start = page.locator(".node").first();
  await page.locator(".viewer").scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector(".viewer").scrollLeft > 0);
  const before = await start.boundingBox();
  assert.ok(before.x > 0 && before.x + before.width < PHONE.width, "it opens at the start");
  await page.mouse.move(before.x + 5, before.y + 5);
  await page.mouse.down();
  await page.mouse.move(before.x - 55, before.y + 5, { steps: 3 });
  await page.mouse.up();
  assert.ok((await start.boundingBox()).x < before.x - 30);
  await page.press(".viewer", "+");
  assert.ok((await start.boundingBox()).width > 1.2 * before.width);
  await press(page, "Fit");
  assert.ok((await page.locator(".canvas").boundingBox()).width <= PHONE.width);
});

test("a lesson that holds part of a game says where it ends", async (t) => {
  const page = await openLesson(t, "connect-four:5x4");
  await page.check("[value=both]");
  for (const column of "11112222555544") if (!(await page.textContent("#notice"))) await move(page, column);
  await says(page, "#notice", /only part.*explorer/);
});

test("a name with markup in it stays text", async (t) => {
  const name = "</script><img src=x>";
  writeFileSync(join(folder, "graph.json"), JSON.stringify({ a: [name] }));
  const page = await openLesson(t, `graph:${join(folder, "graph.json")} a`);
  await cell(page, "0,0").click();
  assert.equal(await page.textContent("#board .here"), name);
  assert.equal(await page.locator("img").count(), 0);
});

test("without a script, the proof and the graph are still there", needs("switch for scripts"), async (t) => {
  const page = await openLesson(t, "stone-game-iv 7", { javaScriptEnabled: false });
  assert.match(await page.innerText("main"), /So 7 is lost/);
  assert.ok(await page.locator("svg").isVisible());
});

test("a tree is played by MAX and MIN, and its values are MAX's throughout", async (t) => {
  const page = await openLesson(t, "tree [[3,12,8],[2,4,6],[14,5,2]] --solver alpha-beta");
  assert.deepEqual(await texts(page, "#players b"), ["MAX", "MIN"]);
  await page.check("[value=both]");
  await page.check("#show-values");
  await cell(page, "0,2").click();
  await status(page, /MAX plays 3\..*MIN to move/);
  assert.deepEqual(await texts(page, "#board .badge"), ["+14", "+5", "+2"]);
  await openTab(page, "why");
  assert.match(await page.textContent("#why"), /from MAX's side[^]*4 and 6 are cut/);
  await openTab(page, "graph");
  assert.deepEqual(await texts(page, "#graph .node.pruned"), ["4", "6"]);
  assert.deepEqual((await texts(page, "#graph .node > b")).slice(0, 2), ["MAX: 3", "MIN: 3"]);
  await openTab(page, "table");
  await press(page, "Fill all");
  assert.match(await page.textContent("#table .formula"), /= max\(3, 2, 2\) = 3/);
});
