// The mouse, and fingers on the picture.

import { alive } from "./crash.js";
import { canvas } from "./dom.js";

/** @import { Player } from "./game.js" */

/**
 * In a menu, a finger that has come down may yet tap, drag a slider, or scroll a list.
 * @typedef {object} Finger
 * @property {number} id
 * @property {number} x
 * @property {number} y is where it came down, or last scrolled.
 * @property {"undecided" | "pressing" | "scrolling"} doing
 */

/** In CSS pixels. */
const TAP_SLACK = 10;
const SCROLL_STEP = 36;
/** A touchpad sends many small turns of the wheel, which add up to a step. */
const WHEEL_STEP = 50;

let touched = matchMedia("(pointer: coarse)").matches;
/** @type {Finger | undefined} */
let finger;
let wheelTurn = 0;

/** Whether the player last used a touch screen. */
export function isTouched() {
  return touched;
}

export function stopTouching() {
  touched = false;
}

/** @param {Player} player */
export function listenToPointer(player) {
  const options = { signal: alive };
  addEventListener(
    "pointerdown",
    (event) => {
      touched = event.pointerType !== "mouse";
    },
    { ...options, capture: true },
  );
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  listenToMouse(player);
  canvas.addEventListener("pointerdown", (event) => putDown(event, player), options);
  canvas.addEventListener("pointermove", (event) => drag(event, player), options);
  canvas.addEventListener("pointerup", (event) => lift(event, player), options);
  canvas.addEventListener("pointercancel", (event) => lift(event, player), options);
}

/**
 * Its buttons have events of their own, since a second one that goes down is no `pointerdown`.
 * @param {Player} player
 */
function listenToMouse(player) {
  const options = { signal: alive };
  addEventListener(
    "pointermove",
    (event) => event.pointerType === "mouse" && pointAt(event, player),
    options,
  );
  canvas.addEventListener(
    "mousedown",
    (event) => {
      pointAt(event, player);
      player.click(event.button, true);
    },
    options,
  );
  addEventListener("mouseup", (event) => player.click(event.button, false), options);
  canvas.addEventListener(
    "wheel",
    (event) => {
      // With Control, it zooms the page.
      if (event.ctrlKey) {
        return;
      }
      event.preventDefault();
      wheelTurn += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
      if (Math.abs(wheelTurn) >= WHEEL_STEP) {
        player.scroll(Math.sign(wheelTurn));
        wheelTurn = 0;
      }
    },
    { ...options, passive: false },
  );
}

/**
 * @param {PointerEvent} event
 * @param {Player} player
 */
function putDown(event, player) {
  if (event.pointerType === "mouse") {
    return;
  }
  // Otherwise the browser would go on to pretend that it was the mouse.
  event.preventDefault();
  if (finger === undefined) {
    const isAtOnce = ["Play", "Countdown", "Calibration"].includes(player.screen());
    finger = {
      id: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      doing: isAtOnce ? "pressing" : "undecided",
    };
    pointAt(event, player);
    player.click(0, isAtOnce);
  }
}

/**
 * @param {PointerEvent} event
 * @param {Player} player
 */
function drag(event, player) {
  if (finger?.id !== event.pointerId) {
    return;
  }
  const across = Math.abs(event.clientX - finger.x);
  const down = event.clientY - finger.y;
  if (finger.doing === "undecided" && Math.max(across, Math.abs(down)) > TAP_SLACK) {
    finger.doing = across > Math.abs(down) ? "pressing" : "scrolling";
    player.click(0, finger.doing === "pressing");
  }
  if (finger.doing === "pressing") {
    pointAt(event, player);
  } else if (finger.doing === "scrolling" && Math.abs(down) >= SCROLL_STEP) {
    player.scroll(-Math.sign(down));
    finger.y = event.clientY;
  }
}

/**
 * @param {PointerEvent} event
 * @param {Player} player
 */
function lift(event, player) {
  if (finger?.id !== event.pointerId) {
    return;
  }
  if (finger.doing === "undecided" && event.type === "pointerup") {
    player.click(0, true);
  }
  player.click(0, false);
  finger = undefined;
}

/**
 * @param {MouseEvent} event
 * @param {Player} player
 */
function pointAt(event, player) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  player.pointAt((event.clientX - left) / width, (event.clientY - top) / height);
}
