"""Plays part of a MIDI file with FluidSynth, a little differently each time."""

import functools
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import mido
import numpy as np
from numpy.random import Generator

from take import LENGTH_S, RATE, Flags, Take, Times

SOUNDFONTS = ["/usr/share/sounds/sf2/FluidR3_GM.sf2", "/usr/share/sounds/sf2/TimGM6mb.sf2"]
DRUMS = 9
#: FluidSynth sounds a note about this much late.
DELAY_S = 0.004


@dataclass
class Score:
    """The messages of a file, each with its time in seconds, and its written beats."""

    messages: list[tuple[float, mido.Message]]
    beats_s: Times
    downbeats: Flags


@functools.lru_cache(maxsize=1)
def read(path: Path) -> Score | None:
    """The score, if mido can read it, it counts in quarter notes, and its notes keep to them."""
    try:
        file = mido.MidiFile(path, clip=True)
    except (mido.KeySignatureError, OSError, EOFError):
        return None
    messages, notes, metres = [], [], [(0.0, 4)]
    beats, times_s, beat_s = [0.0], [0.0], 0.5
    ticks = 0
    for message in mido.merge_tracks(file.tracks, skip_checks=True):
        ticks += message.time
        beats.append(ticks / file.ticks_per_beat)
        times_s.append(times_s[-1] + message.time / file.ticks_per_beat * beat_s)
        if message.type == "set_tempo":
            beat_s = message.tempo / 1e6
        elif message.type == "time_signature":
            if message.denominator != 4:
                return None
            metres.append((beats[-1], message.numerator))
        elif hasattr(message, "channel"):
            messages.append((times_s[-1], message))
            if message.type == "note_on" and message.velocity > 0:
                notes.append(beats[-1])
    if not notes or not keeps_to_beats(notes):
        return None

    def is_downbeat(beat: float) -> bool:
        start, length = next(metre for metre in reversed(metres) if metre[0] <= beat)
        return (beat - start) % length == 0

    whole = np.arange(round(notes[0]), notes[-1])
    downbeats = np.array([is_downbeat(beat) for beat in whole], dtype=np.bool_)
    return Score(messages, np.interp(whole, beats, times_s), downbeats)


def keeps_to_beats(notes: list[float]) -> bool:
    """Some files were played in without a metronome, so their written beats mean nothing."""
    twelfths = np.bincount(np.round(np.array(notes) * 12).astype(int) % 12, minlength=12)
    return bool(twelfths[0] >= max(0.22 * len(notes), 0.95 * twelfths.max()))


def play(path: Path, random: Generator) -> Take | None:
    score = read(path)
    if score is None or len(score.beats_s) == 0:
        return None
    return perform(score, random, has_drums=random.random() < 0.85)


def perform(score: Score, random: Generator, has_drums: bool) -> Take:
    first_s, last_s = score.beats_s[[0, -1]]
    start_s = max(first_s - random.uniform(0, 2), random.uniform(-20, max(0, last_s - LENGTH_S)))
    with tempfile.NamedTemporaryFile(suffix=".mid") as file:
        arrange(score, start_s, has_drums, random).save(file.name)
        command = ["fluidsynth", "-qni", "-C0", "-R0", "-r", str(RATE), "-T", "raw", "-O", "float"]
        command += ["-o", "synth.dynamic-sample-loading=1", "-o", "synth.polyphony=64", "-F", "-"]
        command += [str(random.choice(SOUNDFONTS)), file.name]
        # A note that is never let go would keep FluidSynth playing for ever.
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as synth:
            assert synth.stdout is not None
            stereo = np.frombuffer(synth.stdout.read(8 * int(LENGTH_S * RATE)), np.float32)
            synth.kill()
    beats_s = score.beats_s - start_s + DELAY_S
    inside = (beats_s >= 0) & (beats_s < LENGTH_S)
    return Take(stereo[0::2] + stereo[1::2], beats_s[inside], score.downbeats[inside])


def arrange(score: Score, start_s: float, has_drums: bool, random: Generator) -> mido.MidiFile:
    """Part of a score in another key, with another balance, and with some other instruments."""
    shift = int(random.integers(-4, 5))
    gains = np.exp(random.normal(0, 0.2, 16))
    gains[DRUMS] *= has_drums * random.choice([0.7, 1, 1])
    sloppiness_s = random.choice([0, 0.004, 0.01])
    timed = []
    for at_s, message in score.messages:
        is_note = message.type in ("note_on", "note_off")
        if at_s > start_s + LENGTH_S or (is_note and at_s < start_s):
            continue
        changed = message.copy()
        if is_note:
            changed.note = min(max(message.note + shift * (message.channel != DRUMS), 0), 127)
            changed.velocity = min(int(message.velocity * gains[message.channel]), 127)
        elif message.type == "program_change" and random.random() < 0.5:
            changed.program = another_instrument(message, random)
        is_struck = message.type == "note_on" and message.velocity > 0
        late_s = random.normal(0, sloppiness_s) if is_struck else -2 * sloppiness_s
        timed.append((max(0, round((at_s - start_s + late_s) * 1000)), changed))
    timed.sort(key=lambda pair: pair[0])
    track, before_ms = mido.MidiTrack(), 0
    for at_ms, message in timed:
        message.time, before_ms = at_ms - before_ms, at_ms
        track.append(message)
    return mido.MidiFile(ticks_per_beat=500, tracks=[track])


def another_instrument(change: mido.Message, random: Generator) -> int:
    """A drum kit, an instrument of the same family of eight, or now and then a synthesizer."""
    if change.channel == DRUMS:
        return int(random.choice([0, 8, 16, 24, 25, 32]))
    family = change.program // 8 if random.random() < 0.8 else random.choice([3, 10])
    return int(8 * family + random.integers(8))
