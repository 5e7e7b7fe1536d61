// Sound. Without shared memory the mixer cannot be on the audio thread, so it runs here, a little ahead,
// and the worklet plays each block at the very frame that it was made for. A block that comes late loses
// its beginning: there is a gap, and the music stays on the beat.

import { alive } from "./crash.js";
import { tell } from "./messages.js";

/** @import { Player } from "./game.js" */

/** How far ahead it mixes. A sound effect is this late, so that grows only after a gap, and then shrinks again. */
const LEAD_MIN_S = 0.06;
const LEAD_MAX_S = 0.2;
const LEAD_GROWTH_S = 0.03;
const LEAD_SHRINK_PER_S = 0.005;
/** After a longer stall, what has been missed is not mixed. */
const CATCH_UP_MAX_S = 0.5;
const SILENT_RATE = 48_000;

export class Speaker {
  #player;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {AudioWorkletNode | undefined} */
  #worklet;
  /** The next frame to mix, by the context's count. */
  #nextFrame = 0;
  #leadS = LEAD_MIN_S;
  #filledAtMs = performance.now();

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    // A browser allows sound only after a gesture, and may take it away again.
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(gesture, () => this.#start(), { capture: true, signal: alive });
    }
  }

  /** Mixes the sound up to a moment ahead. */
  fill() {
    const passedS = (performance.now() - this.#filledAtMs) / 1000;
    this.#filledAtMs = performance.now();
    if (this.#context?.state !== "running" || this.#worklet === undefined) {
      // The mixer's time goes on, or else all that it has missed would sound at the first gesture.
      this.#player.mix(Math.round(Math.min(passedS, CATCH_UP_MAX_S) * SILENT_RATE), SILENT_RATE);
      // Some browsers count a gamepad's button as a gesture, and have no event for it.
      if (this.#context === undefined) {
        this.#start();
      }
      return;
    }
    const { currentTime, sampleRate } = this.#context;
    const lateS = currentTime - this.#nextFrame / sampleRate;
    if (lateS > CATCH_UP_MAX_S || this.#nextFrame === 0) {
      this.#nextFrame = Math.round(currentTime * sampleRate);
    } else if (lateS > 0) {
      this.#leadS = Math.min(this.#leadS + LEAD_GROWTH_S, LEAD_MAX_S);
    } else {
      this.#leadS = Math.max(this.#leadS - passedS * LEAD_SHRINK_PER_S, LEAD_MIN_S);
    }
    const frames = Math.round((currentTime + this.#leadS) * sampleRate) - this.#nextFrame;
    if (frames > 0) {
      const samples = this.#player.mix(
        frames,
        sampleRate,
        heardAtMs(this.#nextFrame / sampleRate, this.#context),
      );
      this.#worklet.port.postMessage({ firstFrame: this.#nextFrame, samples }, [samples.buffer]);
      this.#nextFrame += frames;
    }
  }

  #start() {
    if (this.#context !== undefined) {
      this.#context.resume().catch(warn);
    } else if (navigator.userActivation?.hasBeenActive ?? true) {
      this.#context = new AudioContext({ latencyHint: "interactive" });
      this.#connect(this.#context).catch(warn);
    }
  }

  /** @param {AudioContext} context */
  async #connect(context) {
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    this.#worklet = new AudioWorkletNode(context, "blocks", { numberOfInputs: 0, outputChannelCount: [2] });
    this.#worklet.connect(context.destination);
  }
}

/**
 * When a moment of the context's will leave the speaker, on the clock of the page's frames.
 * @param {number} timeS
 * @param {AudioContext} context
 */
function heardAtMs(timeS, context) {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  // Both are 0 until the device has played something.
  return contextTime && performanceTime ? performanceTime + (timeS - contextTime) * 1000 : undefined;
}

function warn() {
  tell(
    isSecureContext
      ? "The sound cannot be started, so the game is silent."
      : "The game is silent, since a browser gives its sound only to a page on HTTPS.",
  );
}
