// Each game, with each kind of input, and wherever the page is put.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Host } from "./host.js";
import { dacapo, gzippedBytes, setting, verify } from "./native.js";
import { FOLDER, GAMES, Visitor } from "./visitor.js";

test("all the games download in less than 5 MB", (t) => {
  const bytes = gzippedBytes(setting("DACAPO_TEST_SITE"));
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 5_000_000);
});

test("each game is played by keys and the mouse, and its replay verifies natively", async (t) => {
  const visitor = await Visitor.of(t);
  const seeds = new Set();
  for (const game of GAMES) {
    await visitor.open();
    await visitor.play(game);
    await visitor.press("Space");
    await visitor.page.keyboard.press("KeyD", { delay: 600 });
    await visitor.page.mouse.click(474, 340, { delay: 400 });
    await visitor.wait(800);
    await visitor.leaveForReplays();
    const replay = await visitor.download();

    const report = verify(replay);
    assert.deepEqual([report.game, report.verdict], [game, "verified"]);
    assert.ok(report.ticks > 60);
    const log = dacapo(["inputs", replay]).stdout;
    assert.match(log, / a\b[\s\S]* right\b[\s\S]* click pointer=\d+,\d+/);
    seeds.add(/seed=(\d+)/.exec(log)?.[1]);
  }
  assert.equal(seeds.size, GAMES.length);
});

test("a key is known by its place, on any layout", async (t) => {
  const visitor = await Visitor.of(t);
  await visitor.open();
  await visitor.play("fountain");
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  for (const type of /** @type {const} */ (["keyDown", "keyUp"])) {
    await devtools.send("Input.dispatchKeyEvent", { type, code: "KeyA", key: "ф" });
    await visitor.wait(100);
  }
  await visitor.leaveForReplays();
  assert.match(dacapo(["inputs", await visitor.download()]).stdout, / left\b/);
});

test("a gamepad starts a game, steers, is shaken, and pauses the game when it goes", async (t) => {
  const visitor = await Visitor.of(t);
  const pad = { index: 1, connected: true, axes: [0, 0, 0, 0], buttons: [{ value: 0 }] };
  let shakes = 0;
  await visitor.page.exposeFunction("shake", async () => void shakes++);
  // Chromium cannot be sent a gamepad's events, so this stands in for its API.
  const plug = () =>
    visitor.page.evaluate((pad) => {
      const vibrationActuator = { playEffect: Reflect.get(window, "shake") };
      Object.assign(navigator, { getGamepads: () => [null, { ...pad, vibrationActuator }] });
    }, pad);
  const pressA = async () => {
    for (const value of [1, 0]) {
      pad.buttons = [{ value }];
      await plug();
      await visitor.wait(300);
    }
  };
  await visitor.open();
  await pressA();
  await visitor.untilWords(/Stick\|move/);
  pad.axes = [1, 0, 0, 0];
  await pressA();
  await visitor.wait(600);
  pad.connected = false;
  await plug();
  await visitor.untilWords(/Pad unplugged/);
  assert.match(dacapo(["inputs", await visitor.download()]).stdout, / a stick=127,0/);
  assert.ok(shakes > 0);
});

test("a hidden tab pauses the game", async (t) => {
  const visitor = await Visitor.of(t);
  await visitor.open();
  await visitor.play("fountain");
  // A headless browser never hides a tab, so the page is only told that it has.
  await visitor.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await visitor.untilScreen("Pause");
});

test("the canvas follows the page's size and pixel ratio, and fills the screen", async (t) => {
  const visitor = await Visitor.of(t, { device: { deviceScaleFactor: 2 } });
  await visitor.open();
  // The settings are so quick to paint that the resolution is not lowered.
  await visitor.press("Shift+Tab");
  await visitor.page.setViewportSize({ width: 253, height: 140 });
  await visitor.frame.waitForSelector('canvas[width="400"][height="280"]');
  await visitor.press("Alt+Enter");
  await visitor.frame.waitForSelector(":fullscreen canvas");
});

test("a slow machine gets fewer pixels, and its run still verifies", async (t) => {
  const visitor = await Visitor.of(t);
  await visitor.open();
  await visitor.play("fountain");
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 8 });
  await visitor.page.waitForFunction(() => (document.querySelector("canvas")?.width ?? 0) < 700);
  await visitor.leaveForReplays();
  assert.equal(verify(await visitor.download()).verdict, "verified");
});

test("it plays in a frame of another site, as on itch.io", async (t) => {
  const visitor = await Visitor.of(t);
  const outer = await Host.start();
  const frame = `<iframe src="${visitor.host.origin}${FOLDER}index.html" width="900" height="600"></iframe>`;
  outer.answers.set("/index.html", { body: frame });
  visitor.allowed.push(outer.origin);
  await visitor.page.goto(outer.origin);
  visitor.frame = visitor.page.frames()[1] ?? assert.fail("there is no frame");
  await visitor.untilScreen("Launcher");
  await visitor.page.mouse.click(600, 250);
  await visitor.untilScreen("Play");
  await visitor.page.keyboard.press("KeyS", { delay: 300 });
  await visitor.leaveForReplays();
  assert.match(dacapo(["inputs", await visitor.download()]).stdout, / down\b/);
});
