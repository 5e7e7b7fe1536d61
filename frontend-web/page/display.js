// The canvas, and the page's title, colours and icon.

import { canvas, element } from "./dom.js";

/** @import { Player } from "./game.js" */

/** A screen reader is given the picture's words this often. */
const DESCRIBE_INTERVAL_MS = 250;

const context = canvas.getContext("2d", { alpha: false });
let describedAt = 0;

/** How many of the display's own pixels the canvas covers. */
export function displaySize() {
  const { width, height } = canvas.getBoundingClientRect();
  return { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
}

/**
 * Shows a whole frame, which the browser stretches over the canvas.
 * @param {Uint8ClampedArray<ArrayBuffer>} rgba
 * @param {number} width
 * @param {number} height
 * @param {boolean} isPixelArt
 */
export function present(rgba, width, height, isPixelArt) {
  canvas.style.imageRendering = isPixelArt ? "pixelated" : "auto";
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  context?.putImageData(new ImageData(rgba, width, height), 0, 0);
}

/**
 * Puts what the picture says where a screen reader, or a test, can read it.
 * @param {Player} player
 * @param {number} now
 */
export function describe(player, now) {
  const screen = player.screen();
  if (screen !== canvas.dataset.screen || now > describedAt + DESCRIBE_INTERVAL_MS) {
    describedAt = now;
    canvas.dataset.screen = screen;
    canvas.textContent = player.words().join("\n");
  }
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/**
 * @param {string} name is that of a variable in `style.css`.
 * @param {string} color
 */
export function setColor(name, color) {
  document.documentElement.style.setProperty(`--${name}`, color);
}

/** @param {Uint8Array<ArrayBuffer>} image */
export function setIcon(image) {
  element("icon", HTMLLinkElement).href = URL.createObjectURL(new Blob([image]));
}
