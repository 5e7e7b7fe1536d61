// Rooms: the link that joins one, and going on while the tab is hidden.

import { alive } from "./crash.js";
import { plainAddress } from "./dom.js";
import { ask, copyLink } from "./messages.js";

/** @import { Player } from "./game.js" */

/**
 * The other players will learn the visitor's address, so the visitor is asked first.
 * @param {string} code
 * @param {Player} player
 */
export function offerRoom(code, player) {
  if (!/^[\w -]{1,16}$/.test(code)) {
    throw new Error(`the link's room is not a code: ${code}`);
  }
  /** @param {boolean} isWatching */
  const join = (isWatching) => () => player.joinRoom(code, isWatching);
  ask(
    `Join the room ${code}?`,
    "You will be connected straight to the others, who can see your IP address.",
    [{ label: "No" }, { label: "Watch", act: join(true) }, { label: "Play", act: join(false) }],
  );
}

/** @param {string} code */
export function shareRoom(code) {
  const link = plainAddress();
  link.searchParams.set("room", code);
  return copyLink(link, "Whoever opens it can join this room, to play or to watch.");
}

/**
 * A hidden tab gets no frames, and the other players would have to wait for it.
 * @param {Player} player
 * @param {(now: number) => void} update
 */
export function goOnWhileHidden(player, update) {
  /** @type {Worker | undefined} */
  let ticker;
  const follow = () => {
    ticker?.terminate();
    ticker = undefined;
    if (document.hidden && player.isOnline()) {
      ticker = new Worker(new URL("ticker.js", import.meta.url));
      ticker.addEventListener("message", () => update(performance.now()), { signal: alive });
    }
  };
  document.addEventListener("visibilitychange", follow, { signal: alive });
}
