"""Cuts clips from the lessons, each with new changes of tempo and new blemishes."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from take import BPM_MAX, BPM_MIN, CUES, FRAME_S, Flags, Floats, Times

FRAMES = 1024
#: A frame counts as a beat by a bell curve of this spread, in frames.
SPREAD = 0.9


class Lesson(NamedTuple):
    cues: Floats
    beats_s: Times
    downbeats: Flags


class Clip(NamedTuple):
    cues: Floats
    #: For each frame, how far it is a beat, and whether the nearest beat is a downbeat.
    answers: Floats
    #: How much each of those two answers counts.
    weights: Floats


def load(folder: Path) -> list[Lesson]:
    return [Lesson(**np.load(path)) for path in sorted(folder.glob("*/*.npz"))]


def batch(lessons: list[Lesson], size: int, random: Generator) -> Clip:
    clips = [clip(lessons[index], random) for index in random.integers(len(lessons), size=size)]
    return Clip(*(np.stack(part).astype(np.float32) for part in zip(*clips, strict=True)))


def speeds(bpm: float, random: Generator) -> Times:
    """How fast each frame plays: evenly, or with a ramp, a jump or rubato."""
    along = np.linspace(0, 1, FRAMES)
    changes = [
        np.zeros(FRAMES),
        np.zeros(FRAMES),
        (along - 0.5) * random.uniform(-0.4, 0.4),
        np.sign(along - random.uniform(0.2, 0.8)) * random.uniform(-0.32, 0.32),
        np.sin(along * random.uniform(5, 16) + random.uniform(0, 7)) * random.uniform(0, 0.1),
    ]
    even = random.normal(0, 0.1) if random.random() < 0.7 else 0
    change = changes[random.integers(len(changes))]
    return np.exp(even + change).clip(BPM_MIN / bpm, BPM_MAX / bpm)


def clip(lesson: Lesson, random: Generator) -> Clip:
    played = np.cumsum(speeds(60 / float(np.median(np.diff(lesson.beats_s))), random))
    spare = max(0, len(lesson.cues) - played[-1])
    sources = played - played[0] + round(np.clip(random.uniform(-0.15, 1) * spare, 0, None))
    earlier = sources.astype(int).clip(0, len(lesson.cues) - 2)
    share = (sources - earlier).clip(0, 1)[:, None]
    cues = (1 - share) * lesson.cues[earlier] + share * lesson.cues[earlier + 1]

    # A frame's accents are the most of its two hops, so its middle is a quarter of a frame on.
    beats = lesson.beats_s / FRAME_S - 0.25
    distances = abs(sources[:, None] - beats)
    is_beat = np.exp(-0.5 * (distances.min(axis=1) / SPREAD) ** 2)
    is_downbeat = lesson.downbeats[distances.argmin(axis=1)]
    is_known = (sources > beats[0] - 5) & (sources < min(beats[-1] + 5, len(lesson.cues)))
    weights = np.stack([is_known, is_known * is_beat], axis=1)
    return Clip(spoilt(cues, random), np.stack([is_beat, is_downbeat], axis=1), weights)


def spoilt(cues: Floats, random: Generator) -> Floats:
    """Some cues are louder, some are lost, and there may be noise or a break."""
    gains = np.exp(random.normal(0, 0.15, CUES)) * (random.random(CUES) > 0.05)
    noise = max(0, random.uniform(-0.1, 0.25))
    cues = cues * gains + random.standard_normal(cues.shape, np.float32) * noise
    if random.random() < 0.2:
        start = random.integers(FRAMES)
        cues[start : start + random.integers(20, 150)] = 0
    return np.asarray(cues, np.float32)
