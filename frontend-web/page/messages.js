// What the page itself has to say. Any text here may be a stranger's, so it is only ever set as text.

import { canvas, element } from "./dom.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {() => void} [act]
 * @property {boolean} [staysOpen]
 */

const NOTICE_MS = 7000;
const TEXT_LENGTH_MAX = 2000;

const dialog = element("dialog", HTMLDialogElement);
const notice = element("notice", HTMLElement);
let noticeTimer = 0;

dialog.addEventListener("close", () => canvas.focus());

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Shows a line for a few seconds, while the game goes on.
 * @param {string} text
 */
export function tell(text) {
  notice.textContent = printable(text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/**
 * Opens the dialog, in place of whatever it shows. Enter takes the first choice.
 * @param {string} title
 * @param {string} text
 * @param {Choice[]} choices
 * @param {string} [link] is shown in a field, to be copied.
 */
export function ask(title, text, choices, link) {
  element("dialog-title", HTMLElement).textContent = title;
  element("dialog-text", HTMLElement).textContent = printable(text);
  const field = element("dialog-link", HTMLInputElement);
  field.hidden = link === undefined;
  field.value = link ?? "";
  element("dialog-buttons", HTMLElement).replaceChildren(...choices.map(buttonOf));
  if (!dialog.open) {
    dialog.showModal();
  }
  field.setSelectionRange(0, field.value.length, "backward");
}

/**
 * Copies a link, and shows it with some words on what it does.
 * @param {URL} link
 * @param {string} text
 */
export async function copyLink(link, text) {
  // A page in a frame may be refused the clipboard, and one on plain HTTP has none.
  const isCopied = await navigator.clipboard?.writeText(link.href).then(
    () => true,
    () => false,
  );
  ask(isCopied ? "The link is copied" : "Copy this link", text, [{ label: "Close" }], link.href);
}

/** @param {unknown} error */
export function showError(error) {
  ask("That did not work", messageOf(error), [{ label: "Close" }]);
}

export function isDialogOpen() {
  return dialog.open;
}

/** @param {Choice} choice */
function buttonOf({ label, act, staysOpen }) {
  const button = document.createElement("button");
  button.textContent = label;
  button.addEventListener("click", () => {
    if (!staysOpen) {
      dialog.close();
    }
    act?.();
  });
  return button;
}

/**
 * Text of a bounded length, with nothing in it that hides or turns round what follows.
 * @param {string} text
 */
function printable(text) {
  const shown = text.length > TEXT_LENGTH_MAX ? `${text.slice(0, TEXT_LENGTH_MAX)}…` : text;
  return shown.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
}
