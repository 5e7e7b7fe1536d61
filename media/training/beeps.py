"""Makes up the plainest of music, of sine waves and noise: clicks, and simple drum machines."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from take import LENGTH_S, RATE, Take, Times

AGES_S = np.arange(int(0.4 * RATE)) / RATE


def play(_name: Path, random: Generator) -> Take:
    beat_s = 60 / random.uniform(60, 200)
    metre = 3 if random.random() < 0.1 else 4
    beats_s = np.arange(random.uniform(0, 1), LENGTH_S, beat_s)
    samples = np.zeros(int((LENGTH_S + 5) * RATE))

    def add(at_s: float, sound: Times) -> None:
        start = round(at_s * RATE)
        samples[start : start + len(sound)] += sound

    first, others = voices(random)
    hat = np.diff(noise(random), prepend=0) * np.exp(-AGES_S * random.uniform(40, 150))
    hat_gains = random.choice([0, 0.1], 2) * random.uniform(0.3, 3, 2)
    # With only hats between them, slow beats are as likely to be every other beat.
    hat_gains[1] *= beat_s < 0.86
    has_chords, has_tune = random.random(2) < 0.35
    for number, at_s in enumerate(beats_s):
        place = number % metre
        add(at_s, first if place == 0 else others[place % len(others)])
        add(at_s, hat_gains[0] * hat)
        add(at_s + beat_s / 2, hat_gains[1] * hat)
        if has_chords and place == 0:
            ages_s = np.arange(int(metre * beat_s * RATE)) / RATE
            root = int(random.integers(38, 52))
            for interval in (0, 24, 28, 31):
                add(at_s, 0.1 * tone(root + interval, ages_s))
        for half in (0, 0.5):
            if has_tune and random.random() < 0.8 - half:
                note = tone(int(random.integers(55, 80)), AGES_S) * np.exp(-AGES_S * 12)
                add(at_s + half * beat_s, 0.3 * note)
    downbeats = np.arange(len(beats_s)) % metre == 0
    return Take(samples[: int(LENGTH_S * RATE)].astype(np.float32), beats_s, downbeats)


def voices(random: Generator) -> tuple[Times, list[Times]]:
    """The sound of a downbeat, and those of the even and the odd beats."""

    def fading(sound: Times, slowest: float, fastest: float) -> Times:
        return sound * np.exp(-AGES_S * random.uniform(slowest, fastest))

    def click() -> Times:
        pitched = tone(int(random.integers(65, 100)), AGES_S)
        return fading(pitched if random.random() < 0.7 else noise(random), 30, 400)

    sweep = random.uniform(0, 5) * (1 - np.exp(-AGES_S * 30))
    kick = fading(np.sin(2 * np.pi * (random.uniform(45, 90) * AGES_S + sweep)), 12, 35)
    rattle = noise(random) + random.random() * tone(int(random.integers(52, 59)), AGES_S)
    snare = fading(random.uniform(0.2, 0.8) * rattle, 15, 45)
    plain = click()
    kits = [(plain, [plain]), (click(), [0.6 * plain]), (kick, [kick])]
    kits += [(kick, [kick, snare])] * 3 + [(kick, [kick, kick + snare])]
    return kits[random.integers(len(kits))]


def tone(key: int, ages_s: Times) -> Times:
    return np.asarray(np.sin(2 * np.pi * 440 * 2 ** ((key - 69) / 12) * ages_s))


def noise(random: Generator) -> Times:
    return random.uniform(-1, 1, len(AGES_S))
