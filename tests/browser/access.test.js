// Every game of the catalogue, in every part of the page: legible, within the screen, and accessible.
// With SCREENSHOTS set to a folder, each is also saved there as a picture.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, PROJECTOR, folder, openTab, press, says, serve, visit } from "./browser.js";

const TABS = ["play", "why", "table", "graph", "exercises"];
const graph = join(folder, "graph.txt");
writeFileSync(graph, "start -> left\nstart -> right\nright -> left\nleft -> end\n");
const listed = execFileSync(process.env.OPTIPLAY, ["games", "--json"], { encoding: "utf8" });
const games = listed.trim().split("\n").map((line) => JSON.parse(line).name);

/** Runs in the page. The size is that on the screen, so a zoomed graph counts as it is seen. */
function smallestText() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let smallest = { size: Infinity };
  while (walker.nextNode()) {
    const { parentElement: parent, data: text } = walker.currentNode;
    if (!text.trim() || !parent.checkVisibility()) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize) * parent.currentCSSZoom;
    if (size < smallest.size) smallest = { size, text };
  }
  return smallest;
}

async function choose(page, game) {
  await openTab(page, "play");
  await page.selectOption("#game", game);
  await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).get("game")?.split(":")[0] === game);
  await says(page, "#verdict", /best play/);
}

for (const [size, viewport] of Object.entries({ phone: PHONE, projector: PROJECTOR })) {
  test(`on a ${size} every game is drawn, text is at least 12 px, and nothing sticks out`, async (t) => {
    const page = await visit(t, await serve(t, `graph:${graph}`, "start"), { viewport });
    await page.check("#show-values");
    for (const game of games) {
      await choose(page, game);
      assert.equal(await page.locator("#board .picture > div").count() > 0, true, `${game} has a picture`);
      for (const tab of TABS) {
        await openTab(page, tab);
        if (tab === "table") await press(page, "Fill all");
        const smallest = await page.evaluate(smallestText);
        assert.ok(smallest.size >= 12, `${game}, ${tab}: ${JSON.stringify(smallest)}`);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${game}, ${tab} sticks out`);
        if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${game}-${tab}-${size}.png`) });
      }
    }
  });
}

for (const [colorScheme, viewport] of Object.entries({ light: PROJECTOR, dark: PHONE })) {
  test(`axe finds nothing in ${colorScheme} mode, for any kind of picture`, async (t) => {
    const page = await visit(t, await serve(t, `graph:${graph}`, "start"), { colorScheme, viewport, reducedMotion: "reduce" });
    await page.evaluate(axe.source);
    await page.check("#show-values");
    for (const game of ["stone-game", "wythoff", "tic-tac-toe", "kalah", "piglet", "graph"]) {
      await choose(page, game);
      await page.check("[value=both]");
      await page.locator("#moves button").first().click();
      await says(page, "#status", /plays.*to move/);
      for (const tab of TABS) {
        await openTab(page, tab);
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), [], `${game}, ${tab}`);
      }
    }
  });
}
