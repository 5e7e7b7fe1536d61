// The page's own buttons, and the keys that press them.

import { alive } from "./crash.js";
import { element } from "./dom.js";
import { download } from "./files.js";
import { share } from "./links.js";
import { showError } from "./messages.js";
import { shareRoom } from "./online.js";
import { pickFiles } from "./own-files.js";

/** @import { Player } from "./game.js" */

const buttons = {
  menu: element("menu", HTMLButtonElement),
  open: element("open", HTMLButtonElement),
  save: element("save", HTMLButtonElement),
  share: element("share", HTMLButtonElement),
  fullscreen: element("fullscreen", HTMLButtonElement),
};
const WITH_CONTROL = new Map([
  ["o", buttons.open],
  ["s", buttons.save],
  ["c", buttons.share],
]);

/** @param {Player} player */
export function listenToToolbar(player) {
  /**
   * @param {HTMLButtonElement} button
   * @param {() => void} act
   */
  const onPress = (button, act) => {
    button.addEventListener("click", act, { signal: alive });
    // The keys stay with the game.
    button.addEventListener("mousedown", (event) => event.preventDefault());
  };
  /** @param {(path: string) => void} act */
  const withReplay = (act) => () => {
    player.blur();
    const path = player.replay();
    if (path !== undefined) {
      act(path);
    }
  };
  onPress(buttons.menu, () => {
    player.keyDown("Escape");
    player.keyUp("Escape");
  });
  onPress(buttons.open, () => {
    player.blur();
    pickFiles();
  });
  onPress(buttons.save, withReplay(download));
  const shareReplay = withReplay((path) => share(path, player));
  onPress(buttons.share, () => {
    const code = player.roomCode();
    return code === undefined ? shareReplay() : shareRoom(code);
  });
  onPress(buttons.fullscreen, toggleFullscreen);
  buttons.open.disabled = false;
  buttons.fullscreen.disabled = !document.fullscreenEnabled;
}

/** @param {Player} player */
export function updateToolbar(player) {
  const hasReplay = player.replay() !== undefined;
  buttons.save.disabled = !hasReplay;
  buttons.share.disabled = !hasReplay && player.roomCode() === undefined;
  buttons.menu.disabled = !["Play", "Countdown", "Pause", "Results"].includes(player.screen());
  if (player.takeWishForFile()) {
    pickFiles();
  }
}

/**
 * Presses the button that a key is the shortcut of. Returns whether there is one.
 * @param {KeyboardEvent} event
 */
export function pressShortcut(event) {
  const hasControl = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
  const withAlt = event.altKey && event.key === "Enter" ? buttons.fullscreen : undefined;
  // In play, Control may be one of the game's own keys.
  const isPlaying = element("game", HTMLElement).dataset.screen === "Play";
  const button = hasControl && !isPlaying ? WITH_CONTROL.get(event.key) : withAlt;
  if (button !== undefined) {
    event.preventDefault();
    if (!event.repeat) {
      button.click();
    }
  }
  return button !== undefined;
}

function toggleFullscreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
  change.catch(showError);
}
