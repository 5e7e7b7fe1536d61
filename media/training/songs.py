"""Finds the songs of each kind, and sets a fifth of them aside for measuring."""

import functools
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from numpy.random import Generator

import band
import beeps
import grooves
import midi
import modules
import recordings
import rock
from take import Take

Play = Callable[[Path, Generator], Take | None]


@dataclass
class Kind:
    #: The songs, by their names.
    songs: dict[str, Path]
    play: Play
    #: How many takes of each song are learnt from.
    takes: int
    sets_aside: bool = True

    def is_set_aside(self, name: str) -> bool:
        return self.sets_aside and zlib.crc32(name.encode()) % 5 == 0


def kinds(work: Path, program: Path) -> dict[str, Kind]:
    files = sorted(it for it in (work / "packages").rglob("*") if it.is_file())

    def ending_in(*suffixes: str) -> dict[str, Path]:
        return {it.stem.lower(): it for it in files if it.suffix.lower() in suffixes}

    def made_up(kind: str) -> dict[str, Path]:
        return {f"{kind}-{number}": Path() for number in range(500)}

    rock_songs = {it.parent.name: it for it in sorted((work / "rock").rglob("notes.mid"))}
    labelled = functools.partial(recordings.play, program=program)
    return {
        "midi": Kind(ending_in(".mid"), midi.play, takes=5),
        "grooves": Kind(ending_in(".mma"), grooves.play, takes=2),
        "modules": Kind(ending_in(".it", ".mod", ".s3m", ".xm"), modules.play, takes=3),
        "band": Kind(made_up("band"), band.play, takes=1),
        "beeps": Kind(made_up("beeps"), beeps.play, takes=1),
        "recordings": Kind(ending_in(".ogg"), labelled, takes=3, sets_aside=False),
        "rock": Kind(rock_songs, rock.play, takes=25, sets_aside=False),
    }
