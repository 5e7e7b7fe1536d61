"""Makes the lessons of some kinds of song. A lesson is the cues of a take, and its beats."""

import argparse
import functools
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from numpy.random import Generator

from songs import Kind, kinds
from take import CUES, hear


def effects(random: Generator) -> str:
    """Effects of SoX that make a clean take sound like some record. None of them delays it."""
    chosen = [f"bass {random.uniform(-9, 7):.1f} treble {random.uniform(-12, 7):.1f}"]
    if random.random() < 0.3:
        chosen.append(f"overdrive {random.uniform(10, 30):.0f} gain -9")
    if random.random() < 0.6:
        chosen.append(f"reverb {random.uniform(20, 85):.0f} channels 1")
    if random.random() < 0.4:
        chosen.append("compand 0.005,0.15 -70,-60,-36,-20,0,-12")
    chosen.append(f"rate -q {random.choice([24_000, 32_000, 44_100, 44_100])}")
    return " ".join(chosen)


def make(kind: Kind, program: Path, folder: Path, name: str) -> None:
    for number in range(kind.takes):
        path = folder / f"{name}-{number}.npz"
        random = np.random.default_rng([zlib.crc32(name.encode()), number])
        take = None if path.exists() else kind.play(kind.songs[name], random)
        if take is None or not take.is_usable():
            continue
        cues = np.frombuffer(hear(program, "cues", take.samples, effects(random)), "<f4")
        np.savez(path, cues=cues.reshape(-1, CUES), beats_s=take.beats_s, downbeats=take.downbeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that `fetch` filled")
    parser.add_argument("program", type=Path, help="the `hear` example")
    parser.add_argument("kinds", nargs="+", help="kinds of song, as `songs.py` names them")
    args = parser.parse_args()
    known = kinds(args.work, args.program)
    for wanted in args.kinds:
        kind, folder = known[wanted], args.work / "lessons" / wanted
        folder.mkdir(parents=True, exist_ok=True)
        names = [name for name in kind.songs if not kind.is_set_aside(name)]
        with ProcessPoolExecutor() as pool:
            list(pool.map(functools.partial(make, kind, args.program, folder), names))
        print(f"{wanted}: {len(list(folder.iterdir()))} lessons of {len(names)} songs", flush=True)


if __name__ == "__main__":
    main()
