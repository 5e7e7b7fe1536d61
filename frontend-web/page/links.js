// Replays as links: `?replay=URL&tick=N` names a file, and `#run=TEXT&tick=N` holds the run itself.
// `?room=CODE` joins a room. A link is a stranger's input.

import { alive } from "./crash.js";
import { plainAddress } from "./dom.js";
import { fetchBytes } from "./fetch.js";
import { write } from "./files.js";
import { ask, copyLink, messageOf, showError, tell } from "./messages.js";
import { offerRoom } from "./online.js";

/** @import { Player } from "./game.js" */

/**
 * Opens what the page's address asks for, if anything.
 * @param {Player} player
 */
export async function followLink(player) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const query = new URLSearchParams(location.search);
  const run = fragment.get("run");
  const replay = query.get("replay");
  const room = query.get("room");
  try {
    if (run !== null) {
      player.openLink(run, tickOf(fragment));
    } else if (replay !== null) {
      await fetchIfAllowed(addressOf(replay), tickOf(query), player);
    } else if (room !== null) {
      offerRoom(room, player);
    }
  } catch (error) {
    showError(error);
  }
}

/**
 * Makes a link to a replay, and copies it.
 * @param {string} path
 * @param {Player} player
 */
export async function share(path, player) {
  const link = plainAddress();
  try {
    const tick = player.replayTick();
    link.hash = `${tick > 0 ? `tick=${tick}&` : ""}run=${player.linkOf(path)}`;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) {
      throw error;
    }
    const instead = `Save the replay, put it on any web site, and share ${link}?replay= with its address after that.`;
    return showError(`${messageOf(error)}.\n\n${instead}`);
  }
  return copyLink(
    link,
    "The whole run is in the link. Whoever opens it can watch it, verify it and take it over.",
  );
}

/** @param {URLSearchParams} parameters */
function tickOf(parameters) {
  const tick = parameters.get("tick") ?? "0";
  if (!/^\d{1,9}$/.test(tick)) {
    throw new Error(`the link's tick is not a whole number of up to nine digits: ${tick}`);
  }
  return Number(tick);
}

/** @param {string} text */
function addressOf(text) {
  const refusal = new Error(`the link's replay is not a plain http or https address: ${text}`);
  let url;
  try {
    url = new URL(text, location.href);
  } catch {
    throw refusal;
  }
  if (text === "" || !["http:", "https:"].includes(url.protocol) || url.username || url.password) {
    throw refusal;
  }
  return url;
}

/**
 * Another site would learn of the visit, so the viewer is asked first. No redirect leads to a third.
 * @param {URL} url
 * @param {number} tick
 * @param {Player} player
 */
async function fetchIfAllowed(url, tick, player) {
  if (url.origin === location.origin) {
    return fetchAndWatch(url, { mode: "same-origin" }, tick, player);
  }
  /** @type {RequestInit} */
  const options = { credentials: "omit", referrerPolicy: "no-referrer", redirect: "error" };
  const act = () => fetchAndWatch(url, options, tick, player).catch(showError);
  const text = `This link's replay is at ${url.origin}, which will see that you have asked for it.`;
  ask("Fetch from another site?", text, [{ label: "No" }, { label: "Fetch it", act }]);
}

/**
 * @param {URL} url
 * @param {RequestInit} options
 * @param {number} tick
 * @param {Player} player
 */
async function fetchAndWatch(url, options, tick, player) {
  /** @param {number} length */
  const showProgress = (length) => tell(`Fetching the replay: ${Math.ceil(length / 1000)} kB`);
  showProgress(0);
  const bytes = await fetchBytes(url, options, showProgress).finally(() => tell(""));
  // With this ending, it can replace none of the player's songs or levels.
  const stem = url.pathname
    .slice(url.pathname.lastIndexOf("/") + 1)
    .replace(/\.replay$/, "")
    .slice(0, 100);
  const path = `${stem || "linked"}.replay`;
  write(path, bytes);
  if (!alive.aborted) {
    player.openReplay(path, tick);
  }
}
