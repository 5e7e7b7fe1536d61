// Games that are not ours: a new one, as it is made, and one that panics.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dacapo, gzippedBytes, setting, verify } from "../native.js";
import { Visitor } from "../visitor.js";

test("a new game downloads in 1.5 MB, waits behind its title, plays, and comes back to it", async (t) => {
  const site = setting("DACAPO_TEST_NEW_SITE");
  t.diagnostic(`${gzippedBytes(site)} bytes`);
  assert.ok(gzippedBytes(site) <= 1_500_000);

  const visitor = await Visitor.of(t, { site });
  await visitor.open();
  await visitor.untilScreen("Title");
  assert.doesNotMatch(
    `${await visitor.page.title()} ${await visitor.page.innerText("body")} ${await visitor.words()}`,
    /dacapo/i,
  );
  for (const _ of ["first", "again"]) {
    await visitor.page.mouse.click(400, 300);
    await visitor.untilScreen("Play");
    await visitor.page.keyboard.press("ArrowRight", { delay: 1200 });
    const replay = await visitor.download();
    const program = setting("DACAPO_TEST_NEW_NATIVE");
    assert.equal(verify(replay, program).verdict, "truncated");
    assert.match(dacapo(["inputs", replay], program).stdout, / right\b/);
    await visitor.press("PageDown", "Enter", "ArrowDown", "Enter");
    await visitor.untilScreen("Title");
  }
});

test("a panic is shown, and leaves a replay that reproduces it", async (t) => {
  const visitor = await Visitor.of(t, { site: setting("DACAPO_TEST_PLANTED_SITE") });
  await visitor.open();
  await visitor.press("ArrowRight", "ArrowRight", "ArrowRight");
  await visitor.untilWords(/combo/);
  await visitor.press("Enter");
  await visitor.untilScreen("Play");
  await visitor.press("KeyE", "KeyV", "Space");
  assert.match(
    await visitor.dialog(),
    /The game has stopped[\s\S]*lib\.rs:\d+[\s\S]*the combo has no move yet/,
  );
  const said = dacapo(
    ["verify", await visitor.download("Download the replay")],
    setting("DACAPO_TEST_PLANTED_NATIVE"),
  );
  assert.match(said.stdout, /crashed[\s\S]*the combo has no move yet/);
  assert.deepEqual(visitor.errors.splice(0), ["unreachable"]);

  await Promise.all([
    visitor.page.waitForEvent("load"),
    visitor.frame.getByRole("button", { name: "Start again" }).click(),
  ]);
  await visitor.untilScreen("Launcher");
  await visitor.press("Tab", "Enter");
  await visitor.untilWords(/holds up to its/);
});
