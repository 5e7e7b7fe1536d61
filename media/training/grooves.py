"""Writes songs in the styles of the accompaniment program MMA, with random chords and tunes."""

import functools
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.random import Generator

import midi
from take import LENGTH_S, Take

CHORDS = ["C", "Dm", "Em", "F", "G", "Am", "G7", "Bb", "Dm7", "FM7"]
#: The lengths of notes that fill a beat, as MMA writes them.
FIGURES = [["4"], ["4"], ["8", "8"], ["8", "8"], ["8.", "16"]]


def play(style: Path, random: Generator) -> Take | None:
    text = style.read_text(encoding="latin-1")
    grooves = re.findall(r"^\s*DefGroove\s+(\S+)", text, re.IGNORECASE | re.MULTILINE)
    grooves = [name for name in grooves if not re.search("intro|end|fill", name, re.IGNORECASE)]
    metres = set(re.findall(r"^\s*Time\s+(\S+)", text, re.IGNORECASE | re.MULTILINE))
    if not grooves or metres not in ({"3"}, {"4"}):
        return None
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "song.mma")
        write = functools.partial(song, style, str(random.choice(grooves)), int(metres.pop()))
        # A style does not state its tempo. A busy one is played slower than a plain one.
        draft = compiled(source, write(bpm=60, has_tune=False, random=random))
        if draft is None:
            return None
        bpm = likely_bpm(draft, style.stem, random)
        source = source.with_stem("again")
        final = compiled(source, write(bpm=bpm, has_tune=random.random() < 0.6, random=random))
        return midi.play(source.with_suffix(".mid"), random) if final else None


def compiled(source: Path, text: str) -> midi.Score | None:
    source.write_text(text)
    if subprocess.run(["mma", source], capture_output=True, check=False).returncode != 0:
        return None
    return midi.read(source.with_suffix(".mid"))


def likely_bpm(draft: midi.Score, name: str, random: Generator) -> int:
    """The draft is at 60 BPM, so its seconds are beats."""
    struck = {round(at * 12) for at, it in draft.messages if it.type == "note_on" and it.velocity}
    per_beat = len(struck) / len(draft.beats_s)
    if re.search("ballad|slow|blues", name):
        low, high = 64, 105
    else:
        low, high = (78, 135) if per_beat > 2.8 else (95, 190)
    return round(float(np.exp(random.uniform(np.log(low), np.log(high)))))


def song(style: Path, groove: str, metre: int, bpm: int, has_tune: bool, random: Generator) -> str:
    lines = [f"RndSeed {random.integers(1 << 30)}", f"Tempo {bpm}", f"Use {style}"]
    lines += [f"Groove {groove}", f"Solo Voice {random.choice([0, 26, 52, 53, 65, 73, 81])}"]
    chords = random.choice(CHORDS, 4).repeat(random.choice([1, 1, 2]))
    bars = 4 if bpm == 60 else int(LENGTH_S * bpm / 60 / metre) + 2
    for bar in range(bars):
        notes = f"{{ {tune(metre, random)} }}" if has_tune else ""
        lines.append(f"{chords[bar % len(chords)]} {notes}")
    return "\n".join(lines) + "\n"


def tune(metre: int, random: Generator) -> str:
    """One bar of melody, in which some notes are tied over the beat."""
    notes: list[str] = []
    for _ in range(metre):
        for length in FIGURES[random.integers(len(FIGURES))]:
            is_tied = notes and random.random() < 0.35
            notes.append(f"{notes.pop()}+{length}" if is_tied else length)
    return " ".join(f"{length}{random.choice(list('cdegar'))};" for length in notes)
