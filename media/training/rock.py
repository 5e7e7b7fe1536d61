"""The songs of Frets on Fire: real recordings, each at one written tempo."""

from pathlib import Path

import mido
import numpy as np
from numpy.random import Generator

from take import LENGTH_S, RATE, Take, samples_of


def whole(notes: Path, _random: Generator) -> Take:
    """The song, with the beats from its first written note to its last."""
    return mixed(notes, guitar_gain=1)


def play(notes: Path, random: Generator) -> Take:
    """Part of the song, with its guitar louder or softer."""
    song = mixed(notes, guitar_gain=random.uniform(0.2, 1.6))
    start_s = random.uniform(song.beats_s[0] - 2, song.beats_s[-1] - LENGTH_S)
    start = max(0, round(start_s * RATE))
    beats_s = song.beats_s - start / RATE
    inside = (beats_s >= 0) & (beats_s < LENGTH_S)
    samples = song.samples[start : start + int(LENGTH_S * RATE)]
    return Take(samples, beats_s[inside], song.downbeats[inside])


def mixed(notes: Path, guitar_gain: float) -> Take:
    band, guitar = (samples_of(notes.with_name(it)) for it in ("song.ogg", "guitar.ogg"))
    count = min(len(band), len(guitar))
    messages = list(mido.MidiFile(notes))
    beat_s = next(it.tempo for it in messages if it.type == "set_tempo") / 1e6
    times_s = np.cumsum([it.time for it in messages])[[it.type == "note_on" for it in messages]]
    numbers = np.arange(round(times_s[0] / beat_s), times_s[-1] / beat_s)
    return Take(band[:count] + guitar_gain * guitar[:count], numbers * beat_s, numbers % 4 == 0)
