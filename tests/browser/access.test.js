// Every game of the catalogue, in every part of the page: legible, within the screen, and accessible.
// With SCREENSHOTS set to a folder, each is also saved there as a picture.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, PROJECTOR, assertAccessible, assertLegible, folder, openTab, press, says, serve, visit } from "./browser.js";

const graph = join(folder, "graph.txt");
writeFileSync(graph, "start -> left\nstart -> right\nright -> left\nleft -> end\n");
const listed = execFileSync(process.env.OPTIPLAY, ["games", "--json"], { encoding: "utf8" });
const games = listed.trim().split("\n").map((line) => JSON.parse(line).name);

const tabsOf = (page) => page.locator("#tabs button:visible").evaluateAll((tabs) => tabs.map((tab) => tab.id.replace("tab-", "")));

async function choose(page, game) {
  await openTab(page, "play");
  await page.fill("#position", "");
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
      for (const tab of await tabsOf(page)) {
        await openTab(page, tab);
        if (tab === "table") await press(page, "Fill all");
        await assertLegible(page, `${game}, ${tab}`);
        if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${game}-${tab}-${size}.png`) });
      }
    }
  });
}

for (const [colorScheme, viewport] of Object.entries({ light: PROJECTOR, dark: PHONE })) {
  test(`axe finds nothing in ${colorScheme} mode, for any kind of picture`, async (t) => {
    const page = await visit(t, await serve(t, `graph:${graph}`, "start"), { colorScheme, viewport, reducedMotion: "reduce" });
    await page.check("#show-values");
    for (const game of ["stone-game", "wythoff", "tic-tac-toe", "kalah", "piglet", "domineering", "graph"]) {
      await choose(page, game);
      await page.check("[value=both]");
      await page.locator("#moves button").first().click();
      await says(page, "#status", /(plays|moves).*to move/);
      for (const tab of await tabsOf(page)) {
        await openTab(page, tab);
        await assertAccessible(page, `${game}, ${tab}`);
      }
    }
  });
}
