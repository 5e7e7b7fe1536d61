// Loads the game, and then runs its loop: input, ticks, sound and a picture on each frame.

import { alive, showCrash, watchForCrashes } from "./crash.js";
import { describe, displaySize } from "./display.js";
import { element } from "./dom.js";
import { fetchBytes } from "./fetch.js";
import { loadFiles } from "./files.js";
import init, { Player, programName } from "./game.js";
import { listenToKeys } from "./keys.js";
import { followLink } from "./links.js";
import { messageOf } from "./messages.js";
import { goOnWhileHidden } from "./online.js";
import { listenForFiles } from "./own-files.js";
import { pollPads } from "./pads.js";
import { isTouched, listenToPointer } from "./pointer.js";
import { Speaker } from "./speaker.js";
import { listenToToolbar, updateToolbar } from "./toolbar.js";
import { updateTouchControls } from "./touch.js";

async function load() {
  const bar = element("progress", HTMLProgressElement);
  const module = await fetchBytes(new URL("game_bg.wasm", import.meta.url), {}, (length) => {
    bar.value = length;
  });
  // This runs the program's `main`.
  await init({ module_or_path: module });
  await loadFiles(programName());
  return new Player(new URL(".", import.meta.url).href);
}

/** @param {Player} player */
function run(player) {
  const speaker = new Speaker(player);
  listenToKeys(player);
  listenToPointer(player);
  listenForFiles(player);
  listenToToolbar(player);

  /** @param {number} now */
  const frame = (now) => {
    if (alive.aborted) {
      return;
    }
    const { width, height } = displaySize();
    player.setDisplay(width, height, devicePixelRatio, isTouched());
    pollPads(player);
    player.update(now);
    speaker.fill();
    player.paint();
    updateTouchControls(player);
    updateToolbar(player);
    describe(player, now);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  goOnWhileHidden(player, (now) => {
    player.update(now);
    speaker.fill();
  });

  // A local game gets no time in a hidden tab. On its return, the pause is handled before any tick is taken.
  const pause = () => player.blur();
  addEventListener("blur", pause, { signal: alive });
  document.addEventListener("visibilitychange", pause, { signal: alive });
  document.addEventListener("fullscreenchange", pause, { signal: alive });
  addEventListener("hashchange", () => followLink(player), { signal: alive });
  return followLink(player);
}

watchForCrashes();
try {
  const player = await load();
  element("loading", HTMLElement).hidden = true;
  await run(player);
} catch (error) {
  showCrash(messageOf(error), undefined);
}
