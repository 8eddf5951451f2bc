"""--mosaic, and --select min."""

import cv2
import numpy as np
import pytest
from tool import CPU, DEVICES, count, expect_failure, histogram, noise

X_TRANS = "GGRGGB/GGBGGR/BRGRBG/GGBGGR/GGRGGB/RBGBRG"


def colours_of(rows, shape):
    pattern = np.array([list(row) for row in rows.split("/")])
    return np.broadcast_to(np.tile(pattern, shape[-2:])[:shape[-2], :shape[-1]], shape)


@pytest.mark.parametrize("device", DEVICES)
def test_a_bayer_pattern_is_opencvs(device):
    """OpenCV names a pattern by its second row, from the second pixel."""
    rgb = np.full((8, 8, 3), [200, 100, 50], np.uint8)
    raw = np.choose(np.searchsorted(["B", "G", "R"], colours_of("GR/BG", (8, 8))), rgb.transpose(2, 0, 1)[::-1])
    assert np.array_equal(cv2.cvtColor(raw, cv2.COLOR_BayerGB2RGB), rgb)
    cv2.imwrite("raw.png", raw)
    got = count("raw.png", "--mosaic", "grbg", *device)["histograms"]
    assert [(each["name"], np.argmax(each["counts"]), max(each["counts"])) for each in got] == [
        ("R", 200, 16), ("G", 100, 32), ("B", 50, 16)]


@pytest.mark.parametrize("flags", [[], ["--batch"], ["--nodata", 7], ["--range", "0:50,0:50,0:50"],
                                   ["--mask", "m.npy", "--quantiles", 0.5]])
def test_the_pattern_starts_at_each_pages_corner_whatever_the_region(flags):
    stack = noise((3, 13, 17), "u1", 50)
    np.save("in.npy", stack)
    np.save("m.npy", stack[0] > 9)
    counted = (stack != 7 if "--nodata" in flags else stack[0] > 9 if "--mask" in flags else True) & (stack >= 0)
    counted[:, :2] = counted[:, :, :1] = False
    got = count("in.npy", "--mosaic", X_TRANS, "--roi", "1,2,16,11", *flags, *CPU)["histograms"]
    assert len(got) == (9 if "--batch" in flags else 3)
    for each in got:
        page = each.get("image", slice(None))
        samples = stack[page][(counted & (colours_of(X_TRANS, stack.shape) == each["name"]))[page]]
        assert each["counts"][:50] == np.bincount(samples, minlength=50).tolist()
        if "--quantiles" in flags:
            assert each["quantiles"]["0.5"] == np.quantile(samples, 0.5, method="inverted_cdf")


def test_digits_keep_two_greens_apart():
    np.save("in.npy", np.uint8([[1, 2], [3, 4]]))
    got = count("in.npy", "--mosaic", "0132", *CPU)["histograms"]
    assert [(each["name"], np.argmax(each["counts"])) for each in got] == [
        ("ch0", 1), ("ch1", 2), ("ch2", 4), ("ch3", 3)]


def test_a_wrong_mosaic_is_refused():
    cv2.imwrite("rgb.png", noise((4, 4, 3), "u1"))
    noise(16, "u1").tofile("in.raw")
    expect_failure(2, ["--mosaic", "RGB"], "rgb.png", "--mosaic", "RGB")
    expect_failure(2, ["--mosaic", "--luma"], "rgb.png", "--mosaic", "RGGB", "--luma")
    expect_failure(1, ["one channel"], "rgb.png", "--mosaic", "RGGB")
    expect_failure(1, ["--width"], "in.raw", "--type", "u8", "--mosaic", "RGGB")


@pytest.mark.parametrize("device", DEVICES)
def test_min_is_the_least_colour(device):
    pixels = noise((9, 9, 3), "u1")
    cv2.imwrite("in.png", pixels)
    expected = np.bincount(pixels.min(axis=2).ravel(), minlength=256)
    assert histogram("in.png", "--select", "min", *device)["counts"] == expected.tolist()
