// The player's own songs and levels.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { dacapo, inCheckout, scratch, verify } from "./native.js";
import { Visitor } from "./visitor.js";

test("a song that is picked is listened to behind a bar, played, and kept for the next visit", async (t) => {
  const song = join(scratch, "my song.wav");
  assert.equal(dacapo(["run", "pulse", "--bot", "--record", "long.replay"]).status, 0);
  assert.equal(dacapo(["export", "long.replay", "-o", song]).status, 0);
  const visitor = await Visitor.of(t);
  await visitor.open();
  await visitor.press("Tab");
  const opening = visitor.page.waitForEvent("filechooser");
  await visitor.page.keyboard.type("own pulse");
  await visitor.untilWords(/pick a file/);
  await visitor.press("Enter");
  const chooser = await opening;
  const devtools = await visitor.page.context().newCDPSession(visitor.page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await chooser.setFiles(song);
  // Only a page that goes on drawing can show a share that is neither none nor all.
  await visitor.untilWords(/my song\.wav\|.*\|[1-9]\d?%/);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await visitor.untilScreen("Play");
  await visitor.leaveForReplays();

  await visitor.open();
  await visitor.press("Tab");
  await visitor.page.keyboard.type("my so");
  await visitor.untilWords(/\|my song\|/);
  await visitor.press("Tab");
  assert.equal(verify(await visitor.download()).verdict, "verified");
});

test("a folder with a level and its image is dropped on a game that is under way", async (t) => {
  const folder = join(scratch, "my level");
  mkdirSync(join(folder, "art"), { recursive: true });
  copyFileSync(inCheckout("games/orbit/assets/planets/meadow.png"), join(folder, "art/ball.png"));
  const level = readFileSync(inCheckout("tests/released/doorstep.level"), "utf8");
  writeFileSync(
    join(folder, "a.level"),
    level.replace(/planets\/moon.png +0 +0 +1000 +1000/, "art/ball.png 0 0 600 600"),
  );
  const visitor = await Visitor.of(t);
  /** @type {string[]} */
  const warnings = [];
  visitor.page.on("console", (line) => warnings.push(line.text()));
  await visitor.open();
  await visitor.play("fountain");
  await visitor.drop(folder);
  await visitor.untilWords(/enter a portal/);
  await visitor.wait(500);
  await visitor.press("Enter");
  await visitor.untilScreen("Results");
  const { verdict, outcome } = verify(await visitor.download());
  assert.deepEqual([verdict, outcome], ["verified", "won"]);
  assert.deepEqual(
    warnings.filter((line) => line.includes("ball.png")),
    [],
  );
});

test("a bad file gets the message that the command line gives", async (t) => {
  const visitor = await Visitor.of(t);
  await visitor.open();
  const cutSong = readFileSync(inCheckout("games/pulse/songs/afterglow.mid")).subarray(0, 12);
  /** @type {[string, string | Buffer, string[]][]} */
  const files = [
    ["<i>bad.level", "PLANET planets/moon.png 0 0 wide\n", ["run", "orbit"]],
    ["bad.mp3", "no song at all", ["run", "pulse"]],
    ["cut.mid", cutSong, ["run", "pulse"]],
    ["bad.replay", "no replay at all", ["state"]],
  ];
  /** @param {string} text */
  const letters = (text) => text.replace(/[\s|]/g, "");
  for (const [name, bytes, command] of files) {
    writeFileSync(join(scratch, name), bytes);
    const message = dacapo([...command, name]).stderr.replace("error: ", "");
    await visitor.drop(join(scratch, name));
    const { input: shown } = await visitor.untilWords(/That did not work/);
    assert.ok(message.includes(name) && letters(shown).includes(letters(message)), `${shown}\n${message}`);
    await visitor.press("Escape");
    await visitor.untilWords(/^(?!.*That did not work)/);
  }
});
