// What the explorer's page says when the rules, the server or the browser let it down.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PHONE, boxesOf, enter, move, says, serve, servePython, start, visit } from "./browser.js";

/** Notes each request of the page's, and gives a function that lists them. */
async function watchRequests(page) {
  await page.evaluate(() => {
    const usual = window.fetch;
    window.requests = [];
    window.fetch = (path, request) => (window.requests.push(`${request?.method ?? "GET"} ${path} ${request?.body ?? ""}`), usual(path, request));
  });
  return () => page.evaluate(() => window.requests);
}

test("an exception in Python rules names its file, its line and its state", async (t) => {
  const rules = "@optiplay.game\ndef game(heap):\n    yield {5: 4, 4: 3}[heap]";
  const page = await visit(t, await servePython(t, rules, 5));
  const notice = await says(page, "#notice", /KeyError: 3 \(rules\.py, line 4, in game\)\. The rules raised it at the state 3\./);
  assert.doesNotMatch(notice, /smaller/);
});

test("with the server down, the page does not say that one can play on, and a phone shows that", async (t) => {
  const { url, server } = await start(t, process.env.OPTIPLAY, ["explore", "nim", "3", "4", "5", "--port", "0", "--no-open"]);
  const page = await visit(t, url, { viewport: PHONE });
  await says(page, "#verdict", /you win/);
  server.kill();
  await once(server, "exit");
  await move(page, "3:5");
  assert.doesNotMatch(await says(page, "#notice", /does not answer/), /still play/);
  const [{ top, bottom }] = await boxesOf(page, "#notice");
  assert.ok(top >= -1 && bottom <= PHONE.height + 1);
});

test("a download's solve ends when another game is opened", async (t) => {
  const page = await visit(t, await serve(t, "connect-four:9x7", "--threads", "1"));
  await says(page, "#progress", /Solving/);
  await page.click("#cancel");
  const requests = await watchRequests(page);
  await page.click("#download");
  await page.waitForSelector("#working");
  await page.selectOption("#game", "nim");
  await says(page, "#verdict", /you win/);
  await page.waitForSelector("#working", { state: "hidden" });
  assert.ok((await requests()).some((it) => it.startsWith("DELETE")));
});

test("a solve outlasts a page that sleeps, and one that was given up is asked for again", async (t) => {
  const url = await serve(t, "nim", "--threads", "1");
  const page = await visit(t, url);
  await says(page, "#verdict", /best play/);
  const requests = await watchRequests(page);
  await page.selectOption("#game", "connect-four");
  await says(page, "h1", /Connect Four/);
  await page.fill("#game-rules", "9x7");
  await enter(page, "");
  await says(page, "#progress", /Solving for \d+ s: \d/);
  const solves = async () => (await requests()).filter((it) => it.includes("9x7") && it.includes('"play"')).length;

  await page.evaluate(() => {
    const usual = window.setTimeout;
    window.setTimeout = (work) => ((window.setTimeout = usual), usual(work, 12_000));
  });
  await sleep(13_000);
  assert.deepEqual([await solves(), await page.textContent("#notice")], [1, ""]);

  const job = (await requests()).at(-1).split(" ")[1];
  await fetch(url + job, { method: "DELETE" });
  await page.waitForFunction((old) => window.requests.at(-1).startsWith("GET") && !window.requests.at(-1).includes(old), job);
  assert.deepEqual([await solves(), await page.textContent("#notice")], [2, ""]);
});
