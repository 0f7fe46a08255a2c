// What the tests share. OPTIPLAY names the program, and PYTHON an interpreter that has the package.
// The browser is FIREFOX if that is set, and else CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

export const PHONE = { width: 375, height: 667 };
export const PROJECTOR = { width: 1920, height: 1080 };

export const folder = mkdtempSync(join(tmpdir(), "optiplay-"));
export const browser = await (process.env.FIREFOX
  ? firefox.launch({ executablePath: process.env.FIREFOX, channel: "moz-firefox" })
  : chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] }));

/** The options of a test that needs what Playwright cannot do in Firefox. */
export const needs = (what) => ({ skip: Boolean(process.env.FIREFOX) && `Playwright has no ${what} in Firefox` });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A page that fails the test if its script throws, or if it asks anything of another site. */
export async function visit(t, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: url.startsWith("file:"), ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Runs a verb that writes a page, and gives its address. */
export function written(verb, ...args) {
  const path = join(folder, `${verb}.html`);
  execFileSync(process.env.OPTIPLAY, [verb, ...args, "-o", path], { stdio: "pipe" });
  return pathToFileURL(path).href;
}

export const openLesson = (t, position, options) => visit(t, written("lesson", ...position.split(" ")), options);

export function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Starts an explorer for the length of a test, and gives its address. */
export const serve = async (t, ...args) => (await start(t, process.env.OPTIPLAY, ["explore", ...args, "--port", "0", "--no-open"])).url;

/** The same for a script that makes `game`, and a state of it. */
export async function servePython(t, rules, state) {
  const script = saved("rules.py", `import optiplay\n${rules}\ngame.explore(${state}, port=0, no_open=True)\n`);
  return (await start(t, process.env.PYTHON, [script])).url;
}

export async function start(t, program, args) {
  const server = spawn(program, args, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit").then(() => assert.fail("it did not start"))]);
  return { url: String(line).trim(), server };
}

/** Waits until an element's text matches, and gives the text. */
export async function says(page, selector, pattern) {
  const found = page.locator(selector).filter({ hasText: pattern });
  await found.first().waitFor({ timeout: 20_000 }).catch(async () => assert.match(await page.textContent(selector), pattern));
  return found.first().textContent();
}

export const status = (page, pattern) => says(page, "#status", pattern);
export const cell = (page, key) => page.locator(`#board [data-cell="${key}"]`);
export const move = (page, name) => page.locator("#moves button").filter({ has: page.getByText(name, { exact: true }) }).click();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const texts = (page, selector) => page.locator(selector).allTextContents();

export async function openTab(page, name) {
  await page.click(`#tab-${name}`);
  await page.waitForSelector(name === "play" ? "#board .picture" : `#${name} h2`);
}

export async function enter(page, position) {
  await page.fill("#position", position);
  await page.press("#position", "Enter");
}

/** Has the page's dice give these numbers, each from 0 up to 1, and then 0. */
export const loadDice = (page, numbers) => page.evaluate((left) => (Math.random = () => left.shift() ?? 0), numbers);

export const boxesOf = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
export const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

export async function assertAccessible(page, place) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), [], place);
}

/** Text is at least 12 px as it is seen, so in a zoomed graph too, and nothing sticks out. */
export async function assertLegible(page, place) {
  const smallest = await page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    let least = { size: Infinity };
    while (walker.nextNode()) {
      const { parentElement: parent, data: text } = walker.currentNode;
      if (!text.trim() || !parent.checkVisibility()) continue;
      const size = parseFloat(getComputedStyle(parent).fontSize) * parent.currentCSSZoom;
      if (size < least.size) least = { size, text };
    }
    return least;
  });
  assert.ok(smallest.size > 11.95, `${place}: ${JSON.stringify(smallest)}`);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${place} sticks out`);
}
