"""--bits, and the depth that clahe finds for 16-bit samples."""

import struct

import cv2
import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from tool import DEVICES, corrected, expect_failure, histogram, output


def hazy(bits, side=512):
    y, x = np.mgrid[:side, :side] / side
    texture = cv2.GaussianBlur(np.random.default_rng(1).normal(size=(side, side)), (0, 0), 1.5)
    scene = 0.6 + 0.06 * np.sin(5 * x) * np.cos(4 * y) + 0.06 * texture
    return np.rint(scene * (2 ** bits - 1)).astype(np.uint8 if bits == 8 else np.uint16)


def local_contrast(pixels):
    light = pixels / np.iinfo(pixels.dtype).max
    return (light - cv2.GaussianBlur(light, (0, 0), 4)).std()


def written(*arguments):
    output(arguments[0], arguments[1], "out.png", *arguments[2:], "--device", "cpu")
    return cv2.imread("out.png", cv2.IMREAD_UNCHANGED)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("clip", [2, 4])
def test_clahe_gives_every_depth_the_look_of_opencvs_8_bits(clip, device):
    expected = cv2.createCLAHE(clip, (8, 8)).apply(hazy(8))
    for bits in 10, 12, 14, 16:
        after = corrected("clahe", hazy(bits), "--clip", clip, *device)
        assert local_contrast(after) == pytest.approx(local_contrast(expected), rel=0.05)
        assert np.abs(after / 257 - expected).mean() < 2


def save_png(name, pixels, significant_bits):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"sBIT", struct.pack("B", significant_bits))
    Image.fromarray(pixels).save(name, pnginfo=chunks)


def test_clahe_takes_the_depth_that_a_file_declares():
    dim = hazy(10, 64)
    np.save("dim.npy", dim)
    as_12_bits = written("clahe", "dim.npy", "--bits", 12)
    assert not np.array_equal(written("clahe", "dim.npy"), as_12_bits)
    save_png("unscaled.png", dim, 12)
    Image.fromarray(dim).save("camera.tif", tiffinfo={281: 4095})
    for name in "unscaled.png", "camera.tif":
        assert np.array_equal(written("clahe", name), as_12_bits)
    save_png("scaled.png", dim * 16, 12)
    assert np.array_equal(written("clahe", "scaled.png"), written("clahe", "scaled.png", "--bits", 16))
    Image.fromarray(dim).save("highest.tif", tiffinfo={281: int(dim.max())})
    assert np.array_equal(written("clahe", "highest.tif"), written("clahe", "dim.npy"))


def test_white_at_zero_is_turned_over_within_the_depth():
    Image.fromarray(4095 - hazy(12, 64)).save("negative.tif", tiffinfo={262: 0})
    assert np.array_equal(written("clahe", "negative.tif"), corrected("clahe", hazy(12, 64)))


@pytest.mark.parametrize("opaque", [4095, 65535])
def test_the_png_spans_16_bits_outside_the_region_and_in_alpha_too(opaque):
    pixels = np.uint16([[[100, 200, 400, opaque], [0, 819, 9000, opaque]]])
    after = corrected("levels", pixels, "--bits", 12, "--roi", "0,0,1,1")
    assert after.tolist() == [[[0, 21845, 65535, 65535], [0, 13107, 65535, 65535]]]


def test_match_takes_a_target_of_the_same_depth_or_of_another():
    target = hazy(12, 64)
    expected = np.rint(target * (65535 / 4095))
    cv2.imwrite("same.png", target)
    cv2.imwrite("full.png", expected.astype(np.uint16))
    for name in "same.png", "full.png":
        assert np.array_equal(corrected("match", target - 1000, "--bits", 12, "--to", name), expected)


def test_counts_light_and_scopes_follow_bits_and_never_guess():
    np.save("in.npy", np.uint16([[1900, 4095, 5000]]))
    got = histogram("in.npy", "--bits", 12)
    assert (len(got["counts"]), got["counts"][4095], got["above"]) == (4096, 1, 1)
    assert len(histogram("in.npy", "--roi", "0,0,2,1")["counts"]) == 65536
    assert output("exposure", "in.npy", "--bits", 12, "--roi", "0,0,1,1").startswith(b"metered   -2.44 stops")
    assert np.array_equal(written("scope", "in.npy", "--bits", 12), written("scope", "in.npy", "--range", "0:4096"))


@pytest.mark.parametrize("code, words, arguments", [
    (1, ["u8", "--bits 12"], ["bytes.npy", "--bits", 12]),
    (1, ["f32", "--bits 12"], ["--type", "f32", "-", "--bits", 12]),
    (2, ["--bits", "1 to 16"], ["bytes.npy", "--bits", 17])])
def test_a_failure_names_its_cause(code, words, arguments):
    np.save("bytes.npy", np.uint8([1]))
    expect_failure(code, words, *arguments, "--device", "cpu")
