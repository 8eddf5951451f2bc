"""Corrections of signed and float samples, of stacks and of each channel, against scikit-image and OpenCV."""

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms
from skimage import exposure, filters
from tool import DEVICES, PHOTO, expect_failure, output

GDAL_NODATA = 42113


def corrected(command, pixels, *arguments, **tags):
    tifffile.imwrite("in.tif", pixels, photometric="rgb" if pixels.shape[-1] in (3, 4) else "minisblack", **tags)
    output(command, "in.tif", "out.tif", *arguments)
    got = tifffile.imread("out.tif")
    assert (got.dtype, got.shape) == (pixels.dtype, pixels.shape)
    return got


def photo():
    return np.array(Image.open(PHOTO))[:512:2, ::2]


def ct():
    """Bands of air, tissue and bone, with noise."""
    levels = np.int16([-1000, 40, 900]).repeat(32)
    return (levels + np.random.default_rng(1).normal(0, 20, (64, 96))).astype(np.int16)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("command", ["levels", "equalize", "clahe"])
def test_a_ct_keeps_air_under_tissue_under_bone(command, device):
    got = corrected(command, ct(), *device)
    air, tissue, bone = got.reshape(64, 3, 32).mean(axis=(0, 2))
    assert -32768 < air < tissue < bone < 32767 and bone - air > 40000
    output(command, "in.tif", "out.png", *device)
    assert np.array_equal(cv2.imread("out.png", cv2.IMREAD_UNCHANGED), got.astype(int) + 32768)


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.float32])
def test_the_threshold_is_that_of_scikit_image(dtype):
    pixels = (photo()[..., 1].astype(int) * 7 - 900).astype(dtype)
    got = corrected("threshold", pixels)
    threshold = float(output("threshold", "in.tif"))
    assert threshold == pytest.approx(filters.threshold_otsu(pixels.astype(np.int16)), abs=0.03)
    assert np.array_equal(got == got.max(), pixels > threshold)
    flat = corrected("threshold", np.full((2, 2), 77, dtype))
    assert float(output("threshold", "in.tif")) == pytest.approx(77) and flat.max() <= 0


@pytest.mark.parametrize("dtype, white", [(np.float16, 1), (np.float32, 1), (np.float64, 1), (np.uint16, 65535)])
def test_a_range_is_stretched_as_scikit_image_does_it(dtype, white):
    pixels = (photo()[..., 0] * 4.0).astype(dtype)
    got = corrected("levels", pixels, "--range", "100:900", "--percentiles", "0,100")
    expected = exposure.rescale_intensity(pixels.astype(float), in_range=(100, 900), out_range=(0, 1))
    assert np.abs(got / white - expected).max() < (3e-4 if dtype == np.float16 else 1e-5)


def test_floats_are_equalized_as_by_scikit_image_and_nan_stays():
    pixels = np.random.default_rng(2).gamma(2, 30, (100, 100)).astype(np.float32)
    expected = exposure.equalize_hist(pixels, nbins=65536)
    assert np.abs(corrected("equalize", pixels) - expected).max() < 1e-3
    pixels[0, 0] = np.nan
    assert np.argwhere(np.isnan(corrected("equalize", pixels))).tolist() == [[0, 0]]


def test_clahe_of_floats_is_that_of_opencv():
    grey = photo()[..., 1]
    grey[0, :2] = 0, 255
    got = corrected("clahe", grey.astype(np.float32) * 3 - 100)
    assert np.abs(got * 255 - cv2.createCLAHE(2, (8, 8)).apply(grey)).max() < 1.1


def test_a_hot_pixel_does_not_posterize_floats():
    pixels = np.random.default_rng(3).normal(100, 1, (100, 100)).astype(np.float32)
    pixels[5, 5] = 1e9
    lo, hi = np.quantile(pixels, [0.01, 0.99], method="inverted_cdf")
    got = corrected("levels", pixels, "--percentiles", "1,99")
    assert np.abs(got - np.clip((pixels - lo) / (hi - lo), 0, 1)).max() < 5e-3


def test_a_stack_has_one_stretch():
    dark = np.arange(10, 60, dtype=np.uint8).reshape(5, 10)
    stack = np.stack([dark, dark + 151])
    stretched = np.floor((stack - 10.0) * 255 / 200 + 0.5)
    assert np.array_equal(corrected("levels", stack, "--percentiles", "0,100"), stretched)
    got = corrected("levels", stack, "--percentiles", "0,100", "--roi", "0,1,10,1")
    assert np.array_equal(got[:, 2:], stack[:, 2:]) and got[:, 1, [0, 9]].tolist() == [[0, 14], [241, 255]]
    assert int(output("threshold", "in.tif")) == 59
    expect_failure(1, ["2 images", ".tif"], "levels", "in.tif", "out.jpg")


