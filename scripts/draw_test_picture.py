#!/usr/bin/env python3
"""Draws a sunset over hills as a PNG, so that there is something to count."""

import argparse
import math
import struct
import zlib
from pathlib import Path

WIDTH, HEIGHT = 640, 400

Colour = tuple[int, int, int]


def blend(first: Colour, second: Colour, part: float) -> Colour:
    part = min(max(part, 0.0), 1.0)
    red, green, blue = (round(a + (b - a) * part) for a, b in zip(first, second))
    return red, green, blue


def colour_at(x: float, y: float) -> Colour:
    """Both coordinates are in units of the picture's height."""
    ridge = 0.68 + 0.05 * math.sin(5 * x) + 0.02 * math.sin(13 * x + 1)
    if y > ridge:
        return blend((70, 110, 60), (10, 35, 25), (y - ridge) * 3)
    sky = blend((40, 80, 190), (250, 160, 90), y / 0.7)
    return blend(sky, (255, 245, 200), 1.4 - 5 * math.hypot(x - 1.1, y - 0.5))


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    rows = b"".join(b"\0" + b"".join(bytes(colour_at(x / HEIGHT, y / HEIGHT)) for x in range(WIDTH))
                    for y in range(HEIGHT))
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0)
    parser.parse_args().file.write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


if __name__ == "__main__":
    main()
