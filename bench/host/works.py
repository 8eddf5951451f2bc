"""The works on pictures in host memory, and their pixels."""

import importlib
from dataclasses import dataclass
from typing import Any

numpy = importlib.import_module("numpy")

# A NumPy array. Its types are not there to check against, since only the benchmark needs it.
Array = Any

SIZES = {"256x256": (256, 256), "1080p": (1920, 1080), "24 MP": (6000, 4000)}
CONTENTS = ["photo", "flat", "noise", "bars"]
EQUALIZE, CLAHE = 2, 5  # as in vkhist_operation


@dataclass(frozen=True)
class Work:
    name: str
    channels: int = 1
    bits: int = 8  # 32 is f32
    bins: int = 256
    range: tuple[float, float] = (0, 256)
    counts_luma: bool = False
    is_masked: bool = False
    operation: int = 0


WORKS = [
    Work("grey8"),
    Work("RGB8", channels=3),
    Work("RGBA8", channels=4),
    Work("luma of RGBA8", channels=4, counts_luma=True),
    Work("masked grey8", is_masked=True),
    Work("12 bits", bits=12, bins=4096, range=(0, 4096)),
    Work("16 bits", bits=16, bins=65536, range=(0, 65536)),
    Work("f32 in 600 bins", bits=32, bins=600, range=(0, 1)),
    Work("equalize grey8", operation=EQUALIZE),
    Work("CLAHE of grey8", operation=CLAHE),
]


def colours(content: str, photo: Array, width: int, height: int) -> Array:
    """RGBA8."""
    if content == "noise":
        return numpy.random.default_rng(1).integers(0, 256, (height, width, 4), numpy.uint8)
    pixels = numpy.full((height, width, 4), 255, numpy.uint8)
    if content == "photo":
        pixels[..., :3] = numpy.tile(photo, (height // len(photo) + 1, width // len(photo[0]) + 1, 1))[:height, :width]
    elif content == "bars":
        pixels[..., :3] = 191 * (numpy.arange(width)[:, None] * 8 // width >> numpy.arange(3) & 1)
    else:
        pixels[..., :3] = (200, 120, 40)
    return pixels


def samples_of(work: Work, content: str, rgba: Array) -> Array:
    """Grey is the green channel. Deeper types fill their low bits with noise, but for flat colours."""
    random = numpy.random.default_rng(2)
    grey = rgba[..., 1]
    if work.bits == 8:
        return numpy.ascontiguousarray(rgba[..., :work.channels] if work.channels > 1 else grey)
    if work.bits == 32:
        if content == "photo":
            return random.standard_normal(grey.shape, numpy.float32) / 8 + numpy.float32(0.5)
        return (grey / numpy.float32(255)) ** 2
    low = random.integers(0, 1 << work.bits - 8, grey.shape, numpy.uint16) if content in ("photo", "noise") else 0
    return grey.astype(numpy.uint16) << work.bits - 8 | low


def ellipse(width: int, height: int) -> Array:
    down, across = numpy.linspace(-1, 1, height)[:, None], numpy.linspace(-1, 1, width)
    return (across ** 2 + down ** 2 <= 1).astype(numpy.uint8) * numpy.uint8(255)
