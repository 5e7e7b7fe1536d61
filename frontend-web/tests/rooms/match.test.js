// Whole matches by room code, behind the NATs of `.ci/nats`, between the program and a page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Host } from "../host.js";
import { scratch, setting, verify } from "../native.js";
import { launch, Visitor } from "../visitor.js";

/** @import { TestContext } from "node:test" */

const INTERNET = "198.51.100.1";
const SERVER = `http://${INTERNET}:8080`;
const CODE = /\b[A-Z0-9]{3}-[A-Z0-9]{3}\b/;
const OPTIONS = { timeout: 300_000 };

// WebRTC reaches for every interface.
assert.equal(readlinkSync("/proc/self/ns/net"), setting("DACAPO_NATS"), "this runs only in .ci/nats");

/** @type {(() => void)[]} */
const stops = [];
after(() => {
  for (const stop of stops) {
    stop();
  }
});

/**
 * Starts the program in a home, or with none on the internet.
 * @param {string | undefined} home
 * @param {string} line
 */
function start(home, line) {
  const words = [setting("DACAPO_TEST_WITH_ROOMS"), ...line.split(" ")];
  const [program = "", ...rest] = home === undefined ? words : ["ip", "netns", "exec", home, ...words];
  const env = { ...process.env, DACAPO_HOME: join(scratch, home ?? "server") };
  const child = spawn(program, rest, { cwd: scratch, env });
  stops.push(() => child.kill("SIGKILL"));
  let said = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (bytes) => {
      said += bytes;
    });
  }
  const ended = once(child, "close");
  return {
    child,
    /** @param {RegExp} pattern */
    async says(pattern) {
      while (!pattern.test(said)) {
        assert.equal(child.exitCode, null, said);
        await sleep(50);
      }
      return pattern.exec(said)?.[0] ?? "";
    },
    succeeds: async () => assert.deepEqual(await ended, [0, null], said),
  };
}

/**
 * @param {TestContext} t
 * @param {string} home
 */
async function visitorIn(t, home) {
  const executablePath = join(scratch, `chromium-${home}`);
  const script = `#!/bin/sh\nexec ip netns exec ${home} "$DACAPO_TEST_CHROMIUM" "$@"\n`;
  writeFileSync(executablePath, script, { mode: 0o755 });
  const browser = await launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1000, height: 680 } });
  return new Visitor(await context.newPage(), await Host.start());
}

/** @param {string[]} paths */
function assertOneReplay(...paths) {
  const [first, ...others] = paths.map((path) => readFileSync(join(scratch, path)));
  assert.ok(others.every((other) => first?.equals(other)));
  assert.equal(verify(paths[0] ?? "").verdict, "verified");
}

/**
 * Waits until a match has been recorded for a while longer.
 * @param {string} replay
 */
async function untilItGrows(replay) {
  const length = () => statSync(join(scratch, replay), { throwIfNoEntry: false })?.size ?? 0;
  for (let growths = 0, last = length(); growths < 3; await sleep(20)) {
    growths += Number(length() > last);
    last = length();
  }
}

before(async () => {
  const ice = `--stun stun:${INTERNET}:3478 --turn turn:${INTERNET}:3478`;
  const files = `--turn-secret-file ${setting("DACAPO_NATS_SECRET_FILE")} --site ${setting("DACAPO_TEST_SITE")}`;
  await start(undefined, `serve --listen ${INTERNET}:8080 ${ice} ${files}`).says(/serving rooms/);
});

test("a page hosts a room, and finishes a match with the program", OPTIONS, async (t) => {
  const visitor = await visitorIn(t, "home1");
  await visitor.page.goto(SERVER);
  await visitor.untilScreen("Launcher");
  await visitor.press("Shift+Tab", "Shift+Tab", "ArrowDown", "Enter");
  const [code] = await visitor.untilWords(CODE);
  await visitor.press("Enter");
  const guest = start("home2", `run pulse --server ${SERVER} --room ${code} --record guest.replay`);
  await visitor.untilScreen("Play");
  await visitor.page.keyboard.press("KeyD", { delay: 300 });
  await guest.succeeds();
  await visitor.untilScreen("Results");
  assertOneReplay("guest.replay", (await visitor.download()).slice(scratch.length));
});

test("a page follows a link through TURN, is reloaded, and returns to its seat", OPTIONS, async (t) => {
  const host = start(
    "strict1",
    `run tanks --bot --ticks 1200 --server ${SERVER} --host-room --wait 90 --record host.replay`,
  );
  const link = await host.says(/http\S+room=\S+/);
  const visitor = await visitorIn(t, "strict2");
  const follow = async () => {
    await visitor.page.goto(link);
    assert.match(await visitor.dialog(), /can see your IP address/);
    await visitor.frame.getByRole("button", { name: "Play" }).click();
  };
  await follow();
  await visitor.untilWords(/Ready to play/);
  await visitor.press("Enter");
  await visitor.untilScreen("Play");
  await visitor.wait(4000);
  await follow();
  await visitor.untilScreen("Play");

  // A headless browser never hides a tab. So the page is told that it has, and gets no frames for a while.
  await visitor.page.evaluate(() => {
    const requestFrame = requestAnimationFrame;
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    Object.assign(window, {
      requestAnimationFrame: (/** @type {FrameRequestCallback} */ frame) =>
        addEventListener("show", () => {
          Object.assign(window, { requestAnimationFrame: requestFrame });
          requestFrame(frame);
        }),
    });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await host.succeeds();
  await visitor.page.evaluate(() => dispatchEvent(new Event("show")));
  await visitor.untilScreen("Results");
  assertOneReplay("host.replay", (await visitor.download()).slice(scratch.length));
});

test("a room's match outlasts an outage of forty seconds and a killed player", OPTIONS, async () => {
  writeFileSync(join(scratch, "calm.chart"), "midi afterglow.mid\nbpm 60\nend 7000\n0 well pull=0");
  const host = start(
    "home1",
    `run pulse calm.chart --random --ticks 20000 --server ${SERVER} --host-room --record a.replay`,
  );
  const joining = `run pulse --server ${SERVER} --room ${await host.says(CODE)} --force`;
  const guest = start("home2", `${joining} --random --record b.replay`);
  await untilItGrows("b.replay");
  execFileSync("ip", ["link", "set", "home2", "down"]);
  await sleep(40_000);
  execFileSync("ip", ["link", "set", "home2", "up"]);
  await untilItGrows("b.replay");
  guest.child.kill("SIGKILL");
  const spectator = start("home3", `${joining} --spectate --record c.replay`);
  await sleep(5000);
  const reborn = start("home2", `${joining} --random --record b.replay`);
  await Promise.all([host, reborn, spectator].map((it) => it.succeeds()));
  assertOneReplay("a.replay", "b.replay", "c.replay");
  await assert.rejects(host.says(/has gone/));
});
