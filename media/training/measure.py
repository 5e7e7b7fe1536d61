"""Measures the engine's beats on the songs that were set aside, the rock songs and the loops."""

import argparse
import functools
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import loops
import rock
from songs import Play, kinds
from take import RATE, Take, Times, heard_take

#: The speed at each moment of a take, from its start at 0 to its end at 1.
CHANGES: dict[str, tuple[list[float], list[float]]] = {
    "as written": ([0, 1], [1, 1]),
    "speeds up": ([0, 1], [0.85, 1.15]),
    "slows down": ([0, 1], [1.15, 0.85]),
    "jumps": ([0, 0.33, 0.331, 0.66, 0.661, 1], [0.9, 0.9, 1.15, 1.15, 1, 1]),
}


def changed(take: Take, places: list[float], speeds: list[float]) -> Take:
    """The take on a tape whose speed changes."""
    count = len(take.samples)
    steps = 1 / np.interp(np.linspace(0, 1, count), places, speeds)
    times_s = (np.cumsum(steps) - steps[0]) / RATE
    samples = np.interp(np.arange(0, times_s[-1], 1 / RATE), times_s, take.samples)
    beats_s = np.interp(take.beats_s * RATE, np.arange(count), times_s)
    return Take(samples.astype(np.float32), beats_s, take.downbeats)


def share_near(these_s: Times, those_s: Times, within_s: float) -> float:
    if len(these_s) == 0 or len(those_s) == 0:
        return 0
    return float((abs(these_s[:, None] - those_s).min(axis=1) <= within_s).mean())


def marks(truth: Take, program: Path) -> list[float]:
    heard = heard_take(program, truth.samples)
    inside = (heard.beats_s > truth.beats_s[0] - 0.05) & (heard.beats_s < truth.beats_s[-1] + 0.05)
    bars_s = heard.beats_s[inside & heard.downbeats]
    return [
        share_near(heard.beats_s[inside], truth.beats_s, 0.05),
        share_near(truth.beats_s, heard.beats_s, 0.05),
        share_near(bars_s, truth.beats_s[truth.downbeats], 0.07),
    ]


def measure(play: Play, program: Path, change: str, song: Path) -> list[float] | None:
    """Each change of tempo gets another take of the song."""
    take = play(song, np.random.default_rng(zlib.crc32(f"{song.name} {change}".encode())))
    if take is None or not take.is_usable():
        return None
    return marks(changed(take, *CHANGES[change]), program)


def report(name: str, play: Play, songs: list[Path], program: Path) -> None:
    for change in CHANGES:
        with ProcessPoolExecutor() as pool:
            rows = pool.map(functools.partial(measure, play, program, change), songs)
            usable = [row for row in rows if row]
        means = (f"{mean:.1%}" for mean in np.mean(usable, axis=0))
        print(f"{name}, {len(usable)}, {change}:", *means, flush=True)


def looped(folder: Path) -> list[Path]:
    """The loops among some recordings. Of several with one name, only the last is taken."""
    recordings = list({it.name: it for it in sorted(folder.rglob("*.ogg"))}.values())
    with ProcessPoolExecutor() as pool:
        verdicts = pool.map(loops.is_loop, recordings)
        return [path for path, is_loop in zip(recordings, verdicts, strict=True) if is_loop]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that `fetch` filled")
    parser.add_argument("program", type=Path, help="the `hear` example")
    args = parser.parse_args()
    print("kind, songs, tempo: found beats that are true, true beats found, true downbeats")
    known = kinds(args.work, args.program)
    report("rock", rock.whole, list(known["rock"].songs.values()), args.program)
    report("loops", loops.whole, looped(args.work / "unheard"), args.program)
    for wanted in ("midi", "grooves", "modules"):
        kind = known[wanted]
        songs = [song for name, song in kind.songs.items() if kind.is_set_aside(name)]
        report(wanted, kind.play, songs, args.program)


if __name__ == "__main__":
    main()
