// Replays as links, from friends and from strangers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { Host } from "./host.js";
import { dacapo, inCheckout, scratch, verify } from "./native.js";
import { FOLDER, Visitor } from "./visitor.js";

const WON = readFileSync(inCheckout("tests/replays/pulse-won.replay"));

/** @param {string} path */
function rowsOf(path) {
  const lines = readFileSync(inCheckout(path), "utf8").trim().split("\n");
  return lines.filter((line) => !line.startsWith("#")).map((line) => line.split(/ +/));
}

test("every kept replay gets its verdict, outcome and score in the page", async (t) => {
  const visitor = await Visitor.of(t);
  const rows = rowsOf("tests/replays/verdicts.txt");
  assert.ok(rows.length >= 13);
  for (const [name, verdict, tick, , outcome, score] of rows) {
    await visitor.open(`?replay=/kept/${name}.replay&tick=${tick}`);
    await visitor.untilWords(
      new RegExp(`${tick} / ${tick}\\|Outcome\\|${outcome}\\|Score\\|${score}\\|${verdict}`),
    );
  }
});

test("a changed byte is found", async (t) => {
  const visitor = await Visitor.of(t);
  const body = Buffer.from(WON);
  body.writeUInt8(body.readUInt8(body.length - 4000) ^ 1, body.length - 4000);
  visitor.host.answers.set("/a.replay", { body });
  await visitor.open("?replay=/a.replay");
  await visitor.untilWords(/corrupt/);
});

test("the viewer takes over at the link's tick, and the branch verifies natively", async (t) => {
  const visitor = await Visitor.of(t);
  await visitor.open("?replay=/kept/tanks-won.replay&tick=900");
  await visitor.untilWords(/900 \/ 3509/);
  await visitor.press("t");
  await visitor.untilWords(/Your turn/);
  await visitor.press("Enter");
  await visitor.untilScreen("Play");
  await visitor.page.keyboard.press("KeyW", { delay: 500 });
  await visitor.press("Escape", "PageDown", "Enter", "ArrowDown", "Enter");
  await visitor.untilScreen("Watch");
  await visitor.press("Escape");
  await visitor.untilScreen("Launcher");
  await visitor.press("Tab", "Tab");
  const { verdict, ticks } = verify(await visitor.download());
  assert.ok(verdict === "verified" && ticks > 900 && ticks < 3509);
});

test("a shared link holds the whole run, and a forged one is refused", async (t) => {
  const visitor = await Visitor.of(t, { device: { permissions: ["clipboard-read", "clipboard-write"] } });
  await visitor.open();
  await visitor.play("pulse");
  await visitor.page.keyboard.press("KeyS", { delay: 400 });
  await visitor.untilScreen("Results");
  const replay = readFileSync(await visitor.download());
  await visitor.frame.getByRole("button", { name: "Share" }).click();
  assert.match(await visitor.dialog(), /The link is copied/);
  const link = new URL(await visitor.page.evaluate(() => navigator.clipboard.readText()));
  assert.ok(link.pathname === FOLDER && link.href.length < 400, link.href);

  const friend = await Visitor.of(t);
  await friend.open(link.hash);
  await friend.untilWords(/\|verified/);
  assert.ok(readFileSync(await friend.download()).equals(replay));

  const text = inflateSync(Buffer.from(link.hash.slice("#run=1.".length), "base64url")).toString();
  /** @type {[string, RegExp][]} */
  const forgeries = [
    [text.replace("down", "left"), /has diverged/],
    [text.replace(/\d+ +end/, "9999999 end"), /longer than the limit of 20/],
    [text.replace("pulse", "<b>"), /no game called `<b>`/],
    [text.replace(/ \w{16} /, " 0 "), /this build does not/],
    [text.replace("down", "dawn"), /the link's inputs:\d+:\d+/],
  ];
  for (const [forged, cause] of forgeries) {
    await friend.open(`#run=1.${deflateSync(forged).toString("base64url")}`);
    await friend.untilWords(cause);
  }
  await friend.open(link.hash.slice(0, -9));
  await friend.untilWords(/cut short/);
});

test("a run on a song of the player's own is not put in a link", async (t) => {
  const visitor = await Visitor.of(t);
  const recorded = dacapo([
    "run",
    "pulse",
    inCheckout("media/tests/files/notes.ogg"),
    "--record",
    "own.replay",
  ]);
  assert.equal(recorded.status, 0);
  await visitor.open();
  await visitor.drop(join(scratch, "own.replay"));
  await visitor.untilWords(/\|verified/);
  await visitor.press("Control+c");
  assert.match(await visitor.dialog(), /only a run on a built-in song or level[\s\S]*\?replay=/);
});

test("another site is asked only after the viewer has agreed, and is told nothing of them", async (t) => {
  const visitor = await Visitor.of(t);
  const other = await Host.start();
  other.answers.set("/a.replay", { body: WON, headers: { "Access-Control-Allow-Origin": "*" } });
  await visitor.page.context().addCookies([{ name: "who", value: "me", url: other.origin }]);
  const link = `?replay=${other.origin}/a.replay`;
  await visitor.open(link);
  assert.ok((await visitor.dialog()).includes(other.origin));
  await visitor.press("Enter");
  await visitor.wait(500);

  visitor.host.answers.set("/moved.replay", {
    status: 302,
    headers: { Location: `${other.origin}/a.replay` },
  });
  await visitor.open("?replay=/moved.replay");
  assert.match(await visitor.dialog(), /cannot be fetched/);
  assert.equal(other.requests.length, 0);

  visitor.allowed.push(other.origin);
  await visitor.open(link);
  await visitor.frame.getByRole("button", { name: "Fetch it" }).click();
  await visitor.untilWords(/\|verified/);
  assert.deepEqual(
    other.requests.map(({ headers }) => [headers.cookie, headers.referer]),
    [[undefined, undefined]],
  );
});

test("a bad link is named, and its text stays text", async (t) => {
  const visitor = await Visitor.of(t);
  visitor.host.answers.set("/huge.replay", { body: "a", headers: { "Content-Length": "300000000" } });
  const markup = "<img src=x onerror=alert(1)>";
  /** @type {[string, string][]} */
  const cases = [
    ["?replay=/none.replay", "has answered 404"],
    ["?replay=/huge.replay", "limit of 256 MiB"],
    ["?replay=/kept/fountain.replay&tick=-1", "not a whole number"],
    [`?replay=${encodeURIComponent(`javascript:${markup}`)}`, `https address: javascript:${markup}`],
  ];
  for (const [link, cause] of cases) {
    await visitor.open(link);
    const said = await visitor.dialog();
    assert.ok(said.includes(cause), said);
    assert.equal(await visitor.frame.locator("img").count(), 0);
  }
  await visitor.open("?replay=/kept/verdicts.txt");
  await visitor.untilWords(/not a .*replay/);
});
