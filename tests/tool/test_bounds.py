"""Input past a limit is refused at once, and below it time and memory grow in step with the input."""

import os
import struct
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image

from tool import SANITIZED, expect_failure, histogram, measure, noise
from writers import chunk, encoded


def expect_refusal_at_once(words, *arguments, **more):
    message, seconds, mib = measure(*arguments, **more)
    assert words in message
    assert seconds < 1 and (mib < 64 or SANITIZED)


def sparse(name, head, size):
    with open(name, "wb") as file:
        file.write(head)
        file.truncate(size)
    return name


def test_a_huge_file_is_refused_before_it_is_read():
    header = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 40000, 40000, 8, 2, 0, 0, 0))
    expect_refusal_at_once("limit of 1073741824 pixels", sparse("a.png", header, 1 << 32))
    expect_refusal_at_once("limit of 8 GiB", sparse("a.csv", b"1\n" * 99, (1 << 33) + 1))
    expect_refusal_at_once("limit of 32 GiB", sparse("a.raw", b"", 1 << 36), "--type", "u8", "--tiles", "2x1")


def test_an_endless_line_is_refused_and_the_longest_is_not():
    with open("/dev/zero", "rb") as zeros, subprocess.Popen(["tr", "\\0", "1"], stdin=zeros,
                                                            stdout=subprocess.PIPE) as ones:
        expect_refusal_at_once("line past the limit of 4 MiB", "-", stdin=ones.stdout)
    Path("a.csv").write_text("x\n" + " " * ((4 << 20) - 1) + "7\n")
    assert sum(histogram("a.csv", "--device", "cpu")["counts"]) == 1


def test_a_small_file_cannot_ask_for_endless_work():
    tags = {256: 8, 257: 8, 258: 8, 262: 1, 322: 1 << 15, 323: 1 << 15, 324: 8, 325: 4}
    Path("a.tif").write_bytes(b"II*\0\x08\0\0\0" + struct.pack("<H", len(tags))
                              + b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
                              + bytes(4))
    expect_refusal_at_once("tiles of 32768x32768 are past the limit", "a.tif")

    # A first scan that leaves nothing to refine may come again and again with no warning.
    Image.new("L", (8, 8)).save("a.jpg", progressive=True)
    jpeg = Path("a.jpg").read_bytes()
    start = jpeg.index(b"\xff\xda")
    scan = jpeg[start:start + 9] + b"\0" + jpeg[start + 10:jpeg.index(b"\xff\xc4", start)]
    Path("a.jpg").write_bytes(jpeg[:start] + scan * 600 + b"\xff\xd9")
    expect_failure(1, ["limit of 500 scans"], "a.jpg")


def write_text(name, scale):
    Path(name).write_text("name,x\n" + '"a, b",1.25\n' * (40000 * scale))


def write_wide_text(name, scale):
    Path(name).write_text("x,note\n" + ('1,"' + 'a ""b"" ' * (500 * scale) + '"\n') * 200)


def write_picture(name, scale):
    assert cv2.imwrite(name, noise((100 * scale, 2000, 3), np.uint8).astype("f4" if "exr" in name else "u1"))


def write_pages(name, scale):
    page = Image.new("L", (8, 8))
    page.save(name, save_all=True, append_images=[page] * (50 * scale))


def write_array(name, scale):
    np.save(name, np.asfortranarray(noise((500 * scale, 1000), np.uint16)))


@pytest.mark.parametrize("write, name, flags", [
    (write_text, "a.csv", []), (write_wide_text, "a.csv", []), (write_picture, "a.png", []),
    (write_picture, "a.jpg", []), (write_picture, "a.tif", []), (write_picture, "a.exr", []),
    (write_pages, "a.tif", ["--batch"]), (write_array, "a.npy", ["--tiles", "4x4", "--bins", "9"]),
])
def test_ten_times_the_input_costs_about_ten_times_as_much(write, name, flags):
    costs = []
    for scale in 1, 10:
        write(name, scale)
        message, *cost = measure(name, *flags)
        assert message == ""
        costs.append(cost)
    # The square would be a hundred.
    assert costs[1][0] < 25 * (costs[0][0] + 0.01) and costs[1][1] < 10 * costs[0][1]


def expect_little_memory(*arguments):
    message, _, mib = measure(*arguments)
    assert message == "" and (mib < 64 or SANITIZED)


@pytest.mark.parametrize("name", ["a.tif", "a.npy"])
def test_a_stack_takes_the_memory_of_a_page(name):
    shape = (96, 1024, 1024)
    if name == "a.tif":
        tifffile.imwrite(name, shape=shape, dtype="u1")
    else:
        np.lib.format.open_memmap(name, "w+", "u1", shape)
    np.save("mask.npy", np.eye(1024, dtype=bool))
    np.save("weights.npy", np.ones(shape[1:], np.float32))
    expect_little_memory(name, "--mask", "mask.npy", "--weights", "weights.npy")


def test_the_limit_of_pixels_is_for_one_page():
    tifffile.imwrite("a.tif", shape=(257, 2048, 2048), dtype="u1")
    assert histogram("a.tif", "--roi", "2047,2047,1,1", "--device", "cpu")["counts"][0] == 257


@pytest.mark.parametrize("name", ["a.png", "a.tif", "tiles.tif", "strip.tif", "a.npy", "fortran.npy"])
def test_a_region_takes_the_memory_of_its_own_pixels(name):
    pixels = np.zeros((10000, 10000), np.uint8, "F" if "fortran" in name else "C")
    if name == "a.png":
        Path(name).write_bytes(encoded(pixels, "PNG", compress_level=1))
    elif name.endswith("npy"):
        np.save(name, pixels)
    else:
        tifffile.imwrite(name, pixels, **{"a.tif": {}, "tiles.tif": dict(tile=(256, 256)),
                                          "strip.tif": dict(compression="zlib", rowsperstrip=10000)}[name])
    expect_little_memory(name, "--roi", "5000,9000,100,100", "--mask", name)
    os.remove(name)
