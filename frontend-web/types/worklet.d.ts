// What a browser gives the audio thread. `game.d.ts` is put beside this file by `.ci/web`.

declare const currentFrame: number;

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
