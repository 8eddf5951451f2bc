"""OpenEXR files, as OpenCV and the OpenEXR tools write them, and some written here."""

import struct
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from tool import count, expect_failure, output, run

HALF = [cv2.IMWRITE_EXR_TYPE, cv2.IMWRITE_EXR_TYPE_HALF]
COMPRESSIONS = ["NO", "RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A"]


def picture(channels):
    """Smooth enough to compress, and different in each place and channel."""
    y, x, channel = np.mgrid[:45, :70, :channels]
    return np.float32(2 ** (y / 9 - 3) + x // 3 * (channel + 1))


def expect_same(name, pixels, names):
    """The tiles tell where each value went."""
    np.save("expected.npy", pixels)
    flags = ["--tiles", "5x4", "--range", "0:100", "--bins", 50, "--stats", "--device", "cpu"]
    ours = count(name, *flags)["histograms"]
    expected = count("expected.npy", "--channels", len(names), *flags)["histograms"]
    assert [each.pop("name") for each in ours[:len(names)]] == names
    for got, wanted in zip(ours, expected, strict=True):
        assert (got["counts"], got["stats"]) == (wanted["counts"], wanted["stats"])


def as_opencv_reads(name):
    pixels = cv2.imread(name, cv2.IMREAD_UNCHANGED)
    return pixels[..., None] if pixels.ndim == 2 else pixels[..., [2, 1, 0, 3][:pixels.shape[2]]]


@pytest.mark.parametrize("compression", COMPRESSIONS)
@pytest.mark.parametrize("depth, names", [(HALF, "R G B A"), ([], "R G B"), (HALF, "Y")])
def test_each_compression_gives_the_stored_values(compression, depth, names):
    flags = depth + [cv2.IMWRITE_EXR_COMPRESSION, getattr(cv2, "IMWRITE_EXR_COMPRESSION_" + compression)]
    cv2.imwrite("in.exr", picture(len(names.split())), flags)
    expect_same("in.exr", as_opencv_reads("in.exr"), names.split())


@pytest.mark.parametrize("flags", [["-t", "16", "32"], ["-m", "-z", "piz"], ["-r", "-z", "none"]])
def test_tiles_and_the_first_level_of_a_mipmap(flags):
    cv2.imwrite("lines.exr", picture(3), HALF)
    subprocess.run(["exrmaketiled", *flags, "lines.exr", "in.exr"], check=True)
    expect_same("in.exr", as_opencv_reads("lines.exr"), ["R", "G", "B"])


def write_plain(name, channels, corner=(0, 0), sampling=1):
    """Uncompressed scan lines. `channels` is a 2-D array by name."""
    def attribute(key, kind, value):
        return f"{key}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value

    channels = dict(sorted(channels.items()))
    height, width = next(iter(channels.values())).shape
    window = struct.pack("<4i", *corner, corner[0] + width - 1, corner[1] + height - 1)
    listed = b"".join(key.encode() + b"\0" + struct.pack("<4i", "Ief".index(values.dtype.char), 0, sampling, sampling)
                      for key, values in channels.items())
    head = b"v/1\x01\x02\0\0\0" + b"".join(attribute(*each) for each in [
        ("channels", "chlist", listed + b"\0"), ("compression", "compression", b"\0"), ("dataWindow", "box2i", window),
        ("displayWindow", "box2i", window), ("lineOrder", "lineOrder", b"\0"),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)), ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1))]) + b"\0"
    rows = [b"".join(values[y].tobytes() for values in channels.values()) for y in range(height)]
    offsets = len(head) + 8 * height + np.arange(height, dtype="<u8") * (8 + len(rows[0]))
    with open(name, "wb") as file:
        file.write(head + offsets.tobytes())
        file.writelines(struct.pack("<2i", corner[1] + y, len(row)) + row for y, row in enumerate(rows))


def test_colours_are_picked_from_among_other_channels_of_any_type():
    red, green, blue = np.moveaxis(np.float16(picture(3)), 2, 0)
    write_plain("in.exr", {"R": red, "G": np.float32(green), "B": blue, "Z": np.float32(red), "D.id": np.uint32(red)},
                corner=(-7, 100))
    expect_same("in.exr", np.float32(np.dstack([red, green, blue])), ["R", "G", "B"])


