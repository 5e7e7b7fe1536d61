// Dates, as the desktop program writes them.

/**
 * It is in English, since the game's fonts may lack the letters of the player's own language.
 * @param {number} since1970Ms
 */
export function dateForPlayer(since1970Ms) {
  return new Date(since1970Ms).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** Such as `2030-01-31-180500`, by UTC. */
export function nowForFileName() {
  return new Date().toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "");
}
