"""A piece of music whose beats are known, and how the engine hears it."""

import functools
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Times = NDArray[np.float64]
Flags = NDArray[np.bool_]

RATE = 32_000
LENGTH_S = 40.0
FRAME_S = 0.02
CUES = 21
#: The range in which a written tempo is believed to be the one that people tap.
BPM_MIN, BPM_MAX = 58.0, 205.0


@dataclass
class Take:
    """One channel of samples at `RATE`, the time of each beat, and whether it begins a bar."""

    samples: Floats
    beats_s: Times
    downbeats: Flags

    def is_usable(self) -> bool:
        """Whether it can be heard, and has enough beats at a tempo that can be believed."""
        if len(self.beats_s) < 16 or not self.samples.any():
            return False
        return bool(BPM_MIN <= 60 / np.median(np.diff(self.beats_s)) <= BPM_MAX)


@functools.lru_cache(maxsize=2)
def samples_of(path: Path) -> Floats:
    """A whole recording, as one channel at `RATE`."""
    channels, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return np.asarray(soxr.resample(channels.mean(axis=1), rate, RATE))


def hear(
    program: Path, what: Literal["beats", "cues"], samples: Floats, effects: str = ""
) -> bytes:
    """Runs the `hear` example on some samples, after some effects of SoX."""
    with tempfile.TemporaryDirectory() as folder:
        dry, wet = Path(folder, "dry.wav"), Path(folder, "wet.wav")
        soundfile.write(dry, samples / (4 * abs(samples).max()), RATE)
        subprocess.run(["sox", "-V1", dry, wet, *effects.split()], check=True)
        return subprocess.check_output([program, what, wet])


def heard_take(program: Path, samples: Floats) -> Take:
    """The samples, with the beats that the engine finds in them."""
    rows = np.array(hear(program, "beats", samples).split(), dtype=np.float64).reshape(-1, 2)
    return Take(samples, rows[:, 0], rows[:, 1] == 1)
