// The sticks and buttons on a touch screen. The game says which it needs.

import { alive } from "./crash.js";
import { element } from "./dom.js";
import { OnScreenKind } from "./game.js";
import { isTouched } from "./pointer.js";

/** @import { OnScreen, Player } from "./game.js" */

/** A stick is pushed all the way at this many CSS pixels from its middle. */
const REACH = 44;

const area = element("touch", HTMLElement);
const leftThumb = element("left-thumb", HTMLElement);
const rightThumb = element("right-thumb", HTMLElement);
let count = 0;

/** @param {Player} player */
export function updateTouchControls(player) {
  const controls = player.takeTouchControls();
  if (controls !== undefined) {
    // An element that is removed is never told that its finger has been lifted.
    for (let index = 0; index < count; index++) {
      player.touch(index, 0, 0);
    }
    count = controls.length;
    layOut(controls, player);
  }
  area.hidden = count === 0 || !isTouched();
}

/**
 * The first button is the nearest to the right thumb, and pairs are the furthest.
 * @param {OnScreen[]} controls
 * @param {Player} player
 */
function layOut(controls, player) {
  leftThumb.replaceChildren();
  rightThumb.replaceChildren();
  const pairs = [];
  for (const [index, control] of controls.entries()) {
    const made = elementOf(control, (x, y) => player.touch(index, x, y));
    if (control.goesWithLast) {
      const pair = document.createElement("div");
      pair.className = "pair";
      pair.append(rightThumb.lastElementChild ?? "", made);
      pairs.push(pair);
    } else {
      (control.kind === OnScreenKind.Directions ? leftThumb : rightThumb).append(made);
    }
  }
  rightThumb.append(...pairs);
}

/**
 * @param {OnScreen} control
 * @param {(x: number, y: number) => void} push
 */
function elementOf({ label, kind }, push) {
  const isStick = kind !== OnScreenKind.Button;
  const base = document.createElement("div");
  const knob = base.appendChild(document.createElement("span"));
  base.className = `control ${isStick ? "stick" : "button"}`;
  base.ariaLabel = label;
  knob.textContent = label;

  /** @param {PointerEvent} event */
  const hold = (event) => {
    event.preventDefault();
    const { x, y } = isStick ? wayOf(event, base) : { x: 1, y: 0 };
    knob.style.translate = isStick ? `${x * REACH}px ${y * REACH}px` : "";
    base.classList.add("held");
    push(x, y);
  };
  const release = () => {
    knob.style.translate = "";
    base.classList.remove("held");
    push(0, 0);
  };
  // A finger's events go on coming here, even when it has slid off.
  const options = { signal: alive };
  base.addEventListener("pointerdown", hold, options);
  base.addEventListener("pointermove", (event) => base.classList.contains("held") && hold(event), options);
  base.addEventListener("pointerup", release, options);
  base.addEventListener("pointercancel", release, options);
  base.addEventListener("contextmenu", (event) => event.preventDefault());
  return base;
}

/**
 * From the middle of a stick to a finger. It is no longer than 1.
 * @param {PointerEvent} event
 * @param {HTMLElement} stick
 */
function wayOf(event, stick) {
  const { left, top, width, height } = stick.getBoundingClientRect();
  const x = event.clientX - (left + width / 2);
  const y = event.clientY - (top + height / 2);
  const length = Math.max(Math.hypot(x, y), REACH);
  return { x: x / length, y: y / length };
}