def test_a_mask_chooses_what_is_measured():
    pixels = np.float32([[[-50, 0, 5, 10, 90]], [[7, 1, 2, 3, 7]]])
    np.save("mask.npy", np.uint8([[0, 1, 1, 1, 0]]))
    got = corrected("levels", pixels, "--mask", "mask.npy", "--percentiles", "0,100")
    assert got == pytest.approx(np.clip(pixels / 10, 0, 1), abs=1e-5)


@pytest.mark.parametrize("device", DEVICES)
def test_each_channel_is_corrected_by_itself(device):
    yellowed = (photo() * [0.9, 0.8, 0.4] + [20, 30, 5]).astype(np.uint8)
    got = corrected("levels", yellowed, "--per-channel", "--percentiles", "2,98", *device)
    for own, plane in zip(got.T, yellowed.T):
        ends = tuple(np.quantile(plane, [0.02, 0.98], method="inverted_cdf"))
        assert np.abs(own - exposure.rescale_intensity(plane * 1.0, in_range=ends, out_range=(0, 255))).max() <= 0.5001
    got = corrected("equalize", yellowed, "--per-channel", *device)
    assert np.array_equal(got, cv2.merge([cv2.equalizeHist(plane) for plane in cv2.split(yellowed)]))
    Image.fromarray(photo()).save("to.png")
    got = corrected("match", yellowed, "--per-channel", "--to", "to.png", *device)
    assert np.abs(got - exposure.match_histograms(yellowed * 1.0, photo() * 1.0, channel_axis=2)).max() <= 1


def test_a_match_of_s16_takes_the_targets_values():
    tifffile.imwrite("to.tif", ct())
    got = corrected("match", ct() * 2 + 500, "--to", "to.tif")
    assert np.array_equal(got, ct())


@pytest.mark.parametrize("dtype, mark", [(np.int16, -32768), (np.float32, -9999), (np.float32, 0), (np.uint8, 0)])
def test_a_tiff_keeps_the_mark_for_missing_pixels(dtype, mark):
    pixels = np.array([[mark, 10, 20, 30, mark]], dtype)
    got = corrected("levels", pixels, "--percentiles", "0,100", extratags=[(GDAL_NODATA, "s", 0, str(mark), True)])
    assert np.array_equal(got == mark, pixels == mark) and got[0, 1] < got[0, 2] < got[0, 3]
    with tifffile.TiffFile("out.tif") as written:
        assert float(written.pages[0].tags[GDAL_NODATA].value) == mark


def test_a_tiff_keeps_a_mask_of_missing_pixels():
    with tifffile.TiffWriter("in.tif") as tiff:
        tiff.write(np.uint8([[10, 20, 99] * 3]), metadata=None)
        tiff.write(np.array([[True, True, False] * 3]), photometric="mask", subfiletype=4, metadata=None)
    output("levels", "in.tif", "out.tif")
    with tifffile.TiffFile("out.tif") as written:
        assert [page.asarray().tolist() for page in written.pages] == [[[0, 255, 99] * 3], [[True, True, False] * 3]]


def test_premultiplied_floats_are_corrected_straight():
    pixels = np.float32([[[0, 0, 0, 1], [2, 2, 2, 1], [0.5, 0.5, 0.5, 0.5]]])
    got = corrected("levels", pixels, "--percentiles", "0,100", extrasamples=["assocalpha"])
    assert got[0, 2] == pytest.approx([0.5] * 4, abs=1e-4)
    expect_failure(1, ["transparent", "JPEG"], "levels", "in.tif", "out.jpg")


@pytest.mark.parametrize("name, kind, error", [("out.JPEG", "JPEG", 2), ("out.tiff", "TIFF", 0)])
def test_the_extension_picks_the_format(name, kind, error):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(photo()).save("in.jpg", icc_profile=profile, dpi=(300, 300))
    output("levels", "in.jpg", name)
    output("levels", "in.jpg", "out.png")
    with Image.open(name) as got:
        assert (got.format, got.info["icc_profile"]) == (kind, profile)
        assert [float(dots) for dots in got.info["dpi"]] == pytest.approx([300, 300], abs=0.1)
        assert np.abs(np.array(got).astype(int) - np.array(Image.open("out.png"))).mean() <= error
