// Someone who opens the site in Chromium, with storage of their own.

import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { Host } from "./host.js";
import { inCheckout, scratch, setting } from "./native.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Frame, LaunchOptions, Page } from "playwright-core" */

/** The site is in a folder of its host, as on GitHub Pages. */
export const FOLDER = "/someone/games/";
/** In the launcher's order. */
export const GAMES = ["pulse", "tanks", "orbit", "airspace", "fountain", "tumble"];

const PATIENCE_MS = 120_000;

/** @param {LaunchOptions} [options] */
export function launch(options) {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath: setting("DACAPO_TEST_CHROMIUM"), args, ...options });
}

export class Visitor {
  /** The origins that the page may ask for anything. The test fails if it asks another. */
  allowed;
  /** Errors that nothing in the page has caught. The test fails if any are left. @type {string[]} */
  errors = [];
  /** The game's own frame. @type {Frame} */
  frame;

  /**
   * @param {Page} page
   * @param {Host} host
   */
  constructor(page, host) {
    this.page = page;
    this.host = host;
    this.allowed = [host.origin];
    this.frame = page.mainFrame();
  }

  /**
   * @param {TestContext} test
   * @param {{ site?: string, device?: BrowserContextOptions, browser?: LaunchOptions }} [options]
   */
  static async of(test, { site = setting("DACAPO_TEST_SITE"), device, browser: launchOptions } = {}) {
    const host = await Host.start();
    host.serveFolder(FOLDER, site);
    host.serveFolder("/kept/", inCheckout("tests/replays"));
    const browser = await launch(launchOptions);
    const context = await browser.newContext({ viewport: { width: 1000, height: 680 }, ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    const visitor = new Visitor(await context.newPage(), host);
    /** @type {Set<string>} */
    const asked = new Set();
    context.on("request", (request) => asked.add(new URL(request.url()).origin));
    context.on("weberror", (error) => visitor.errors.push(error.error().message));
    test.after(async () => {
      await browser.close();
      assert.deepEqual(
        [...asked].filter((origin) => !visitor.allowed.includes(origin)),
        [],
      );
      assert.deepEqual(visitor.errors, []);
    });
    return visitor;
  }

  /** Loads the page afresh, with anything after its address. */
  async open(link = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.host.origin + FOLDER + link);
    await this.frame.waitForSelector("canvas[data-screen]");
  }

  /** Closes the tab, without warning, and opens another. */
  async closeTab() {
    const context = this.page.context();
    await this.page.close();
    this.page = await context.newPage();
    this.frame = this.page.mainFrame();
  }

  /** @param {string} kind */
  async untilScreen(kind) {
    await this.frame.waitForSelector(`canvas[data-screen=${kind}]`).catch(async () => {
      assert.fail(`no screen ${kind}, but: ${await this.words()}`);
    });
  }

  /** All that the picture says, with a bar between two texts. */
  async words() {
    return ((await this.frame.textContent("canvas")) ?? "").replaceAll("\n", "|");
  }

  /**
   * Waits until the picture says something, and returns what has matched.
   * @param {RegExp} pattern
   */
  async untilWords(pattern) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await this.wait(50)) {
      const found = pattern.exec(await this.words());
      if (found !== null) {
        return found;
      }
    }
    assert.fail(`no ${pattern} in: ${await this.words()}`);
  }

  /** Waits for the page's own dialog, and returns its text. */
  async dialog() {
    return this.frame.locator("dialog[open]").innerText();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key, { delay: 40 });
    }
  }

  /** @param {number} ms */
  wait(ms) {
    return this.page.waitForTimeout(ms);
  }

  /**
   * From the launcher as it has just opened.
   * @param {string} game
   */
  async play(game) {
    await this.untilScreen("Launcher");
    await this.press(...GAMES.slice(0, GAMES.indexOf(game)).map(() => "ArrowDown"), "Enter");
    await this.untilScreen("Play");
  }

  /** Leaves a run that is under way, and turns to its replay. */
  async leaveForReplays() {
    await this.press("Escape", "PageDown", "Enter", "ArrowDown", "Enter");
    await this.untilScreen("Launcher");
    await this.press("Tab", "Tab");
  }

  /** Presses a button that downloads a file, and returns where that is. */
  async download(button = "Save") {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.frame.getByRole("button", { name: button }).click(),
    ]);
    const path = join(scratch, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /**
   * Drops files or folders on the page, as the system would.
   * @param {string[]} files
   */
  async drop(...files) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }
}
