// A panic cannot be caught in WebAssembly. It ends the game, and the page says what has happened.

import { plainAddress } from "./dom.js";
import { download } from "./files.js";
import { ask, isDialogOpen, messageOf } from "./messages.js";

/** @import { Choice } from "./messages.js" */

const life = new AbortController();

/** Once this has been aborted, the game must not be called again. */
export const alive = life.signal;

/** Running out of memory gives no panic, but only an error from whatever has called the game. */
export function watchForCrashes() {
  addEventListener("error", (event) => {
    // A browser's extensions have errors of their own.
    if (
      event.filename.startsWith(new URL(".", import.meta.url).href) ||
      event.error instanceof WebAssembly.RuntimeError
    ) {
      showCrash(messageOf(event.error), undefined);
    }
  });
}

/**
 * Only the first crash is shown, since the others follow from it.
 * @param {string} message
 * @param {string | undefined} replay is the path of a replay that leads up to it.
 */
export function showCrash(message, replay) {
  if (alive.aborted) {
    return;
  }
  life.abort();
  console.error(message);
  // The address loses its link, which might only lead here again.
  /** @type {Choice[]} */
  const choices = [{ label: "Start again", act: () => location.replace(plainAddress()) }];
  let text = message;
  if (replay !== undefined) {
    choices.unshift({ label: "Download the replay", act: () => download(replay), staysOpen: true });
    text += "\n\nThe replay of this run is kept, with the inputs that lead to the crash.";
  }
  const show = () => isDialogOpen() || ask("The game has stopped", text, choices);
  ask("The game has stopped", text, choices);
  // There is nothing else left to use, so the dialog comes back if it is dismissed.
  addEventListener("close", show, { capture: true });
}
