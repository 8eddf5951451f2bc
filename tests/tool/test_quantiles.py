"""--quantiles gives the lowest sample that reaches each fraction, whatever the bins."""

from pathlib import Path

import numpy as np
import pytest

from tool import CPU, DEVICES, count, expect_failure, histogram, noise, output

FRACTIONS = [0.5, 0, 0.001, 0.07, 0.25, 0.25000001, 0.99, 1]
ASKED = ["--quantiles", ",".join(map(str, FRACTIONS))]


def expected(samples):
    return np.quantile(np.float64(samples[np.isfinite(samples)]), FRACTIONS, method="inverted_cdf").tolist()


def found(result):
    return [list(each["quantiles"].values()) for each in result["histograms"]]


def any_bits(dtype, size):
    return np.random.default_rng(1).integers(0, 256, size * np.dtype(dtype).itemsize, np.uint8).view(dtype)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "f2", "f4", "f8"])
def test_they_are_exact_for_any_bits_of_any_type(dtype, device):
    samples = any_bits(dtype, 70000)
    np.save("in.npy", samples)
    assert found(count("in.npy", *ASKED, "--range", "1:2", "--bins", 3, *device)) == [expected(samples)]


@pytest.mark.parametrize("samples, flags", [
    (np.float32([*np.random.default_rng(1).normal(100, 1, 100000), 65535]), []),
    (np.float32([0, 50, 100, 100, 100]), ["--range", "0:100"]), (np.float32([0, 0, 0, 1, 10]), ["--log"]),
    (np.float64([-np.inf, -0.0, 0, 5e-324, np.nan, np.inf, 1.7976931348623157e308]), ["--clamp", "--range", "0:1"]),
    (noise(1001, np.uint16), []), (noise(1001, np.uint16), ["--bits", 12]), (np.int64([2 ** 53, -7, 3]), []),
    (np.arange(100, dtype="u1"), []), (np.arange(100, dtype="u1"), ["--edges", "3,4"]),
], ids=range(9))
def test_the_bins_do_not_matter(samples, flags):
    np.save("in.npy", samples)
    assert found(count("-", *ASKED, *flags, *CPU, stdin=Path("in.npy").read_bytes())) == [expected(samples)]


@pytest.mark.parametrize("dtype", ["u2", "f4"])
def test_each_tile_page_and_channel_has_its_own(dtype):
    pixels = any_bits(dtype, 3 * 20 * 30 * 2).reshape(3, 20, 30, 2)
    np.save("in.npy", pixels)
    flags = ["in.npy", "--channels", 2, *ASKED, "--bins", 2, "--tiles", "3x1", *CPU]
    tiles = np.split(pixels, 3, 2)
    assert found(count(*flags)) == [expected(tile[..., i]) for tile in tiles for i in (0, 1)]
    assert found(count(*flags, "--batch")) == [expected(tile[page, ..., i]) for page in range(3) for tile in tiles
                                               for i in (0, 1)]
    joint = count(*flags, "--joint")["histograms"]
    assert [list(own.values()) for each in joint for own in each["quantiles"]] == found(count(*flags))


@pytest.mark.parametrize("dtype", ["u1", "f4"])
@pytest.mark.parametrize("scale", [1, 0.25, 2 ** 40 + 1])
def test_weights_count_and_a_mask_holds(dtype, scale):
    samples, weights, mask = any_bits(dtype, 500), noise(500, np.uint16, 4), noise(500, np.uint32, 5)
    for name, array in ("in", samples), ("w", weights * float(scale)), ("mask", mask):
        np.save(name, array)
    assert found(count("in.npy", *ASKED, "--weights", "w.npy", "--mask", "mask.npy", *CPU)) == \
        [expected(np.repeat(samples, weights * (mask != 0)))]


def test_a_negative_weight_is_refused_though_a_bin_would_hide_it():
    np.save("in.npy", np.float32([1, 1.0000001, 9]))
    np.save("w.npy", np.float32([5, -1, 1]))
    expect_failure(1, ["w.npy", "negative"], "in.npy", "--weights", "w.npy", "--quantiles", 1, *CPU)


def test_files_of_several_types_and_a_derived_channel_are_exact():
    parts = [noise(50, np.uint8), noise(70, np.uint16), np.float32(noise(30, np.uint16)) / 3]
    for i, part in enumerate(parts):
        np.save(str(i), part)
    result = count("0.npy", "-", "2.npy", *ASKED, "--range", "0:9", "--bins", 3, *CPU, stdin=Path("1.npy").read_bytes())
    assert found(result) == [expected(np.concatenate(parts))]
    pixels = noise((99, 3), np.uint8)
    np.save("in.npy", pixels)
    assert found(count("in.npy", "--channels", 3, "--select", "max", "--linear", "--transfer", "linear", *ASKED)) == \
        [pytest.approx(expected(pixels.max(1) / 255), rel=2e-7)]


@pytest.mark.parametrize("name", ["u8", "s16", "f16"])
def test_a_pipe_of_16_bits_takes_one_pass_and_a_wider_one_is_copied(name):
    flags = ["-", "--quantiles", 0.5, "--range", "0:1", "--bins", 2, *CPU]
    how = dict(stdin=bytes(8), env={"TMPDIR": "missing"})
    assert histogram("--type", name, *flags, **how)["quantiles"] == {"0.5": 0}
    expect_failure(1, ["TMPDIR", "quantiles"], "--type", "f32", *flags, **how)


def test_text_gives_every_digit():
    Path("in.csv").write_text("0.1\n0.123456789012345\n7\n")
    assert b"quantile 0.5: 0.123456789012345\n" in output("in.csv", "--quantiles", 0.5, *CPU)
