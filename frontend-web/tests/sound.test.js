// The page's sound, as a sound server gets it from the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { dacapo, scratch } from "./native.js";
import { Visitor } from "./visitor.js";

/** Loudness is compared in windows of 50 ms. */
const WINDOW = 2400;

/**
 * The loudness of the left channel, in each window from its first lasting sound on.
 * @param {Buffer} stereo has 16-bit samples.
 */
function loudness(stereo) {
  const left = Array.from(
    { length: Math.floor(stereo.length / 4) },
    (_, at) => stereo.readInt16LE(4 * at) / 32_768,
  );
  // A beep of the count-in is over after a third of a second.
  const goesOn = (/** @type {number} */ at) =>
    left.slice(at + 16_000, at + 20_800).some((it) => Math.abs(it) > 0.005);
  const first = left.findIndex((sample, at) => Math.abs(sample) > 0.02 && goesOn(at));
  const windows = first < 0 ? 0 : Math.floor((left.length - first) / WINDOW);
  return Array.from({ length: windows }, (_, at) => {
    const samples = left.slice(first + at * WINDOW, first + (at + 1) * WINDOW);
    return Math.hypot(...samples) / Math.sqrt(WINDOW);
  });
}

test("it is silent until a gesture, and then plays what the replay's export has", async (t) => {
  const socket = join(scratch, "pulse.sock");
  const env = { ...process.env, HOME: scratch, XDG_RUNTIME_DIR: scratch, PULSE_SERVER: `unix:${socket}` };
  const modules = [
    "module-null-sink sink_name=cap rate=48000 channels=2 norewinds=1",
    `module-native-protocol-unix socket=${socket} auth-anonymous=1`,
  ].flatMap((module) => ["-L", module]);
  const flags = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"];
  const server = spawn("pulseaudio", [...flags, ...modules], { env, stdio: "ignore" });
  t.after(() => server.kill());
  for (let tries = 0; !existsSync(socket) && tries < 200; tries++) {
    await setTimeout(50);
  }
  const format = ["--raw", "--format=s16le", "--channels=2", "--rate=48000"];
  const recorder = spawn("parec", ["-d", "cap.monitor", "--latency-msec=20", ...format], { env });
  t.after(() => recorder.kill());
  /** @type {Buffer[]} */
  const heard = [];
  recorder.stdout.on("data", (bytes) => heard.push(bytes));

  const visitor = await Visitor.of(t, { browser: { env, ignoreDefaultArgs: ["--mute-audio"] } });
  // The tests' own questions to the page count as gestures, so none is asked yet.
  await visitor.page.goto(`${visitor.host.origin}/someone/games/`);
  await setTimeout(6000);
  assert.ok(heard.length > 0);
  assert.deepEqual(loudness(Buffer.concat(heard)), []);

  await visitor.play("pulse");
  // The launcher's sounds have died away by now, and the song begins after three seconds.
  await visitor.wait(1500);
  const bytesBefore = Buffer.concat(heard).length & ~3;
  await visitor.untilScreen("Results");
  const played = loudness(Buffer.concat(heard).subarray(bytesBefore));
  assert.equal(dacapo(["export", await visitor.download(), "-o", "a.wav", "--from", "90"]).status, 0);
  const meant = loudness(readFileSync(join(scratch, "a.wav")).subarray(44)).slice(0, 60);
  const alike = meant.filter((level, at) => Math.abs((played[at] ?? 0) / level - 1) < 0.3);
  t.diagnostic(`${alike.length} of ${meant.length} windows are alike`);
  assert.ok(alike.length >= 40, `${played}\n${meant}`);
});
