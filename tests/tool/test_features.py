"""Ranges, regions, tiles, joint histograms and quantiles, against NumPy."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tool import DEVICES, count, expect_failure, histogram, noise, output, run


def counts_of(result):
    return [each["counts"] for each in result["histograms"]]


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "i4", "u4"])
def test_the_default_range_of_wide_and_float_data_is_that_of_all_the_files(dtype):
    parts = [np.arange(10, 100).astype(dtype), np.arange(100, 523).astype(dtype)]
    np.save("a.npy", parts[0])
    np.save("b.npy", parts[1])
    got = histogram("a.npy", "-", *([] if "f" in dtype else ["--range", "auto"]), stdin=Path("b.npy").read_bytes())
    assert (got["lo"], got["hi"], got["closed"]) == (10, 522, True)
    assert got["counts"] == [2] * 255 + [3]


@pytest.mark.parametrize("samples, flags, lo, hi", [
    ([], [], 0, 1), ([7, 7], [], 6.5, 7.5), ([np.nan, np.inf, 2, 3], [], 2, 3),
    ([-1, 0, 4, 64], ["--log"], 4, 64), ([3], ["--log"], 1.5, 6), ([0], ["--log"], 1, 10),
])
def test_an_automatic_range_is_never_empty(samples, flags, lo, hi):
    got = histogram("--type", "f32", *flags, "-", stdin=np.float32(samples).tobytes())
    assert (got["lo"], got["hi"], len(got["counts"])) == (lo, hi, 256)
    assert sum(got["counts"]) + got["below"] + got["above"] + got["nan"] == len(samples)


def test_a_pipe_with_nowhere_to_be_copied_is_refused():
    expect_failure(1, ["TMPDIR", "--range"], "--type", "f32", "-", stdin=bytes(8), env={"TMPDIR": "missing"})
    assert histogram("--type", "f32", "-", stdin=bytes(8), env={"TMPDIR": "."})["counts"][128] == 2
    assert os.listdir() == []


@pytest.mark.parametrize("flags, counts, outside", [
    ([], [1, 1], [1, 2, 1]), (["--closed"], [1, 2], [1, 1, 1]), (["--clamp"], [2, 3], [0, 0, 1]),
])
def test_the_ends_are_open_closed_or_clamped(flags, counts, outside):
    got = histogram("--type", "f32", "--edges", "0,1,2", *flags, "-",
                    stdin=np.float32([-1, 0, 1, 2, np.inf, np.nan]).tobytes())
    assert (got["counts"], [got[key] for key in ("below", "above", "nan")]) == (counts, outside)


@pytest.mark.parametrize("device", DEVICES)
def test_a_region_a_mask_weights_tiles_and_a_choice_of_channels_combine(device):
    pixels = noise((41, 67, 3), np.uint8)
    mask = noise((41, 67), np.uint16, 3) != 0
    weights = noise((41, 67), np.uint16)
    Image.fromarray(pixels).save("in.png")
    Image.fromarray(mask).convert("RGBA").save("mask.png")
    np.save("w.npy", np.asfortranarray(weights))
    result = count("in.png", "--roi", "3,5,50,31", "--mask", "mask.png", "--weights", "w.npy", "--tiles", "3x2",
                   "--select", "b,0", "--bins", "4,8", "--stats", *device)
    assert result["shape"] == [2, 3, 2, 8] and len(result["histograms"]) == 12
    for index, got in enumerate(result["histograms"]):
        row, column, which = np.unravel_index(index, (2, 3, 2))
        tile = np.s_[5 + row * 31 // 2:5 + (row + 1) * 31 // 2, 3 + column * 50 // 3:3 + (column + 1) * 50 // 3]
        samples, own = pixels[tile][..., [2, 0][which]][mask[tile]], weights[tile][mask[tile]].astype(float)
        assert (got["name"], got["tile"]) == ("BR"[which], [column, row])
        for key, power in [("counts", 0), ("sumw", 1), ("sumw2", 2)]:
            assert got[key] == np.histogram(samples, [4, 8][which], (0, 256), weights=own ** power)[0].tolist()
        assert (got["stats"]["mean"], got["stats"]["variance"]) == pytest.approx((samples.mean(), samples.var()))


@pytest.mark.parametrize("device", DEVICES)
def test_a_joint_histogram_is_numpys(device):
    pixels = noise((30, 40, 4), np.uint8)
    Image.fromarray(pixels).save("in.png")
    flags = ["in.png", "--joint", "--bins", "2,4,8", "--range", "0:256,0:128,64:192", *device]
    expected = np.histogramdd(pixels.reshape(-1, 4)[:, :3] + 0.5, [2, 4, 8], [(0, 256), (0, 128), (64, 192)])[0]
    got = histogram(*flags)
    assert (got["shape"], got["channels"], got["edges"][1]) == ([2, 4, 8], ["R", "G", "B"], [0, 32, 64, 96, 128])
    assert got["counts"] == expected.ravel().tolist()
    assert got["above"] == np.sum((pixels[..., 1] >= 128) | (pixels[..., 2] >= 192))
    assert got["below"] == 1200 - got["above"] - expected.sum()
    assert run(*flags, "-o", "out.npy").returncode == 0
    assert np.array_equal(np.load("out.npy"), expected)


def test_each_axis_of_a_joint_histogram_finds_its_own_range():
    Path("in.csv").write_text("x,y\n1,10\n2,30\n3,50\n3,10\n")
    got = histogram("in.csv", "--column", "x", "--column", "y", "--joint", "--bins", 2, "--quantiles", 1)
    assert (got["lo"], got["hi"], got["counts"]) == ([1, 10], [3, 50], [1, 0, 1, 2])
    assert got["quantiles"] == [{"1": 3}, {"1": 50}]


@pytest.mark.parametrize("device", DEVICES)
def test_images_add_up_unless_they_are_a_batch(device):
    images = noise((5, 6, 7), np.uint8, 4)
    np.save("in.npy", images)
    np.save("mask.npy", np.tri(6, 7))
    each = np.array([np.bincount(image[1:][np.tri(6, 7)[1:] != 0], minlength=4) for image in images])
    flags = ["in.npy", "--range", "0:4", "--roi", "0,1,7,5", "--mask", "mask.npy", *device]
    assert counts_of(count(*flags, "--batch")) == each.tolist()
    assert counts_of(count(*flags)) == [each.sum(0).tolist()]


def test_raw_samples_get_rows_from_a_width():
    flags = ["--type", "u8", "--range", "0:3", "--tiles", "1x2", "-"]
    assert counts_of(count(*flags, "--width", 3, stdin=bytes([0, 1, 1, 2, 2, 0]))) == [[1, 2, 0], [1, 0, 2]]
    expect_failure(1, ["--tiles", "--width"], *flags, stdin=bytes(6))
    expect_failure(1, ["whole rows"], *flags, "--width", 4, stdin=bytes(6))


@pytest.mark.parametrize("dtype", ["i4", "u4", "i8"])
@pytest.mark.parametrize("first, end, width", [(0, 300, 2), (7, 8, 1), (10, 266, 1), (5, 100005, 391)])
def test_the_default_bins_of_wide_integers_have_a_whole_width(dtype, first, end, width):
    np.save("in.npy", np.arange(first, end).astype(dtype))
    got = histogram("in.npy", "--device", "cpu")
    assert got["edges"] == list(range(first, end + width, width))
    assert got["counts"] == np.bincount(np.arange(end - first) // width).tolist()


@pytest.mark.parametrize("device", DEVICES)
def test_weights_are_never_rounded(device):
    np.save("in.npy", np.uint8([0, 0, 1, 2]))
    Path("w.csv").write_text("1000000001\n-1000000000\n0.1\n1e300\n")
    np.save("w.npy", np.int32([1000000001, -1000000000, 1, 2]))
    assert histogram("in.npy", "--range", "0:3", "--weights", "w.csv", *device)["sumw"] == [1, 0.1, 1e300]
    assert histogram("in.npy", "--range", "0:3", "--weights", "w.npy", *device)["sumw"] == [1, 1, 2]


def test_json_has_null_for_what_is_not_finite():
    text = output("--type", "f32", "--edges", "-inf,0,inf", "--stats", "--quantiles", 0.5, "--format", "json", "-")
    got, = json.loads(text, parse_constant=pytest.fail)["histograms"]
    assert (got["edges"], got["stats"]["mean"], got["quantiles"]) == ([None, 0, None], None, {"0.5": None})


@pytest.mark.parametrize("flags, words", [
    ("--roi 0,0,7,5", ["--roi", "6x4"]), ("--tiles 7x1", ["--tiles", "6x4"]),
    ("--mask tall.npy", ["tall.npy", "rows of 4"]),
    ("--weights short.npy", ["short.npy", "23 values", "24 pixels"]),
    ("--weights in.png", ["--weights", "3 channels"]), ("--mask in.png", ["--mask", "grey"]),
    ("--select Q", ["'Q'"]), ("--bins 2,3", ["--bins", "3 are counted"]), ("--joint --bins 1K", ["--joint"]),
    ("--joint --select R", ["--joint"]), ("--column 0", ["--column"]),
    ("--weights minus.npy --quantiles 0.5", ["negative"]),
])
def test_what_does_not_fit_the_input_is_refused(flags, words):
    Image.fromarray(noise((4, 6, 3), np.uint8, 2)).save("in.png")
    arrays = dict(tall=np.ones((6, 4)), short=np.ones(23), minus=-np.ones(24))
    for name, array in arrays.items():
        np.save(name, array)
    expect_failure(1, words, "in.png", *flags.split())
