"""Raw samples and .npy, and the bins that the flags give them."""

import math
import os
import random
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tool import SANITIZED, TOOL, count, expect_failure, expect_values, noise


@pytest.mark.parametrize("dtype, bins", [("u1", 256), ("<u2", 65536), (">u2", 65536)])
@pytest.mark.parametrize("order", "CF")
def test_an_array_is_flattened(dtype, bins, order):
    array = noise((5, 7, 3), np.dtype(dtype)).copy(order)
    np.save("in.npy", array)
    expect_values(count("in.npy"), ["value"], array, bins)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize("order", "CF")
def test_channels_split_the_last_axis(version, order):
    array = noise((5, 7, 3), np.dtype(">u4"), 100).copy(order)
    with open("in.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)
    result = count("in.npy", "--channels", 3, "--bins", 100, "--range", "0:100")
    expect_values(result, ["ch0", "ch1", "ch2"], array, 100)


@pytest.mark.parametrize("code", ["i1", "i2", "i4", "i8", "u8", "f2", "f4", "f8"])
@pytest.mark.parametrize("byte_order", "<>")
def test_every_dtype_is_read_in_either_byte_order(code, byte_order):
    lowest = 0 if code == "u8" else -100
    np.save("in.npy", (noise(500, np.int16, 200) + lowest).astype(byte_order + code))
    got = count("in.npy", "--bins", 200, "--range", f"{lowest}:{lowest + 200}")["histograms"][0]
    assert got["counts"] == np.bincount(noise(500, np.int16, 200), minlength=200).tolist()


@pytest.mark.parametrize("array", [np.zeros((0, 3), np.uint8), np.uint8(7), np.array([True, False, True])])
def test_empty_scalar_and_boolean_arrays_count(array):
    np.save("in.npy", array)
    expect_values(count("in.npy"), ["value"], array.astype(np.uint8), 256)


@pytest.mark.parametrize("array, flags, cause", [
    (np.zeros(3, np.complex64), [], "c8"),
    (np.zeros(3, [("a", "u1")]), [], "records"),
    (np.zeros((4, 3), np.uint8), ["--channels", 4], "last axis"),
    (np.array([1, -2 ** 53 - 1]), [], "-9007199254740993"),
    (np.zeros((4, 5, 3), np.uint8), ["--tiles", "1x2"], "--channels 3"),
])
def test_an_array_that_cannot_be_counted_is_refused(array, flags, cause):
    np.save("in.npy", array)
    expect_failure(1, ["in.npy", cause], "in.npy", *flags)


@pytest.mark.parametrize("change, cause", [
    (lambda data: data[:-2], "cut short"),
    (lambda data: data[:40], "cut short"),
    (lambda data: data + data, "goes on"),
    (lambda data: data.replace(b"shape", b"shope"), "damaged"),
])
def test_a_damaged_array_is_refused(change, cause):
    np.save("in.npy", np.zeros(100, np.uint16))
    expect_failure(1, ["standard input", cause], "-", stdin=change(Path("in.npy").read_bytes()))


def test_raw_samples_may_begin_like_a_picture():
    data = b"\x89PNG\r\n\x1a\n1234"
    expect_values(count("--type", "u16", "--channels", 2, "-", stdin=data), ["ch0", "ch1"],
                  np.frombuffer(data, np.uint16), 65536)
    expect_values(count("--type", "u8", "-"), ["value"], np.zeros(0, np.uint8), 256)


def test_raw_samples_need_a_type_and_a_whole_last_pixel():
    Path("in.raw").write_bytes(bytes(10))
    expect_failure(1, ["in.raw", "--type"], "in.raw")
    expect_failure(1, ["in.raw", "10 bytes"], "in.raw", "--type", "u32")


def test_files_add_up_if_their_bins_agree():
    narrow, wide = noise(50, np.uint8), noise(70, np.uint16, 256)
    np.save("narrow.npy", narrow)
    np.save("wide.npy", wide)
    expect_values(count("narrow.npy", "wide.npy", "--range", "0:256"), ["value"], np.append(narrow, wide), 256)
    expect_failure(1, ["wide.npy", "narrow.npy", "--range"], "narrow.npy", "wide.npy")


RANGES = [(0.1, 0.7e9), (-0.5, 4294967295.5), (5e-324, 3000.0), (-5e-324, 3000.0), (-1.7e308, 1.7e308),
          (-1e18, 1e18 + 4096), (1000 - 2 ** -40, 1000 + 2 ** -40), (1 / 3, 1e10 / 3), (7.0, 4000000007.0)]


@pytest.mark.parametrize("device", [[], ["--device", "cpu"]])
@pytest.mark.parametrize("lo, hi", RANGES)
def test_bins_match_exact_fractions(lo, hi, device):
    bins = 1000
    width = (Fraction(hi) - Fraction(lo)) / bins
    near_edges = [math.ceil(Fraction(lo) + k * width) + step for k in range(bins + 1) for step in (-1, 0, 1)]
    values = [x for x in near_edges if 0 <= x < 2 ** 32] + random.Random(1).sample(range(2 ** 32), 100)
    expected = [0] * (bins + 2)
    for x in values:
        expected[1 + min(max(math.floor((x - Fraction(lo)) / width), -1), bins)] += 1
    got = count("--type", "u32", "--bins", bins, "--range", f"{lo!r}:{hi!r}", *device, "-",
                stdin=np.array(values, np.uint32).tobytes())["histograms"][0]
    assert [got["below"], *got["counts"], got["above"]] == expected
    assert (float(got["lo"]), float(got["hi"])) == (lo, hi)


def test_a_file_larger_than_512_mib_is_counted_in_less():
    samples = 160 << 20
    array = np.lib.format.open_memmap("large.npy", "w+", np.uint32, (samples,))
    array[-1] = 2 ** 32 - 1
    del array
    # The validation layer's own memory is not the tool's.
    environment = {name: value for name, value in os.environ.items() if name != "VK_INSTANCE_LAYERS"}
    with subprocess.Popen([TOOL, "large.npy", "-o", "out.npy"], env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    assert np.load("out.npy").tolist() == [samples - 1] + [0] * 254 + [1]
    assert usage.ru_maxrss < 512 << 10 or SANITIZED
