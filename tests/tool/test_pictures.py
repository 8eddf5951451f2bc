"""PNG and JPEG are counted as stored, and damaged ones are not counted at all."""

import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tool import count, expect_failure, expect_values, noise
from writers import chunk, encoded, write_png

NAMES = {1: ["grey"], 2: ["grey", "A"], 3: list("RGB"), 4: list("RGBA")}
COLOUR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}
PALETTE = 3


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("channels, depth", [(1, 1), (1, 2), (1, 4)] + [(c, d) for c in NAMES for d in (8, 16)])
def test_png_values_are_counted_as_stored(channels, depth, interlaced):
    pixels = noise((19, 37, channels), np.uint16, 1 << depth)
    gamma = chunk(b"gAMA", struct.pack(">I", 20000))
    result = count(write_png(pixels, depth, COLOUR_TYPES[channels], gamma, interlaced))
    expect_values(result, NAMES[channels], pixels, 65536 if depth == 16 else 256)


@pytest.mark.parametrize("depth", [2, 8])
@pytest.mark.parametrize("channels", [3, 4])
def test_a_palette_gives_colours_and_alpha_only_if_it_has_some(channels, depth):
    palette = noise((4, 4), np.uint8)
    palette[2:, 3] = 255
    indices = noise((19, 37), np.uint8, 4)
    extra = chunk(b"PLTE", palette[:, :3].tobytes())
    if channels == 4:
        extra += chunk(b"tRNS", palette[:2, 3].tobytes())
    expect_values(count(write_png(indices, depth, PALETTE, extra)), NAMES[channels], palette[indices, :channels], 256)


def test_a_colour_key_adds_no_alpha():
    pixels = noise((9, 9, 3), np.uint8, 2)
    expect_values(count(write_png(pixels, 8, 2, chunk(b"tRNS", bytes(6)))), NAMES[3], pixels, 256)


def test_an_index_outside_the_palette_is_an_error():
    expect_failure(1, ["in.png", "palette"], write_png(np.full((2, 2), 9), 8, PALETTE, chunk(b"PLTE", bytes(6))))


def test_a_huge_picture_is_refused_by_its_header():
    expect_failure(1, ["in.png", "limit"], write_png(np.zeros((1, 1)), 8, 0, size=(100000, 100000)))


@pytest.mark.parametrize("mode, options", [("RGB", {}), ("RGB", {"progressive": True}), ("L", {}), ("CMYK", {})])
def test_jpeg_matches_another_reader(mode, options):
    Image.fromarray(noise((45, 67, 3), np.uint8)).convert(mode).save("in.jpg", **options)
    pixels = np.asarray(Image.open("in.jpg"))
    expect_values(count("in.jpg"), ["grey"] if mode == "L" else list(mode), pixels, 256)


@pytest.mark.parametrize("name", ["in.png", "in.jpg"])
@pytest.mark.parametrize("kept", [20, 1500, -14])
def test_a_picture_cut_short_is_an_error(name, kept):
    Image.fromarray(noise((64, 64, 3), np.uint8)).save(name)
    Path(name).write_bytes(Path(name).read_bytes()[:kept])
    expect_failure(1, [name, "damaged"], name)


def test_a_png_with_a_changed_byte_is_an_error():
    data = bytearray(Path(write_png(noise((64, 64), np.uint8), 8, 0)).read_bytes())
    data[1000] ^= 1
    expect_failure(1, ["standard input", "damaged"], "-", stdin=bytes(data))


def test_flags_that_contradict_the_picture_are_errors():
    name = write_png(noise((4, 4, 3), np.uint8), 8, 2)
    expect_failure(1, [name, "--type"], name, "--type", "u16")
    expect_failure(1, [name, "--channels"], name, "--channels", 4)


def test_any_number_of_text_chunks_is_skipped():
    pixels = noise((4, 4), np.uint8)
    expect_values(count(write_png(pixels, 8, 0, chunk(b"tEXt", b"note\0words") * 1100)), ["grey"], pixels, 256)


@pytest.mark.parametrize("change", [
    lambda data, scan: data.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1),
    lambda data, scan: data[:scan] + b"junk" + data[scan:],
    lambda data, scan: data[:scan + 12] + b"\0" + data[scan + 13:],
    lambda data, scan: data[:-2] + bytes(20) + data[-2:],
    lambda data, scan: data + b"a trailer, with \xff\xd8\xff in it",
], ids=["zeros in the header", "junk in the header", "a spectrum that ends at 0", "zeros after the scan", "a trailer"])
def test_a_sloppy_jpeg_has_the_pixels_of_a_clean_one(change):
    data = encoded(noise((45, 67, 3), np.uint8), "JPEG")
    Path("in.jpg").write_bytes(change(data, data.index(b"\xff\xda")))
    expect_values(count("in.jpg"), list("RGB"), np.asarray(Image.open("in.jpg")), 256)


def test_a_jpeg_whose_scan_has_bytes_left_over_is_damaged():
    data = encoded(noise((45, 67, 3), np.uint8), "JPEG")
    expect_failure(1, ["damaged"], "-", stdin=data[:-2] + b"left over" * 9 + data[-2:])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
def test_a_picture_is_not_taken_for_raw_samples_unless_its_name_says_so(kind):
    data = encoded(noise((4, 4), np.uint8), kind)
    expect_failure(1, [kind, "--type"], "-", "--type", "u8", stdin=data)
    Path("in.raw").write_bytes(data)
    expect_values(count("in.raw", "--type", "u8"), ["value"], np.frombuffer(data, np.uint8), 256)
