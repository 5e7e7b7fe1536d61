"""Writes the MIDI files that are inside the Doom archives of a folder beside those archives."""

import struct
import sys
from pathlib import Path

seen: set[bytes] = set()
for path in sorted(Path(sys.argv[1]).rglob("*.wad")):
    archive = path.read_bytes()
    count, index = struct.unpack_from("<ii", archive, 4)
    for start, size in struct.iter_unpack("<ii8x", archive[index : index + 16 * count]):
        lump = archive[start : start + size]
        if lump.startswith(b"MThd") and lump not in seen:
            seen.add(lump)
            path.with_name(f"freedoom-{len(seen)}.mid").write_bytes(lump)
