// A phone, with no keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dacapo, verify } from "./native.js";
import { Visitor } from "./visitor.js";

const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

test("pulse is played to its end with two thumbs", async (t) => {
  const visitor = await Visitor.of(t, { device: PHONE });
  await visitor.open();
  await visitor.untilWords(/Best score|No best score/);
  await visitor.page.touchscreen.tap(195, 220);
  await visitor.untilScreen("Play");

  /** @param {string} label */
  const middleOf = async (label) => {
    const box = await visitor.frame.getByLabel(label, { exact: true }).boundingBox();
    assert.ok(box !== null);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const stick = await middleOf("move");
  const dash = await middleOf("dash");
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  const downRight = { id: 0, x: stick.x + 40, y: stick.y + 40 };
  /** @type {["touchStart" | "touchMove" | "touchEnd", { id: number, x: number, y: number }[]][]} */
  const moves = [
    ["touchStart", [{ id: 0, ...stick }]],
    ["touchMove", [downRight]],
    ["touchStart", [downRight, { id: 1, ...dash }]],
    ["touchEnd", []],
  ];
  for (const [type, touchPoints] of moves) {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await visitor.wait(300);
  }
  await visitor.untilScreen("Results");
  assert.ok(await visitor.frame.locator("#touch").isHidden());

  const replay = await visitor.download();
  assert.equal(verify(replay).verdict, "verified");
  const rows = dacapo(["inputs", replay]).stdout.split("\n");
  const held = rows.flatMap((row) => /^\d+ +1 +(.*?) ?pointer=/.exec(row)?.[1] ?? []);
  assert.deepEqual(
    held.filter((it, at) => it !== held[at - 1]),
    ["", "down right", "down right a", ""],
  );
});
