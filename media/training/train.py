"""Trains the network on all the lessons, and writes its weights into the engine's source."""

import argparse
from pathlib import Path

import jax
import numpy as np
import optax

import batches
from batches import Clip
from network import Network, untrained

WEIGHTS = Path(__file__).parent.parent / "src/audio/listen/beats/network.weights"
BATCH = 8
LEARNING_RATE = 0.003


def loss(network: Network, clips: Clip) -> jax.Array:
    errors = optax.sigmoid_binary_cross_entropy(network.judge(clips.cues), clips.answers)
    return (errors * clips.weights).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that holds the lessons")
    parser.add_argument("steps", type=int)
    parser.add_argument("--go-on", action="store_true", help="start from the present weights")
    args = parser.parse_args()

    random = np.random.default_rng(args.steps)
    lessons = batches.load(args.work / "lessons")
    network = untrained(random)
    if args.go_on:
        network = network.with_bytes(WEIGHTS.read_bytes())
    rate = optax.warmup_cosine_decay_schedule(0, LEARNING_RATE, args.steps // 30, args.steps)
    optimiser = optax.chain(optax.clip_by_global_norm(0.2), optax.adamw(rate, weight_decay=0.05))

    @jax.jit
    def learn(
        network: Network, state: optax.OptState, clips: Clip
    ) -> tuple[Network, optax.OptState, jax.Array]:
        error, slopes = jax.value_and_grad(loss)(network, clips)
        changes, state = optimiser.update(slopes, state, network)
        return optax.apply_updates(network, changes), state, error

    state, errors = optimiser.init(network), []
    for step in range(1, args.steps + 1):
        network, state, error = learn(network, state, batches.batch(lessons, BATCH, random))
        errors.append(error)
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(errors[-500:]):.4f}", flush=True)
    WEIGHTS.write_bytes(network.to_bytes())


if __name__ == "__main__":
    main()
