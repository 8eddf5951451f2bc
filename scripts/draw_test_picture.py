#!/usr/bin/env python3
"""Draws mountains in haze as a PNG, so that there is something to count and to correct."""

import argparse
import functools
import math
import struct
import zlib
from pathlib import Path

HAZE = (140, 145, 155)

Colour = tuple[int, int, int]


def blend(first: Colour, second: Colour, part: float) -> Colour:
    part = min(max(part, 0.0), 1.0)
    red, green, blue = (round(a + (b - a) * part) for a, b in zip(first, second))
    return red, green, blue


@functools.cache
def lattice(x: int, y: int) -> float:
    return math.sin(x * 12.9898 + y * 78.233) * 43758.5453 % 1


def roughness(x: float, y: float) -> float:
    """Smooth noise at several scales, around 0."""
    total = 0.0
    for scale in (1, 2, 4, 8, 16):
        (left, across), (top, down) = divmod(x * scale, 1), divmod(y * scale, 1)
        rows = [lattice(int(left), int(top) + i) * (1 - across) + lattice(int(left) + 1, int(top) + i) * across
                for i in (0, 1)]
        total += (rows[0] * (1 - down) + rows[1] * down - 0.5) / scale ** 0.9
    return total


@functools.cache
def ridge(layer: int, x: float) -> float:
    return 0.82 - 0.14 * layer + 0.16 * roughness(2.5 * x, 7 * layer)


def colour_at(x: float, y: float, haze: float) -> Colour:
    """Both coordinates are in units of the picture's height."""
    for layer, rock in enumerate([(50, 110, 45), (95, 105, 50), (130, 95, 80), (80, 90, 150)]):
        if y > ridge(layer, x):
            slope = roughness(9 * x + 4 * y, 6 * y + 9 * layer) - roughness(9 * x + 4 * y + 0.1, 6 * y + 9 * layer)
            lit = blend((0, 5, 20), rock, 0.7 + 0.9 * slope)
            return blend(lit, HAZE, haze - 0.05 + 0.05 * layer + y - ridge(layer, x))
    sky = blend((70, 120, 210), (240, 190, 150), 2 * y)
    return blend(blend(sky, (255, 250, 240), 1.2 * roughness(3 * x, 10 * y)), HAZE, haze)


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--clear", action="store_true", help="larger and with no haze, as beside the README's scopes")
    arguments = parser.parse_args()
    width, height, haze = (1280, 800, 0.0) if arguments.clear else (480, 300, 0.6)
    rows = b"".join(b"\0" + b"".join(bytes(colour_at(x / height, y / height, haze)) for x in range(width))
                    for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    arguments.file.write_bytes(
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


if __name__ == "__main__":
    main()
