"""The commands that correct a picture, and the sample that does."""

import os

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps
from tool import BUILD, DEVICES, NO_VULKAN, PHOTO, corrected, expect_failure, noise, output

LUMA = [0.0722, 0.7152, 0.2126]


def dull_photo():
    return cv2.imread(PHOTO)[100:400, 100:400] // 2 + 30


@pytest.mark.parametrize("command", ["equalize", "clahe"])
def test_a_colour_picture_is_corrected_in_luma_and_keeps_its_hues(command):
    photo = dull_photo()
    after = corrected(command, photo)
    grey = ((photo @ np.array([2366, 23436, 6966]) + 16384) >> 15).astype(np.uint8)
    # The luma is rounded by up to a half before the chroma's gain, and each colour by as much after it.
    off = np.abs(after @ LUMA - corrected(command, grey))
    assert off.max() <= 2 and off.mean() < 0.5
    assert (after @ LUMA).std() > 1.1 * grey.std()
    hues = [cv2.cvtColor(np.float32(pixels), cv2.COLOR_BGR2HSV)[..., 0] for pixels in (photo, after)]
    coloured = np.ptp(after, axis=2) >= 20
    assert coloured.mean() > 0.3
    assert np.abs((hues[1] - hues[0] + 180) % 360 - 180)[coloured].max() <= 4


def chroma(pixels):
    return np.ptp(pixels, axis=2).mean()


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("gain, offset", [(0.4, 140), (0.25, 0), (0.6, 30)])
def test_levels_and_match_bring_a_faded_photos_colour_back(gain, offset, device):
    photo = cv2.imread(PHOTO)
    cv2.imwrite("photo.png", photo)
    faded = np.rint(gain * photo + offset).astype(np.uint8)
    for after in corrected("levels", faded, *device), corrected("match", faded, "--to", "photo.png", *device):
        assert chroma(after) == pytest.approx(chroma(photo), rel=0.05)
        assert np.abs(after - photo.astype(int)).mean() < 3


