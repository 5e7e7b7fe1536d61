"""Makes up songs for a rock or dance band: drums, bass and guitar, in common styles."""

import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import mido
import numpy as np
from numpy.random import Generator

import midi
from take import LENGTH_S, Take

KICK, SNARE, CRASH = 36, 38, 49
CYMBALS, TOMS = [42, 42, 44, 46, 51, 54], [38, 38, 41, 45, 48]
BASS, GUITAR = 0, 1
#: A bar is drawn as sixteen steps. `x` is always played, `?` in some songs, and `.` never.
QUARTERS, OFF_BEATS, EIGHTHS, SIXTEENTHS = "x..." * 4, "..x." * 4, "x." * 8, "x" * 16
BACKBEAT, RIFF = "....x.......x...", "x.?.?.??x.?.?.?."


@dataclass
class Style:
    bpm: tuple[int, int]
    kicks: list[str]
    snares: list[str]
    cymbals: list[str]
    riffs: list[str]
    guitars: list[int]


ROCK = Style(
    (72, 190),
    ["x.....?.x.?.....", "x.?...?.?.x...?.", "x..?..?.x..?...."],
    [BACKBEAT],
    [EIGHTHS],
    [EIGHTHS, RIFF, "x..x..x.?.x.?...", "x..............."],
    [25, 27, 29, 30],
)
METAL = Style(
    (145, 205),
    [SIXTEENTHS, EIGHTHS, "x.?...?.x.?...?.", "x.xx" * 4],
    [BACKBEAT],
    [QUARTERS, EIGHTHS],
    [SIXTEENTHS, EIGHTHS, RIFF, "x.xx" * 4],
    [29, 30],
)
#: The snare is between the beats.
PUNK = Style((120, 195), [QUARTERS, "x?..x..." * 2], [OFF_BEATS], [EIGHTHS], METAL.riffs, [29, 30])
DANCE = Style(
    (105, 165),
    [QUARTERS],
    [BACKBEAT, "." * 16],
    [OFF_BEATS, SIXTEENTHS, EIGHTHS],
    [OFF_BEATS, ".xxx" * 4, "x..x..x...x..x..", "x???" * 4],
    [4, 50, 62, 80, 81, 90],
)
HIP_HOP = Style(
    (68, 105),
    ["x..?..??.?x..?..", "x.?....?x.?..?.."],
    [BACKBEAT, "....x..?.?..x..?"],
    [EIGHTHS, SIXTEENTHS],
    ["x......?..x.....", "x..?..?.?.?..?.."],
    [0, 4, 27, 48, 89],
)
METRONOME = Style((60, 200), ["." * 16], ["." * 16], [QUARTERS], ["." * 16], [0])


class Note(NamedTuple):
    step: int
    length: int
    channel: int
    key: int
    velocity: int


def play(_name: Path, random: Generator) -> Take | None:
    styles = [ROCK, METAL, PUNK, DANCE, HIP_HOP, METRONOME]
    style = styles[random.choice(len(styles), p=[0.26, 0.26, 0.12, 0.18, 0.12, 0.06])]
    step_s = 15 / random.uniform(*style.bpm)
    notes: list[Note] = []
    bars = 0
    while bars * 16 * step_s < LENGTH_S + 20:
        length = int(random.choice([4, 4, 8]))
        notes += [it._replace(step=16 * bars + it.step) for it in section(style, length, random)]
        bars += length
    programs = {BASS: random.integers(32, 40), GUITAR: random.choice(style.guitars), midi.DRUMS: 0}
    messages = [
        (0.0, mido.Message("program_change", channel=channel, program=int(program)))
        for channel, program in programs.items()
    ]
    for step, steps, channel, key, velocity in notes:
        struck = mido.Message("note_on", channel=channel, note=key, velocity=velocity)
        messages += [
            (step * step_s, struck),
            ((step + steps * 0.85) * step_s, struck.copy(velocity=0)),
        ]
    beats = np.arange(4 * bars, dtype=np.float64)
    score = midi.Score(messages, 4 * step_s * beats, beats % 4 == 0)
    return midi.perform(score, random, has_drums=True)


def section(style: Style, bars: int, random: Generator) -> list[Note]:
    """Some bars with one pattern, which may begin with a crash and end with a fill."""

    def steps_of(patterns: list[str]) -> list[int]:
        signs = enumerate(str(random.choice(patterns)))
        return [
            step for step, sign in signs if sign == "x" or (sign == "?" and random.random() < 0.5)
        ]

    is_bare = style is METRONOME
    cymbal = 76 if is_bare else int(random.choice(CYMBALS))
    drums = [(step, KICK, 110) for step in steps_of(style.kicks)]
    drums += [(step, SNARE, 115 if step % 2 == 0 else 55) for step in steps_of(style.snares)]
    drums += [(step, cymbal, int(random.integers(70, 100))) for step in steps_of(style.cymbals)]
    if not is_bare and random.random() < 0.12:
        drums = []
    riff = steps_of(style.riffs)
    tune = random.choice([0, 0, 0, 0, 0, 1, 3, 5, 7], 16) * (np.arange(16) > 0) * random.integers(2)
    roots = random.choice([0, 0, 1, 3, 5, 7, 8, 10], 4) + 28

    notes: list[Note] = [] if is_bare or not drums else [Note(0, 4, midi.DRUMS, CRASH, 110)]
    for bar in range(bars):
        fill_from = int(random.choice([8, 12, 16])) if bar == bars - 1 and not is_bare else 16
        fill = [(step, int(random.choice(TOMS)), 100) for step in range(fill_from, 16)]
        for step, key, velocity in [it for it in drums if it[0] < fill_from] + fill:
            notes.append(Note(16 * bar + step, 1, midi.DRUMS, key, velocity))
        for step, end in itertools.pairwise([*riff, 16]):
            root = int(roots[bar % 4] + tune[step])
            notes.append(Note(16 * bar + step, end - step, BASS, root, 100))
            notes += [
                Note(16 * bar + step, end - step, GUITAR, root + it, 100) for it in (12, 19, 24)
            ]
    return notes
