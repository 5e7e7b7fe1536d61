"""The network. `src/audio/listen/beats/network.rs` describes it, and has the same arithmetic."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from numpy.random import Generator

from take import CUES

WIDTH = 32
REACHES = [1, 2, 4, 8, 16, 32, 64, 128, 1, 3, 6, 12, 24, 48, 96, 192]
#: A weight of 1 is stored as this, in 16 bits.
WEIGHT_SCALE = 4096


class Dense(NamedTuple):
    weights: jax.Array
    biases: jax.Array

    def apply(self, inputs: jax.Array) -> jax.Array:
        return inputs @ self.weights + self.biases


class Layer(NamedTuple):
    compare: Dense
    conclude: Dense


class Network(NamedTuple):
    entry: Dense
    layers: list[Layer]
    exit: Dense

    def judge(self, cues: jax.Array) -> jax.Array:
        """For each clip and frame, the log odds of a beat, and of its being a downbeat."""
        rows, frames = self.entry.apply(cues), cues.shape[1]
        for layer, reach in zip(self.layers, REACHES, strict=True):
            padded = jnp.pad(rows, [(0, 0), (reach, reach), (0, 0)])
            near = jnp.concatenate([padded[:, :frames], rows, padded[:, -frames:]], axis=2)
            rows += layer.conclude.apply(jax.nn.relu(layer.compare.apply(near)))
        return self.exit.apply(rows)

    def to_bytes(self) -> bytes:
        weights = np.concatenate([np.ravel(part) for part in jax.tree.leaves(self)]) * WEIGHT_SCALE
        assert abs(weights).max() < 32_767, "a weight is too large to store"
        return bytes(weights.round().astype("<i2"))

    def with_bytes(self, file: bytes) -> "Network":
        parts, shape = jax.tree.flatten(self)
        ends = np.cumsum([part.size for part in parts])
        pieces = np.split(np.frombuffer(file, "<i2").astype(np.float32) / WEIGHT_SCALE, ends[:-1])
        shaped = [piece.reshape(part.shape) for piece, part in zip(pieces, parts, strict=True)]
        network: Network = jax.tree.unflatten(shape, shaped)
        return network


def untrained(random: Generator) -> Network:
    def dense(inputs: int, outputs: int, scale: float = 1) -> Dense:
        weights = random.normal(0, scale / np.sqrt(inputs), (inputs, outputs))
        return Dense(jnp.array(weights, jnp.float32), jnp.zeros(outputs))

    layers = [Layer(dense(3 * WIDTH, WIDTH), dense(WIDTH, WIDTH, 0.3)) for _ in REACHES]
    return Network(dense(CUES, WIDTH), layers, dense(WIDTH, 2, 0.1))
