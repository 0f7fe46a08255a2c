// What the tests share. OPTIPLAY names the program and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { width: 375, height: 667 };
export const PROJECTOR = { width: 1920, height: 1080 };

export const folder = mkdtempSync(join(tmpdir(), "optiplay-"));
export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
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

export function openLesson(t, position, options) {
  const path = join(folder, "lesson.html");
  execFileSync(process.env.OPTIPLAY, ["lesson", ...position.split(" "), "-o", path], { stdio: "pipe" });
  return visit(t, pathToFileURL(path).href, options);
}

/** Starts an explorer for the length of a test, and gives its address. */
export async function serve(t, ...args) {
  const server = spawn(process.env.OPTIPLAY, ["explore", ...args, "--port", "0", "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit").then(() => assert.fail("it did not start"))]);
  return String(line).trim();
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