def test_a_photo_that_needs_nothing_keeps_its_colours():
    photo = cv2.imread(PHOTO)
    cv2.imwrite("photo.png", photo)
    assert np.array_equal(corrected("match", photo, "--to", "photo.png"), photo)
    # Its luma spans only a part of the range, but its colours span it all.
    colourful = np.dstack([photo[..., 0], photo[..., 1] // 8 + 100, 255 - photo[..., 0]])
    assert np.array_equal(corrected("levels", colourful), colourful)


def test_levels_leaves_paper_light_under_a_little_ink():
    page = np.random.default_rng(1).normal(240, 2, (200, 200)).round().astype(np.uint8)
    page[:3, :40] = 30
    after = corrected("levels", page)
    assert after[3:].min() > 230 and after[:3, :40].max() == 0


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("value, printed, becomes", [
    (np.uint8(77), 127, 0), (np.uint8(200), 127, 255), (np.uint16(999), 32767, 0)])
def test_the_threshold_of_one_value_is_the_middle(value, printed, becomes, device):
    cv2.imwrite("in.png", np.full((3, 3), value))
    assert int(output("threshold", "in.png", "out.png", *device)) == printed
    assert np.all(cv2.imread("out.png", cv2.IMREAD_UNCHANGED) == becomes)


def test_clahe_can_skip_transparent_pixels():
    pixels = cv2.cvtColor(dull_photo()[:256, :256], cv2.COLOR_BGR2BGRA)
    pixels[:, 128:, 3] = 0
    other = pixels.copy()
    other[:, 128:] = 0
    first, second = (corrected("clahe", each, "--skip-transparent") for each in (pixels, other))
    assert np.array_equal(first[:, :128], second[:, :128]) and not np.array_equal(first[:, :128], pixels[:, :128])
    assert np.array_equal(first[:, 144:], pixels[:, 144:])


def test_levels_stretches_between_the_percentiles():
    pixels = np.arange(1000, 2000, dtype=np.uint16).reshape(20, 50)
    expected = np.clip((pixels - 1100.0) / (1949 - 1100), 0, 1) * 65535
    assert np.abs(corrected("levels", pixels, "--percentiles", "10,95") - expected).max() <= 0.5


def test_match_takes_the_targets_distribution_at_any_depth():
    pixels = np.random.default_rng(1).permutation(65536)[:4096].astype(np.uint16).reshape(64, 64)
    target = noise((32, 32), np.uint8) // 2
    cv2.imwrite("target.png", target)
    after = corrected("match", pixels, "--to", "target.png")
    assert np.array_equal(after.ravel()[np.argsort(pixels.ravel())], np.sort(target.ravel()).repeat(4) * np.uint16(257))
    cv2.imwrite("deep.png", target * np.uint16(257))
    assert np.array_equal(corrected("match", target, "--to", "deep.png"), target)


def test_alpha_and_what_is_outside_the_region_stay():
    pixels = noise((20, 30, 4), np.uint16) // 2
    after = corrected("equalize", pixels, "--roi", "5,2,10,8")
    assert np.array_equal(after[2:10, 5:15], corrected("equalize", pixels[2:10, 5:15]))
    assert not np.array_equal(after, pixels)
    after[2:10, 5:15, :3] = pixels[2:10, 5:15, :3]
    assert np.array_equal(after, pixels)


@pytest.mark.parametrize("name", ["in.jpg", "in.png", "in.tif"])
def test_the_output_is_upright_and_has_the_profile(name):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    stored = Image.fromarray(np.uint8([[0, 60, 255], [120, 180, 220]]).repeat(8, 0).repeat(8, 1)).convert("RGB")
    for orientation in range(1, 9):
        exif = stored.getexif()
        exif[0x112] = orientation
        stored.info["exif"] = exif.tobytes()
        stored.save(name, exif=exif, icc_profile=profile, **({"quality": 100} if name == "in.jpg" else {}))
        output("levels", name, "out.png", "--percentiles", "0,100", "--device", "cpu")
        assert np.array_equal(Image.open("out.png"), ImageOps.exif_transpose(stored))
        assert Image.open("out.png").info["icc_profile"] == profile


def test_few_bits_and_white_at_zero_are_taken_as_they_look():
    Image.fromarray(np.array([[True, False]])).save("bits.png")
    Image.fromarray(np.uint8([[255, 0]])).save("negative.tif", tiffinfo={262: 0})
    for name in ("bits.png", "negative.tif"):
        output("clahe", name, "out.png", "--tiles", "1x1", "--clip", 0, "--device", "cpu")
        assert np.array(Image.open("out.png")).tolist() == [[255, 128]]
    assert output("threshold", "bits.png") == b"0\n"


def test_with_no_vulkan_the_cpu_corrects():
    assert output("threshold", PHOTO, env=NO_VULKAN) == output("threshold", PHOTO)


@pytest.mark.parametrize("code, words, arguments", [
    (2, ["IN OUT"], ["equalize", "in.png"]),
    (2, ["out.gif", ".png", ".tif"], ["equalize", "in.png", "out.gif"]),
    (2, ["also an input"], ["equalize", "in.png", "./in.png"]),
    (2, ["also an input"], ["match", "in.png", "out.png", "--to", "out.png"]),
    (2, ["--to"], ["match", "in.png", "out.png"]),
    (2, ["--clip", "equalize"], ["equalize", "in.png", "out.png", "--clip", 2]),
    (2, ["--clip", "negative"], ["clahe", "in.png", "out.png", "--clip", -1]),
    (2, ["--percentiles"], ["levels", "in.png", "out.png", "--percentiles", "90,10"]),
    (2, ["--coefficients"], ["levels", "in.png", "out.png", "--coefficients", "602"]),
    (1, ["coefficients add up to 3"], ["equalize", "in.png", "out.png", "--coefficients", "1,1,1"]),
    (1, ["missing.png"], ["match", "in.png", "out.png", "--to", "missing.png"]),
    (1, ["--roi", "4x3"], ["clahe", "in.png", "out.png", "--roi", "1,1,4,1"]),
    (1, ["--range", "f32"], ["clahe", "floats.npy", "out.png", "--range", "0:1e300"]),
    (2, ["--per-channel", "clahe"], ["clahe", "in.png", "out.png", "--per-channel"]),
    (1, ["not grey or RGB"], ["clahe", "ink.jpg", "out.png"]),
    (1, ["2 images"], ["clahe", "pages.tif", "out.png"]),
    (1, ["folder/out.png"], ["clahe", "in.png", "folder/out.png"])])
def test_a_failure_names_its_cause_and_leaves_the_files(code, words, arguments):
    picture = Image.fromarray(noise((3, 4, 3), np.uint8))
    picture.save("in.png")
    picture.convert("CMYK").save("ink.jpg")
    picture.save("pages.tif", save_all=True, append_images=[picture])
    np.save("floats.npy", np.ones((2, 2), np.float32))
    with open("out.png", "w") as file:
        file.write("earlier")
    expect_failure(code, words, *arguments, "--device", "cpu")
    assert open("out.png").read() == "earlier" and len(os.listdir()) == 5


def test_the_sample_corrects_a_photo_as_the_tool_does():
    cv2.imwrite("dull.jpg", dull_photo())
    output("dull.jpg", "sample.png", program=BUILD / "samples" / "correct")
    output("levels", "dull.jpg", "levels.png")
    output("clahe", "levels.png", "tool.png", "--clip", 1.5)
    assert np.array_equal(cv2.imread("sample.png"), cv2.imread("tool.png"))
