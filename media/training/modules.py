"""Plays part of a tracker module with libopenmpt, and counts its rows for the beats."""

import ctypes
from pathlib import Path

import numpy as np
from numpy.random import Generator

from take import LENGTH_S, RATE, Take

#: The row is asked for after this many samples.
BLOCK = 160
#: Patterns of other lengths may not be in four.
PATTERN_ROWS = (32, 64, 128, 256)


def play(path: Path, random: Generator) -> Take | None:
    library = ctypes.CDLL("libopenmpt.so.0")
    library.openmpt_module_create_from_memory2.restype = ctypes.c_void_p
    library.openmpt_module_get_duration_seconds.restype = ctypes.c_double
    file = path.read_bytes()
    address = library.openmpt_module_create_from_memory2(
        file, ctypes.c_size_t(len(file)), *[None] * 7
    )
    if address is None:
        return None
    module = ctypes.c_void_p(address)
    spare_s = max(0, library.openmpt_module_get_duration_seconds(module) - LENGTH_S)
    library.openmpt_module_set_position_seconds(module, ctypes.c_double(random.uniform(0, spare_s)))

    blocks = np.zeros((int(LENGTH_S * RATE / BLOCK), BLOCK), np.float32)
    rows, patterns = [], set()
    for block in blocks:
        samples = ctypes.c_void_p(block.ctypes.data)
        if not library.openmpt_module_read_float_mono(
            module, RATE, ctypes.c_size_t(BLOCK), samples
        ):
            break
        rows.append(library.openmpt_module_get_current_row(module))
        patterns.add(library.openmpt_module_get_current_pattern(module))
    lengths = [library.openmpt_module_get_pattern_num_rows(module, it) for it in patterns]
    library.openmpt_module_destroy(module)
    if not all(length in PATTERN_ROWS for length in lengths):
        return None

    starts = np.flatnonzero(np.diff(rows)) + 1
    numbers, times_s = np.array(rows)[starts], (starts + 0.5) * BLOCK / RATE
    # A pattern that is left in the middle of a bar may be in another metre.
    if len(numbers) < 64 or ((np.diff(numbers) - 1) % 16).any():
        return None
    row_s = float(np.median(times_s[4:] - times_s[:-4])) / 4
    beat_rows = 8 if 60 / (4 * row_s) > 185 else 4 if 60 / (4 * row_s) > 72 else 2
    is_beat = numbers % beat_rows == 0
    return Take(blocks.ravel(), times_s[is_beat], numbers[is_beat] % (4 * beat_rows) == 0)
