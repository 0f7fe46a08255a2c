// The explorer in a real browser, against the real server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, cell, enter, folder, move, needs, openTab, press, says, serve, status, texts, visit } from "./browser.js";

const played = async (page) => (await texts(page, "#chart .played")).slice(1).join(" ");

test("a game is chosen, and a position typed or pasted as on the command line", async (t) => {
  const page = await visit(t, await serve(t, "stone-game"));
  await says(page, "#verdict", /you win by 1/);
  await enter(page, "[1, 50,\n 2]");
  await says(page, "#verdict", /Orange wins by 47/);

  await enter(page, "1 two 3");
  await says(page, "#notice", /two/);
  assert.deepEqual(await texts(page, "#board .stack"), ["1", "50", "2"]);

  await page.fill("#position", "");
  await page.selectOption("#game", "octal");
  await says(page, "h1", /Kayles/);
  assert.match(await page.textContent("#rules"), /take 1 or 2 from one heap, and you may split the heap/);
  assert.equal(await page.textContent("#notice"), "");
  await page.check("#misere");
  await enter(page, "1");
  await says(page, "#verdict", /Orange wins/);
});

test("the address holds the game, so reload, Back and links work", async (t) => {
  const page = await visit(t, await serve(t, "tic-tac-toe"));
  await cell(page, "1,1").click();
  await status(page, /Orange plays/);
  const afterOne = await played(page);
  await page.locator("#moves button").first().click();
  await page.waitForFunction(() => document.querySelectorAll("#chart .played").length === 5);
  const afterTwo = await played(page);

  await page.reload();
  await page.waitForFunction(() => [...document.querySelectorAll("#chart b")].filter((it) => it.textContent !== "?").length === 5);
  assert.equal(await played(page), afterTwo);
  const linked = await visit(t, page.url());
  await status(linked, /Your move/);
  assert.equal(await played(linked), afterTwo);

  await page.goBack();
  await status(page, /You play 5/);
  assert.equal(await played(page), afterOne);
  await page.click("#undo");
  assert.equal(await played(page), "");

  await page.goto(`${page.url()}&move=5&move=5`);
  await says(page, "#notice", /Move 2, "5", is not legal/);
});

test("the engine plays either side, and the other parts follow the game", async (t) => {
  const page = await visit(t, await serve(t, "nim", "1", "2"));
  await page.check("[value=orange]");
  await status(page, /Blue plays 2:1 and takes 1 from heap 2. Your move/);
  await openTab(page, "why");
  await says(page, "#why", /So 1 1 is lost/);
});

test("points that typed moves have taken count in the result", async (t) => {
  const page = await visit(t, await serve(t, "stone-game", "5", "100", "1", "3", "--after", "left", "left"));
  await says(page, "#verdict", /Orange wins by 93/);
});

test("a move that has no button is typed", async (t) => {
  const page = await visit(t, await serve(t, "nim", "10^18", "7"));
  await says(page, "#verdict", /you win/);
  await page.fill("#typed-move", "9:9");
  await page.keyboard.press("Enter");
  await says(page, "#notice", /not legal/);
  await page.fill("#typed-move", "1:999999999999999993");
  await page.keyboard.press("Enter");
  await status(page, /You play 1:999999999999999993 and take .* Orange plays/);
});

test("the position in hand is downloaded as a lesson that works offline", needs("downloads"), async (t) => {
  const page = await visit(t, await serve(t, "stone-game", "5", "100", "1", "3"));
  await page.check("[value=both]");
  await move(page, "left");
  await status(page, /Orange to move/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  assert.match(readFileSync(path, "utf8"), /^<!doctype html>/);
  const lesson = await visit(t, pathToFileURL(path).href);
  await says(lesson, "#verdict", /you win by 93/);
  assert.deepEqual(await texts(lesson, "#players .points"), ["5", "0"]);
});

test("a long solve shows progress, holds up no other page, and can be cancelled", async (t) => {
  const url = await serve(t, "connect-four:9x7", "--threads", "1");
  const page = await visit(t, url);
  await says(page, "#progress", /Solving for \d+ s: [\d,]+ positions/);
  await says(await visit(t, `${url}#game=nim&position=1+2`), "#verdict", /you win/);
  await press(page, "Cancel");
  await says(page, "#notice", /Cancelled/);
  assert.ok(await page.locator("#working").isHidden());

  await page.check("[value=both]");
  await cell(page, "0,4").click();
  await status(page, /Blue plays 5. Orange to move/);
});

test("a request past its limit of time or memory says so", async (t) => {
  await says(await visit(t, await serve(t, "connect-four:9x7", "--time-limit", "0.5")), "#notice", /time limit/);
  await says(await visit(t, await serve(t, "chomp:12x12", "--memory", "2M")), "#notice", /memory.*Try a smaller position\. .*still play/s);
});

const OF_THE_SERVER = { skip: Boolean(process.env.FIREFOX) && "it tests the server, and thirty pages of Firefox take long" };

test("thirty pages at once each get their own answer, while seven wait for long solves", OF_THE_SERVER, async (t) => {
  const url = await serve(t, "stone-game", "--threads", "1", "--memory", "64M");
  // One context, whose pages share a browser's six connections.
  const context = await browser.newContext();
  t.after(() => context.close());
  const open = async (address) => {
    const page = await context.newPage();
    await page.goto(url + address, { timeout: 120_000 });
    return page;
  };
  const pages = [];
  for (let number = 0; number < 30; number++) pages.push(await open(""));
  await Promise.all(pages.map((page, number) => page.goto(`${url}#game=${number < 7 ? "connect-four:9x7" : `stone-game&position=${number}+1`}`)));
  await Promise.all(pages.slice(7).map((page, at) => says(page, "#verdict", new RegExp(`you win by ${at + 6}\\.`))));
  await Promise.all(pages.slice(0, 7).map((page) => says(page, "#progress", /Solving/)));
});

test("hidden answers stay hidden on going back, and a cut list of moves does not give them away", async (t) => {
  const page = await visit(t, await serve(t, "nim", "301", "3", "512"));
  await says(page, "#moves", /3:210/);
  await move(page, "1:1");
  await status(page, /Orange plays/);
  await page.check("#hide-answers");
  await page.goBack();
  await status(page, /^Your move/);
  await page.click("#hint");
  await status(page, /3:210 is best/);
  await page.click("#restart", { force: true });
  assert.ok(await page.isChecked("#hide-answers"));
  assert.doesNotMatch(await page.textContent("#moves"), /3:210/);
});

test("the rules name the colour that wins endless play", async (t) => {
  const page = await visit(t, await serve(t, "dodgem:3", "a3-b3", "--endless-wins", "first"));
  await says(page, "#rules", /endless play is a win for Orange/);
});
