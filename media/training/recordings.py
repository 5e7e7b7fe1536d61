"""Takes part of a real recording, whose beats nobody has written down.

They are labelled by the network as it is now. A label is trusted only if it is as steady as a
metronome, and if the network finds the same beats when the recording is played slower and faster.
The next network learns to find them in a spoilt copy, and so learns how real mixes sound.
"""

from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.random import Generator

from take import LENGTH_S, RATE, Take, heard_take

#: A smaller file is a sound effect.
SONG_BYTES_MIN = 200_000
WOBBLE_MAX_S = 0.02
#: A quicker tempo is too often twice the true one.
TRUSTED_BPM_MAX = 155


def play(path: Path, random: Generator, program: Path) -> Take | None:
    if path.stat().st_size < SONG_BYTES_MIN:
        return None
    with soundfile.SoundFile(path) as file:
        rate, count = file.samplerate, int(LENGTH_S * file.samplerate)
        if file.frames <= count:
            return None
        file.seek(int(random.integers(file.frames - count)))
        mono = file.read(count, "float32", always_2d=True).mean(axis=1)
    if not mono.any():
        return None
    take = heard_take(program, soxr.resample(mono, rate, RATE))
    if not take.is_usable() or 60 / np.median(np.diff(take.beats_s)) > TRUSTED_BPM_MAX:
        return None
    numbers = np.arange(len(take.beats_s))
    steady_s = np.polyval(np.polyfit(numbers, take.beats_s, 1), numbers)
    if abs(steady_s - take.beats_s).max() > WOBBLE_MAX_S:
        return None
    for speed in (0.93, 1.07):
        again_s = heard_take(program, soxr.resample(mono, rate * speed, RATE)).beats_s * speed
        if abs(len(again_s) - len(steady_s)) > 1:
            return None
        if np.median(abs(again_s[:, None] - steady_s).min(axis=1)) > WOBBLE_MAX_S:
            return None
    return take
