// What the browser keeps, and what happens when it will not.

import assert from "node:assert/strict";
import { test } from "node:test";
import { verify } from "./native.js";
import { FOLDER, Visitor } from "./visitor.js";

test("a best score and a setting outlast a reload, and reach another tab", async (t) => {
  const visitor = await Visitor.of(t);
  const other = new Visitor(await visitor.page.context().newPage(), visitor.host);
  await other.open();
  await other.press("Shift+Tab");
  await visitor.open();
  await visitor.untilWords(/No best score yet/);
  await visitor.press("Shift+Tab", "ArrowLeft", "Tab");
  await visitor.play("pulse");
  // Each second scores, and a run that is left counts too.
  await visitor.untilWords(/\|1:19\b/);
  await visitor.leaveForReplays();
  const { score } = verify(await visitor.download());
  const best = new RegExp(`Best score ${score}\\|`);
  await other.press("Tab");
  await other.untilWords(best);

  await visitor.page.reload();
  await visitor.untilWords(best);
  await visitor.press("Shift+Tab");
  await visitor.untilWords(/\|9[05]%\|Volume/);
});

test("a setting that a released page has stored still holds", async (t) => {
  const visitor = await Visitor.of(t);
  await visitor.page.goto(`${visitor.host.origin}${FOLDER}style.css`);
  // Players' browsers have these names and this layout, so they are never changed here.
  await visitor.page.evaluate(() => {
    const request = indexedDB.open("dacapo/dacapo", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("pieces", { keyPath: ["path", "index"] });
      for (const [index, text] of ["version = 1\nvol", "ume = 35\n"].entries()) {
        const bytes = new TextEncoder().encode(text);
        store.put({ path: ".profile/settings.toml", index, bytes, changedAt: 1 });
      }
    };
    return new Promise((resolve) => {
      request.onsuccess = () => resolve(request.result.close());
    });
  });
  await visitor.open();
  await visitor.untilScreen("Launcher");
  await visitor.press("Shift+Tab");
  await visitor.untilWords(/\|35%\|Volume/);
});

test("a tab that is closed in mid-run leaves a replay, less its last second at most", async (t) => {
  const visitor = await Visitor.of(t);
  await visitor.open();
  await visitor.play("pulse");
  // The song lasts 1:21, and its clock counts down from tick 180.
  await visitor.untilWords(/\|1:19\b/);
  await visitor.closeTab();
  await visitor.open();
  await visitor.press("Tab", "Tab");
  const { verdict, ticks } = verify(await visitor.download());
  t.diagnostic(`${ticks} ticks`);
  assert.equal(verdict, "truncated");
  assert.ok(ticks >= 240);
});

/**
 * Plays two runs, of which the first brings the notice, and the second none.
 * @param {Visitor} visitor
 * @param {RegExp} cause
 */
async function saysSoOnceAndPlaysOn(visitor, cause) {
  await visitor.play("pulse");
  await visitor.frame.getByRole("status").filter({ hasText: cause }).waitFor();
  await visitor.untilScreen("Results");
  assert.equal(verify(await visitor.download()).verdict, "verified");
  await visitor.frame.waitForSelector("#notice:empty", { state: "attached" });
  await visitor.press("Enter");
  await visitor.untilScreen("Play");
  await visitor.wait(1200);
  assert.equal(await visitor.frame.textContent("#notice"), "");
}

test("storage that is full is told of once", async (t) => {
  const visitor = await Visitor.of(t);
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: visitor.host.origin, quotaSize: 15_000 });
  await visitor.open();
  await saysSoOnceAndPlaysOn(visitor, /storage is full/);
});

test("storage that is refused is told of once", async (t) => {
  const visitor = await Visitor.of(t);
  // A sandbox has no origin, and so no storage. To it, even the page's own files are another site's.
  for (const answer of visitor.host.answers.values()) {
    answer.headers = { "Access-Control-Allow-Origin": "*" };
  }
  const frame = `<iframe sandbox="allow-scripts allow-downloads" src="${FOLDER}" width="900" height="600"></iframe>`;
  visitor.host.answers.set("/index.html", { body: frame });
  await visitor.page.goto(visitor.host.origin);
  visitor.frame = visitor.page.frames()[1] ?? assert.fail("there is no frame");
  await visitor.untilScreen("Launcher");
  await visitor.page.mouse.click(60, 30);
  await saysSoOnceAndPlaysOn(visitor, /refuses to store/);
});
