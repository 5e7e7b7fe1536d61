// `cargo dacapo web --serve`, as the README has it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { inCheckout, scratch, setting } from "./native.js";
import { Visitor } from "./visitor.js";

test("the tool shows its site on loopback", async (t) => {
  const words = ["dacapo", "web", "--serve", "--port", "0", "--out", join(scratch, "site")];
  const tool = spawn(setting("DACAPO_TEST_TOOL"), words, {
    cwd: inCheckout(""),
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => tool.kill());
  let origin;
  for await (const line of createInterface(tool.stdout)) {
    origin = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (origin !== undefined) {
      break;
    }
  }
  assert.ok(origin !== undefined, "it has ended, and named no address");

  const visitor = await Visitor.of(t);
  visitor.allowed = [origin];
  await visitor.page.goto(origin);
  await visitor.untilScreen("Launcher");
  assert.equal((await fetch(`${origin}/..%2fsite/index.html`)).status, 404);
});
