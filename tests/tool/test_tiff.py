"""TIFF in each of its layouts."""

import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tool import count, expect_failure, expect_values, noise


def save(pixels, byte_order="<", tile=None, planar=False):
    """Pillow writes no tiles, planes or wide colour."""
    height, width, channels = pixels.shape
    planes = np.split(pixels, channels, 2) if planar else [pixels]
    if tile:
        padded = [np.pad(plane, [(0, -height % tile), (0, -width % tile), (0, 0)], constant_values=1)
                  for plane in planes]
        planes = [plane[y:y + tile, x:x + tile] for plane in padded
                  for y in range(0, height, tile) for x in range(0, width, tile)]
    parts = [plane.astype(pixels.dtype.newbyteorder(byte_order)).tobytes() for plane in planes]
    offsets = [8 + i * len(parts[0]) for i in range(len(parts))]
    tags = {256: [width], 257: [height], 258: [8 * pixels.itemsize], 262: [1 + (channels > 2)], 277: [channels],
            284: [1 + planar], 339: [1 + "uif".index(pixels.dtype.kind)]}
    sizes = list(map(len, parts))
    tags |= {322: [tile], 323: [tile], 324: offsets, 325: sizes} if tile else {273: offsets, 279: sizes}
    body, entries = b"".join(parts), b""
    for tag, values in sorted(tags.items()):
        entries += struct.pack(byte_order + "HHII", tag, 4, len(values), 8 + len(body) if values[1:] else values[0])
        body += struct.pack(f"{byte_order}{len(values)}I", *values)
    head = {"<": b"II", ">": b"MM"}[byte_order] + struct.pack(byte_order + "HI", 42, 8 + len(body))
    Path("in.tif").write_bytes(head + body + struct.pack(byte_order + "H", len(tags)) + entries + bytes(4))


@pytest.mark.parametrize("dtype, layout", [
    ("u1", {}), ("u2", {"byte_order": ">"}), ("i2", {"tile": 16}), ("u4", {"planar": True}), ("f2", {}),
    ("f4", {"tile": 16, "planar": True, "byte_order": ">"}), ("f8", {}),
])
def test_every_layout_gives_each_pixel_its_place(dtype, layout):
    pixels = noise((21, 37, 3), np.uint8, 100)
    save(pixels.astype(dtype), **layout)
    result = count("in.tif", "--roi", "2,1,35,20", "--range", "0:100", "--bins", 100, "--device", "cpu")
    expect_values(result, ["R", "G", "B"], pixels[1:, 2:], 100)


@pytest.mark.parametrize("compression", ["tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"])
def test_compressed_strips_are_decoded(compression):
    Image.fromarray(noise((300, 200, 3), np.uint8)).save("in.TIFF", compression=compression)
    expect_values(count("in.TIFF"), ["R", "G", "B"], np.asarray(Image.open("in.TIFF")), 256)


def test_one_bit_and_a_palette_are_unpacked():
    bits = noise((9, 13), np.uint8, 2)
    Image.fromarray(bits != 0).save("in.tif", compression="group4")
    expect_values(count("in.tif"), ["grey"], bits, 256)
    indexed = Image.fromarray(noise((9, 13, 3), np.uint8)).quantize(7)
    indexed.save("in.tif")
    expect_values(count("in.tif"), ["R", "G", "B"], np.asarray(indexed.convert("RGB")), 256)


def test_every_page_counts():
    pages = noise((3, 9, 13), np.uint16)
    first, *others = map(Image.fromarray, pages)
    first.save("in.tif", save_all=True, append_images=others)
    expect_values(count("in.tif"), ["grey"], pages, 65536)
    assert [each["stats"]["max"] for each in count("in.tif", "--batch", "--stats")["histograms"]] == \
        pages.max((1, 2)).tolist()
    first.save("in.tif", save_all=True, append_images=[Image.new("L", (2, 2))])
    expect_failure(1, ["in.tif", "page 2"], "in.tif")


@pytest.mark.parametrize("compression, change", [
    (None, lambda data: data[:-100]), ("tiff_lzw", lambda data: data[:len(data) // 2]),
    ("tiff_adobe_deflate", lambda data: data[:100] + bytes(500) + data[600:]),
])
def test_a_damaged_file_is_refused(compression, change):
    Image.fromarray(noise((60, 70), np.uint8, 9)).save("in.tif", compression=compression)
    expect_failure(1, ["standard input", "TIFF"], "-", stdin=change(Path("in.tif").read_bytes()))
