"""Recorded music that was cut to loop, so that the file tells its beats. It is only for measuring.

A loop begins on a downbeat and lasts a whole number of bars. So its beats are known once that
number is, and the number shows as a sharp line in the spectrum of its attacks. The network has no
say in this. Only the octave of the tempo is a guess, since 70 BPM and 140 fit the same attacks.
"""

from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator
from numpy.typing import NDArray

from recordings import SONG_BYTES_MIN
from take import LENGTH_S, RATE, Floats, Take, samples_of

#: The tempo is taken to lie in the octave above this.
BPM_LOWEST = 85
#: People choose whole tempos. One that is further from that is often four thirds of the true one.
BPM_FRACTION_MAX = 0.2
#: The parts into which music divides a beat.
DIVISIONS = np.array([1, 2, 3, 4, 6, 8])
#: At least this share of the attacks must keep to thirds or quarters of a beat,
STEADINESS_MIN = 0.15
#: and must peak this long after them, which shows that the file begins on one.
DELAY_MIN_S, DELAY_MAX_S = -0.005, 0.025
HOP, WINDOW = 128, 512


def is_loop(path: Path) -> bool:
    is_song = path.is_file() and path.stat().st_size >= SONG_BYTES_MIN
    return is_song and whole(path, np.random.default_rng()) is not None


def whole(path: Path, _random: Generator) -> Take | None:
    """The song, if it is a loop."""
    if soundfile.info(path).duration < LENGTH_S:
        return None
    samples = samples_of(path)
    count = beats_in(samples) if samples.any() else None
    if count is None:
        return None
    numbers = np.arange(count)
    return Take(samples, numbers * len(samples) / RATE / count, numbers % 4 == 0)


def beats_in(samples: Floats) -> int | None:
    length_s = len(samples) / RATE
    strengths = attacks(samples)
    lines = lines_of(strengths)
    fewest = int(np.ceil(BPM_LOWEST * length_s / 60))
    count = max(range(fewest, 2 * fewest), key=lambda it: abs(lines[it * DIVISIONS]).sum())
    bpm = 60 * count / length_s
    if count % 4 != 0 or abs(bpm - round(bpm)) > BPM_FRACTION_MAX:
        return None

    steps = max(3 * count, 4 * count, key=lambda it: abs(lines[it]))
    # Each half is timed alone, since a song that drifts may be on time in the mean.
    is_early = np.arange(len(strengths)) < len(strengths) / 2
    halves = [lines_of(strengths * half)[steps] for half in (is_early, ~is_early)]
    delays_s = -np.angle(halves) / (2 * np.pi) * length_s / steps
    is_on_time = DELAY_MIN_S <= delays_s.min() and delays_s.max() <= DELAY_MAX_S
    return count if is_on_time and abs(lines[steps]) >= STEADINESS_MIN else None


def lines_of(strengths: Floats) -> NDArray[np.complex64]:
    """Line `n` says what share of the attacks come `n` times in the song, and how late."""
    return np.asarray(np.fft.rfft(strengths) / abs(strengths).sum(), np.complex64)


def attacks(samples: Floats) -> Floats:
    """How far the spectrum rises at each hop, beyond what is usual there."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, WINDOW // 2), WINDOW)[::HOP]
    spectra = np.fft.rfft(windows * np.hanning(WINDOW).astype(np.float32))
    levels = np.log1p(abs(spectra) / (3 * samples.std()))
    rises = np.diff(levels, axis=0, prepend=levels[-1:]).clip(0, None).sum(axis=1)
    return np.asarray(rises - np.convolve(rises, np.full(101, 1 / 101), "same"), np.float32)
