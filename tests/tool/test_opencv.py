"""Equalize, Otsu and CLAHE against OpenCV's, on a photograph."""

import cv2
import numpy as np
import pytest
from tool import DEVICES, PHOTO, corrected, histogram, output


def grey_photos():
    grey = cv2.imread(PHOTO, cv2.IMREAD_GRAYSCALE)
    return {"whole": grey, "dark, of an odd size": (grey[7:404, 5:336] / 12) ** 1.5 // 1,
            "hazy, with one side that divides": grey[:320, 100:303] // 3 + 120}


PHOTOS = {name: np.ascontiguousarray(pixels, np.uint8) for name, pixels in grey_photos().items()}


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", PHOTOS)
def test_equalize_is_opencvs(name, device):
    assert np.array_equal(corrected("equalize", PHOTOS[name], *device), cv2.equalizeHist(PHOTOS[name]))


@pytest.mark.parametrize("device", DEVICES)
def test_equalize_rounds_halves_as_opencv_does(device):
    for others in (6, 10, 34, 102):
        pixels = np.arange(others + 1, dtype=np.uint8)[None]
        assert np.array_equal(corrected("equalize", pixels, *device), cv2.equalizeHist(pixels))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", PHOTOS)
def test_otsu_is_opencvs(name, device):
    threshold, split = cv2.threshold(PHOTOS[name], 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    cv2.imwrite("in.png", PHOTOS[name])
    assert int(output("threshold", "in.png", "out.png", *device)) == threshold
    assert np.array_equal(cv2.imread("out.png", cv2.IMREAD_UNCHANGED), split)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name, tiles, clip", [
    ("whole", (8, 8), 2), ("whole", (1, 1), 0), ("whole", (16, 3), 40), ("dark, of an odd size", (8, 8), 3.3),
    ("dark, of an odd size", (5, 70), 0.01), ("hazy, with one side that divides", (8, 8), 2)])
def test_clahe_is_within_a_level_of_opencvs(name, tiles, clip, device):
    ours = corrected("clahe", PHOTOS[name], "--tiles", "%dx%d" % tiles, "--clip", clip, *device)
    assert np.abs(ours.astype(int) - cv2.createCLAHE(clip, tiles).apply(PHOTOS[name])).max() <= 1


@pytest.mark.parametrize("pixels", [PHOTOS["whole"][200:203, 200:205], PHOTOS["whole"][200:201, 200:201],
                                    PHOTOS["whole"], PHOTOS["whole"] // 5],
                         ids=["smaller than its tiles", "one pixel", "whole", "dark"])
def test_clahe_is_so_for_any_size_and_for_widened_bytes(pixels):
    pixels = np.ascontiguousarray(pixels)
    expected = cv2.createCLAHE(2, (8, 8)).apply(pixels).astype(int)
    assert np.abs(corrected("clahe", pixels) - expected).max() <= 1
    assert np.abs(corrected("clahe", pixels * np.uint16(257)) / 257 - expected).max() <= 1


def test_the_luma_of_bt601_is_opencvs_grey():
    photo = cv2.imread(PHOTO)
    cv2.imwrite("in.png", photo)
    grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY)
    ours = histogram("in.png", "--luma", "--coefficients", 601)
    assert (ours["name"], ours["counts"]) == ("luma", np.bincount(grey.ravel(), minlength=256).tolist())