@pytest.mark.parametrize("compression", ["rle", "zip", "piz", "pxr24", "b44", "b44a"])
def test_compressed_halves_beside_floats(compression):
    red, green, blue = np.moveaxis(np.float16(picture(3)), 2, 0)
    write_plain("plain.exr", {"R": red, "G": np.float32(green), "B": blue, "Z": np.float32(red)})
    subprocess.run(["exrmaketiled", "-z", compression, "plain.exr", "in.exr"], check=True)
    expect_same("in.exr", as_opencv_reads("in.exr"), ["R", "G", "B"])


def test_without_colours_all_the_channels_count():
    write_plain("in.exr", {"id": np.uint32(picture(1)[..., 0])})
    expect_same("in.exr", np.uint32(picture(1)), ["id"])


def test_many_channels_are_counted_apart():
    write_plain("in.exr", {name: np.full((2, 2), i, np.float16) for i, name in enumerate("abcdef")})
    got = count("in.exr", "--stats", "--device", "cpu")["histograms"]
    assert [(each["name"], each["stats"]["mean"]) for each in got] == list(zip("abcdef", range(6)))


@pytest.mark.parametrize("layer, others", [
    ("Scene.Combined.", []), ("View.Combined.", ["View.Depth.Z", "View.Mist.R", "View.Mist.G", "View.Mist.B"]),
    ("beauty.", ["Z"]), ("", ["a.Combined.R", "a.Combined.G", "a.Combined.B"])])
def test_the_colours_of_a_layer_are_found_and_put_in_order(layer, others):
    pixels = picture(4)
    write_plain("in.exr", {layer + name: pixels[..., i].copy() for i, name in enumerate("RGBA")}
                | dict.fromkeys(others, 0 * pixels[..., 0]))
    expect_same("in.exr", pixels, list("RGBA"))


@pytest.mark.parametrize("names", [["R", "Z", "depth"], [f"{layer}.{colour}" for layer in "ab" for colour in "RGB"]])
def test_channels_that_are_not_one_set_of_colours_are_not_metered(names):
    write_plain("in.exr", dict.fromkeys(names, np.ones((2, 2), np.float16)))
    expect_failure(1, ["not grey or RGB"], "exposure", "in.exr", "--device", "cpu")


def test_what_cannot_be_counted_is_refused():
    plane = np.zeros((4, 4), np.float16)
    write_plain("mixed.exr", {"a": plane, "b": np.uint32(plane)})
    write_plain("subsampled.exr", {"Y": plane}, sampling=2)
    cv2.imwrite("part.exr", picture(1))
    subprocess.run(["exrmultipart", "-combine", "-i", "part.exr::a", "part.exr::b", "-o", "parts.exr"], check=True,
                   capture_output=True)
    for name, words in [("mixed", "mixes"), ("subsampled", "subsampled"), ("parts", "parts")]:
        expect_failure(1, [name + ".exr", words], name + ".exr", "--device", "cpu")


def test_dwa_is_read_rightly_or_refused():
    cv2.imwrite("lines.exr", picture(3), HALF)
    subprocess.run(["exrmaketiled", "-z", "dwaa", "lines.exr", "in.exr"], check=True)
    if run("in.exr", "--device", "cpu").returncode == 0:
        expect_same("in.exr", as_opencv_reads("in.exr"), ["R", "G", "B"])
    else:
        expect_failure(1, ["DWA"], "in.exr", "--device", "cpu")


@pytest.mark.parametrize("compression", ["NO", "ZIP", "PIZ"])
def test_a_file_that_is_cut_short_is_an_error(compression):
    flags = [cv2.IMWRITE_EXR_COMPRESSION, getattr(cv2, "IMWRITE_EXR_COMPRESSION_" + compression)]
    cv2.imwrite("whole.exr", picture(3), flags)
    whole = open("whole.exr", "rb").read()
    for length in (6, 100, 400, len(whole) // 2, len(whole) - 1):
        expect_failure(1, ["OpenEXR"], "-", "--device", "cpu", stdin=whole[:length])


def test_a_channels_name_that_is_not_utf_8_stays_valid_text():
    write_plain("in.exr", {"a~\x9bz": np.ones((2, 2), np.float32)})
    Path("in.exr").write_bytes(Path("in.exr").read_bytes().replace(b"a~", b"a\xff"))
    flags = ["in.exr", "--device", "cpu"]
    assert count(*flags)["histograms"][0]["name"] == "a\ufffd\x9bz"
    assert "a\ufffd\x9bz" in output(*flags, "--format", "csv").decode()
    assert "a\ufffd?z" in output(*flags, "--plot", "out.svg").decode()
    assert "a\ufffd\x9bz" in ElementTree.parse("out.svg").getroot().itertext()
