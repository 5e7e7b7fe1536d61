// The keyboard. Keys are known by their places, so that a game's controls are the same on any layout.

import { alive } from "./crash.js";
import { isDialogOpen } from "./messages.js";
import { stopTouching } from "./pointer.js";
import { pressShortcut } from "./toolbar.js";

/** @import { Player } from "./game.js" */

/** @param {Player} player */
export function listenToKeys(player) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    // No key is seen to come up while Meta is down, so none may go down either.
    if (isDialogOpen() || pressShortcut(event) || event.metaKey) {
      return;
    }
    stopTouching();
    // With Control, a key is also the browser's.
    if (player.keyDown(event.code) && !event.ctrlKey) {
      event.preventDefault();
    }
    if ([...event.key].length === 1 && (!event.ctrlKey || event.altKey)) {
      player.typed(event.key);
    }
  };
  addEventListener("keydown", press, { signal: alive });
  addEventListener("keyup", (event) => player.keyUp(event.code), { signal: alive });
}
