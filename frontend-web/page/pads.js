// Gamepads.

import { stopTouching } from "./pointer.js";

/** @import { Player } from "./game.js" */

/** A motor stops by itself after this long, unless it is told again. */
const RUMBLE_MS = 250;

/** @type {Map<number, Gamepad>} */
let plugged = new Map();
/** @type {Set<number>} */
const shaking = new Set();

/** @param {Player} player */
export function pollPads(player) {
  const before = plugged;
  plugged = new Map(gamepads().flatMap((pad) => (pad?.connected ? [[pad.index, pad]] : [])));
  for (const index of before.keys()) {
    if (!plugged.has(index)) {
      player.padLost(index);
    }
  }
  for (const { index, buttons, axes } of plugged.values()) {
    if (
      player.pad(
        index,
        Float32Array.from(buttons, (button) => button.value),
        Float32Array.from(axes),
      )
    ) {
      stopTouching();
    }
  }
}

/**
 * @param {number} index
 * @param {number} heavy is from 0 to 1, as is `light`.
 * @param {number} light
 */
export function rumble(index, heavy, light) {
  const isStill = heavy === 0 && light === 0;
  if (isStill && !shaking.delete(index)) {
    return;
  }
  if (!isStill) {
    shaking.add(index);
  }
  const effect = { duration: RUMBLE_MS, strongMagnitude: heavy, weakMagnitude: light };
  // Not every pad has motors, and not every browser can turn them.
  plugged
    .get(index)
    ?.vibrationActuator?.playEffect("dual-rumble", effect)
    .catch(() => {});
}

/** There are none on plain HTTP, or in a frame that is not allowed them. */
function gamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
