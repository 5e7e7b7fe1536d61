// Times each game's frame natively and in Chromium, in turns, and prints the ratio of the medians.
// Its arguments are the native program and its site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Host } from "../../frontend-web/tests/host.js";
import { launch } from "../../frontend-web/tests/visitor.js";

const ROUNDS = 7;

const [program = "", site = ""] = process.argv.slice(2);
const host = await Host.start();
host.serveFolder("/", site);
host.answers.set("/index.html", { body: "<title>Frames</title>" });
const browser = await launch();

async function inChromium() {
  const page = await browser.newPage();
  /** @type {string[]} */
  const lines = [];
  page.on("console", (line) => line.type() === "log" && lines.push(line.text()));
  await page.goto(host.origin);
  await page.evaluate(
    "import('./game.js').then((glue) => glue.default({ module_or_path: 'game_bg.wasm' })).then(() => 0)",
  );
  await page.close();
  return lines;
}

/** @type {Map<string, { native: number[], chromium: number[], hash: string }>} */
const games = new Map();
for (let round = 0; round < ROUNDS; round++) {
  const native = execFileSync(program, { encoding: "utf8" }).trim().split("\n");
  for (const [side, lines] of /** @type {const} */ ([
    ["native", native],
    ["chromium", await inChromium()],
  ])) {
    for (const [name = "", ms, hash = ""] of lines.map((line) => line.split(" "))) {
      const game = games.get(name) ?? { native: [], chromium: [], hash };
      assert.equal(hash, game.hash, `the two have painted ${name} differently`);
      game[side].push(Number(ms));
      games.set(name, game);
    }
  }
}
await browser.close();

/** @param {number[]} times */
const median = (times) => times.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
for (const [name, { native, chromium }] of games) {
  const [ours, theirs] = [median(native), median(chromium)];
  console.log(
    `${name.padEnd(10)}${ours.toFixed(2)} ms native, ${theirs.toFixed(2)} ms in Chromium: ${(theirs / ours).toFixed(2)}x`,
  );
}
