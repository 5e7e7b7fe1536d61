// The files and the programs that `.ci/web` has built.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const scratch = mkdtempSync(join(tmpdir(), "dacapo-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} name */
export function setting(name) {
  const value = process.env[name];
  if (value === undefined) {
    throw new Error(`${name} is not set; .ci/web sets it`);
  }
  return value;
}

/** @param {string} path */
export function inCheckout(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/**
 * Runs the desktop program in the scratch folder.
 * @param {string[]} words
 */
export function dacapo(words, program = setting("DACAPO_TEST_NATIVE")) {
  const env = { ...process.env, DACAPO_HOME: join(scratch, "home") };
  return spawnSync(program, words, { cwd: scratch, env, encoding: "utf8" });
}

/**
 * @param {string} replay
 * @param {string} [program]
 * @returns {{ verdict: string, game: string, ticks: number, score: number, hash: string, outcome: string }}
 */
export function verify(replay, program) {
  return JSON.parse(dacapo(["verify", "--json", replay], program).stdout);
}

/**
 * What a visitor downloads from a host that compresses.
 * @param {string} site
 */
export function gzippedBytes(site) {
  return readdirSync(site).reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
}
