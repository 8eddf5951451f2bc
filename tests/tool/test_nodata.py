"""What a file marks as missing is left out, and its number is reported."""

import numpy as np
import pytest
from PIL import Image

from tool import CPU, DEVICES, count, expect_failure, exposure, histogram, noise, output, run
from writers import plain_tiff, write_tiff


def summary(*arguments, device=CPU):
    return [(each["stats"]["count"], each["stats"]["mean"], each.get("nodata"))
            for each in count(*arguments, "--stats", *device)["histograms"]]


@pytest.mark.parametrize("dtype, mark, text", [
    ("f4", -9999, "-9999"), ("f4", np.nan, "nan"), ("f4", -0.1, "-0.1"), ("f8", -0.1, " -0,1 "), ("f2", -9999, "-9999"),
    ("f4", np.finfo("f4").min, "-3.40282e+38"), ("i2", -32768, "-32768"), ("u2", 0, "0"),
    ("u4", 2 ** 32 - 1, "4294967295")])
def test_the_tags_value_is_left_out_of_the_range_the_counts_and_the_statistics(dtype, mark, text):
    pixels = np.full((10, 10), 500, dtype)
    pixels[:2] = mark
    got = histogram(write_tiff(plain_tiff(pixels, t42113=text)), "--stats", "--quantiles", 0, *CPU)
    assert (sum(got["counts"]), got["nodata"], got["nan"], got["below"], got["above"]) == (80, 20, 0, 0, 0)
    assert (got["stats"]["mean"], got["quantiles"]) == (500, {"0": 500}) and got["lo"] > -32769


def test_the_flag_overrides_the_file_and_serves_any_format():
    write_tiff(plain_tiff(np.uint8([[0, 0, 0, 7, 9]]), t42113="0"))
    assert summary("in.tif", "--nodata", "none") == [(5, 3.2, None)]
    assert summary("in.tif", "--nodata", 7) == [(4, 2.25, 1)]
    assert summary("in.tif", "--nodata", -256) == [(5, 3.2, 0)]
    np.save("in.npy", np.int16([-1, 4]))
    assert summary("in.npy", "--nodata", -1) == [(1, 4, 1)]
    assert summary("in.tif", "in.npy", "--range", "-1:10") == [(4, 4.75, 3)]
    expect_failure(2, ["--nodata", "'x'"], "in.tif", "--nodata", "x")


@pytest.mark.parametrize("device", DEVICES)
def test_each_band_tile_and_mask_has_its_own_missing_samples(device):
    pixels = noise((400, 400, 3), np.uint8, 4)
    mask = noise((400, 400), np.uint16, 7) != 0
    np.save("mask.npy", mask)
    write_tiff(plain_tiff(pixels, 2, t42113="0"))
    flags = ["in.tif", "--mask", "mask.npy", *device]
    halves = [pixels[rows][mask[rows]] for rows in (np.s_[:200], np.s_[200:])]
    assert summary(*flags, "--tiles", "1x2", device=device) == [
        (np.count_nonzero(band), pytest.approx(band[band != 0].mean()), np.sum(band == 0))
        for half in halves for band in half.T]
    whole = pixels[mask].all(1)
    for more in ["--luma"], ["--joint"]:
        got = histogram(*flags, *more)
        assert (sum(got["counts"]), got["nodata"]) == (whole.sum(), np.sum(~whole))


def test_every_format_reports_the_number():
    flags = [write_tiff(plain_tiff(np.uint8([[0, 0, 0, 118, 118]]), t42113="0")), *CPU]
    assert b"2 samples; 3 more are missing" in output(*flags)
    assert output(*flags, "--format", "csv", "--bins", 1, "--cumulative").splitlines()[1:] == [
        b"0,0,256,2,2", b"nodata,,,3,"]
    assert b"3 samples are missing" in run(*flags, "--format", "npy").stderr
    metered = exposure(*flags, "--clamp")
    assert (metered["nodata"], metered["luminance"]) == (3, pytest.approx(0.18, rel=0.045))


def test_an_index_a_mask_and_a_tile_that_was_never_written_mark_pixels_too():
    write_tiff(plain_tiff(np.uint8([[0, 1, 2, 2]]), 3, t320=([5 * 257] * 2 + [8 * 257] * 254) * 3, t42113="1"))
    assert summary("in.tif") == [(3, 7, 1)] * 3
    write_tiff(plain_tiff(np.uint8([[3, 5, 200]])), plain_tiff(np.uint8([[1, 1, 0]]), 4, 1, t254=4))
    assert summary("in.tif") == [(2, 4, 1)] and summary("in.tif", "--nodata", "none")[0][0] == 3
    output("levels", "in.tif", "out.png", *CPU)
    assert np.asarray(Image.open("out.png")).tolist() == [[0, 255, 200]]
    tags, _ = plain_tiff(np.zeros((16, 32), np.uint8), t322=16, t323=16, t42113="255")
    assert summary(write_tiff((tags, [None, bytes([6]) * 256]))) == [(256, 6, 256)]


def test_a_missing_weight_is_zero():
    np.save("in.npy", np.uint8([[0, 0]]))
    write_tiff(plain_tiff(np.float32([[-9999, 2]]), t42113="-9999"))
    assert histogram("in.npy", "--bins", 1, "--weights", "in.tif", *CPU)["sumw"] == [2]


@pytest.mark.parametrize("command", ["levels", "equalize", "clahe", "threshold"])
@pytest.mark.parametrize("mark", [0, 255])
@pytest.mark.parametrize("channels", [1, 3])
def test_a_correction_leaves_missing_pixels_out_and_keeps_their_value_for_them(command, mark, channels):
    pixels = (noise((32, 32, 1), np.uint8, 50) + 100).repeat(channels, 2)
    pixels[::2] = mark
    write_tiff(plain_tiff(pixels, 1 + channels // 3, t42113=str(mark)))
    output(command, "in.tif", "out.png", *CPU)
    after = np.asarray(Image.open("out.png"))
    assert np.all(after[::2] == mark) and np.all(after[1::2] != mark)
    assert command == "clahe" or (after[1::2].min() < 10 and after[1::2].max() > 245)


def test_a_pixel_with_some_bands_is_corrected_and_the_mark_says_nothing_of_the_depth():
    write_tiff(plain_tiff(np.uint8([[[0, 0, 0], [0, 51, 102], [20, 20, 20]]]), 2, t42113="0"))
    output("levels", "in.tif", "out.png", *CPU)
    assert np.asarray(Image.open("out.png")).tolist() == [[[0, 0, 0], [1, 128, 255], [50, 50, 50]]]
    pixels = noise((32, 32), np.uint16, 4096)
    pixels[0] = 65535
    output("clahe", write_tiff(plain_tiff(pixels, t42113="65535")), "out.png", *CPU)
    after = np.asarray(Image.open("out.png"))
    assert np.all(after[0] == 65535) and 25000 < after[1:].mean() < 40000 and after[1:].max() < 65535
