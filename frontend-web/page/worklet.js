// The audio thread: plays each block that it is sent at the frame which that names.

/**
 * @typedef {object} Block
 * @property {number} firstFrame
 * @property {Float32Array} samples has the left and the right in turn.
 */

class Blocks extends AudioWorkletProcessor {
  /** @type {Block[]} */
  #waiting = [];

  constructor() {
    super();
    this.port.onmessage = (/** @type {MessageEvent<Block>} */ event) => this.#waiting.push(event.data);
  }

  /**
   * Where there is no block, the output stays silent.
   * @param {Float32Array[][]} _inputs
   * @param {[[Float32Array, Float32Array]]} outputs
   */
  process(_inputs, [[left, right]]) {
    for (let at = 0; at < left.length; at++) {
      const frame = currentFrame + at;
      while (this.#waiting[0] && this.#waiting[0].firstFrame + this.#waiting[0].samples.length / 2 <= frame) {
        this.#waiting.shift();
      }
      const block = this.#waiting[0];
      if (block !== undefined && block.firstFrame <= frame) {
        const offset = 2 * (frame - block.firstFrame);
        left[at] = block.samples[offset] ?? 0;
        right[at] = block.samples[offset + 1] ?? 0;
      }
    }
    return true;
  }
}

registerProcessor("blocks", Blocks);
