"""The functions for pictures, against NumPy's arithmetic and OpenCV."""

import math

import cv2
import numpy as np
import pytest
import vkhist

RANDOM = np.random.default_rng(3)
RGB = (RANDOM.beta(4, 6, (64, 96, 3)) * [255, 200, 150]).astype("u1")
GREY = np.ascontiguousarray(RGB[..., 0])
MASK = RANDOM.random(GREY.shape) < 0.4


def counted(values, bins=256):
    return np.bincount(values.ravel(), minlength=bins).tolist()


@pytest.mark.parametrize("on_device", [False, True])
def test_each_channel_of_each_tile_has_a_histogram(on_device, vulkan):
    counts, edges = vkhist.channel_histograms(RGB, mask=MASK, tiles=(2, 3), context=vulkan if on_device else None)
    assert counts.dtype == np.int64 and edges.tolist() == list(range(257))
    tiles = [[np.s_[y:y + 32, x:x + 32] for x in (0, 32, 64)] for y in (0, 32)]
    assert counts.tolist() == [[[counted(RGB[tile][MASK[tile], c]) for c in range(3)] for tile in row] for row in tiles]


def test_channels_are_chosen_by_index_or_name():
    assert vkhist.channel_histograms(GREY)[0].tolist() == counted(GREY)
    assert vkhist.channel_histograms(RGB, channels=2)[0].tolist() == counted(RGB[..., 2])
    assert vkhist.channel_histograms(RGB, channels=["red", "max", 0], bgr=True)[0].tolist() == [
        counted(RGB[..., 2]), counted(RGB.max(2)), counted(RGB[..., 0])]
    assert vkhist.channel_histograms([[np.array([255, 0, 0], "u1")]], channels="luma")[0].argmax() == 54


@pytest.mark.parametrize("image, keywords, ends, bins", [
    (GREY.astype("u2"), {"bits": 12}, [0, 4096], 4096),
    (GREY.astype("i2"), {}, [-32768, 32768], 65536),
    (GREY.astype("i8"), {}, [GREY.min(), GREY.max()], 256),
    (GREY / 7, {"bins": 33}, [GREY.min() / 7, GREY.max() / 7], 33),
    ((GREY / GREY.max()).astype("f4"), {"range": (0, 1)}, [0, 1], 256),
    (GREY, {"range": (0, 255)}, [0, 256], 256),
    (GREY, {"range": (0, 256)}, [0, 256], 256),
    (GREY, {"range": (0, 255), "bins": 5}, [0, 255], 5),
    (GREY, {"bins": [0, 10, 100, 255]}, [0, 255], 3)])
def test_the_edges_are_those_that_were_counted_against(image, keywords, ends, bins):
    counts, edges = vkhist.channel_histograms(image, **keywords)
    assert [edges[0], edges[-1]] == ends and len(counts) == bins and counts.sum() == image.size
    assert counts.tolist() == np.histogram(image.astype(float), edges)[0].tolist()


def test_an_empty_picture_has_no_counts():
    for shape in (0, 5, 3), (5, 0, 3):
        assert vkhist.channel_histograms(np.zeros(shape, "u1"))[0].tolist() == [[0] * 256] * 3


def test_statistics_are_of_the_finite_samples_in_the_mask():
    found, kept = vkhist.statistics(RGB, mask=MASK), RGB[MASK].astype(float)
    assert found.count.tolist() == [MASK.sum()] * 3
    np.testing.assert_allclose([found.min, found.max, found.mean, found.variance],
                               [kept.min(0), kept.max(0), kept.mean(0), kept.var(0)], 1e-12)
    halves = vkhist.statistics([[1, 3], [np.nan, np.inf]], tiles=(2, 1))
    np.testing.assert_array_equal([halves.count, halves.mean], [[[2], [0]], [[2], [np.nan]]])


def test_an_exposure_brings_the_picture_to_middle_grey():
    scene = np.full((8, 8, 3), 1.8, "f4")
    assert vkhist.exposure(scene).scale == pytest.approx(0.1, rel=0.05)
    assert vkhist.exposure(scene, compensation=1).scale == pytest.approx(0.2, rel=0.05)
    assert vkhist.exposure(np.full((8, 8), 118, "u1")).scale == pytest.approx(1, rel=0.05)
    assert vkhist.exposure(np.full((8, 8), 46, "u1"), transfer="linear").scale == pytest.approx(1, rel=0.05)
    lamp = np.pad(np.full((20, 20), 18, "f4"), 20, constant_values=0.18)
    for keywords in {"pattern": "spot"}, {"low": 0.9}, {"mask": lamp > 1}:
        assert vkhist.exposure(lamp, **keywords).scale == pytest.approx(0.01, rel=0.05)


def test_an_exposure_adapts_from_the_one_before():
    first = vkhist.exposure(np.full((8, 8), 16, "f4"))
    second = vkhist.exposure(np.full((8, 8), 1, "f4"), previous=first, seconds=1)
    assert second.frames == 2 and second.adapted - second.metered == pytest.approx(4 / math.e, abs=0.01)
    assert vkhist.exposure(np.full((8, 8), 1, "f4"), previous=first).adapted == pytest.approx(second.metered)


def test_the_corrections_are_opencvs(vulkan):
    before = GREY.copy()
    assert (vkhist.equalize(GREY) == cv2.equalizeHist(GREY)).all()
    assert (vkhist.equalize(GREY, context=vulkan) == cv2.equalizeHist(GREY)).all()
    assert (vkhist.equalize(RGB, per_channel=True) == cv2.merge(list(map(cv2.equalizeHist, cv2.split(RGB))))).all()
    assert (vkhist.threshold(GREY) == cv2.threshold(GREY, 0, 255, cv2.THRESH_OTSU)[1]).all()
    assert cv2.absdiff(vkhist.clahe(GREY, 3, (2, 4)), cv2.createCLAHE(3, (4, 2)).apply(GREY)).max() <= 1
    assert (GREY == before).all()


def test_levels_stretch_what_is_counted():
    masked = vkhist.levels(np.array([[50, 100, 150, 250]], "u1"), 0, 0, mask=[[1, 1, 1, 0]])
    assert masked.tolist() == [[0, 128, 255, 255]]
    assert vkhist.levels(np.array([[100, 300]], "u2"), bits=12).tolist() == [[0, 4095]]
    windowed = vkhist.levels(np.array([[-9, 2, 3, 9]], "f4"), range=(0, 4))
    np.testing.assert_allclose(windowed, [[0, 0.5, 0.75, 1]], atol=1e-4)


@pytest.mark.parametrize("view", [np.s_[::-1], np.s_[3:50, 5:], np.s_[..., ::-1], np.s_[..., 1]])
def test_a_view_is_corrected_as_its_copy_is_and_left_alone(view):
    own = RGB.copy()
    assert (vkhist.clahe(own[view]) == vkhist.clahe(RGB[view].copy())).all() and (own == RGB).all()


@pytest.mark.parametrize("dtype, scale", [("u1", 1), ("u2", 257), ("i2", 100), ("f4", 1 / 255)])
@pytest.mark.parametrize("picture", [GREY, RGB], ids=["grey", "RGB"])
def test_a_faded_picture_is_matched_to_its_original(picture, dtype, scale):
    original, faded = ((values * scale).astype(dtype) for values in (picture * 1.0, picture * 0.5 + 60))
    matched = vkhist.match(faded, original[::-1], per_channel=True)
    assert matched.dtype == dtype and abs(matched / scale - picture).mean() < 1


def test_a_reference_that_leaves_0_to_1_is_scaled_to_that():
    ramp = np.arange(256, dtype="f4").reshape(16, 16)
    np.testing.assert_allclose(vkhist.match(ramp * ramp, ramp), ramp / 255, atol=0.005)


@pytest.mark.parametrize("error, words, call", [
    (ValueError, "`image` has shape", lambda: vkhist.channel_histograms(RGB.transpose(2, 0, 1))),
    (TypeError, "`image` is a masked array", lambda: vkhist.statistics(np.ma.masked_equal(GREY, 0))),
    (ValueError, "`mask` has shape", lambda: vkhist.channel_histograms(RGB, mask=MASK.T)),
    (ValueError, "`channels` has 3", lambda: vkhist.channel_histograms(RGB, channels=[3])),
    (ValueError, "`channels` has 'hue'", lambda: vkhist.statistics(RGB, channels="hue")),
    (ValueError, "`tiles` is", lambda: vkhist.statistics(RGB, tiles=(0, 1))),
    (ValueError, "tile_.* limit", lambda: vkhist.statistics(RGB, tiles=(10**6, 10**6))),
    (ValueError, "`range` is", lambda: vkhist.channel_histograms(RGB, range=(0, 0))),
    (ValueError, "`range` is", lambda: vkhist.channel_histograms(RGB, range=(-0.5, -0.2))),
    (ValueError, "`bins` is 0", lambda: vkhist.channel_histograms(RGB, 0)),
    (ValueError, "bins is negative", lambda: vkhist.channel_histograms(RGB, -1)),
    (ValueError, "bins is negative, or too large", lambda: vkhist.channel_histograms(RGB, 2**32 + 5)),
    (TypeError, "bins must be an integer", lambda: vkhist.channel_histograms(RGB, 2.5)),
    (ValueError, "`bits` is 0", lambda: vkhist.channel_histograms(RGB, bits=0)),
    (ValueError, "`pattern` has", lambda: vkhist.exposure(RGB, pattern="matrix")),
    (ValueError, "`low` and `high`", lambda: vkhist.exposure(RGB, high=0)),
    (TypeError, "`image` has dtype float64", lambda: vkhist.equalize(RGB / 255)),
    (TypeError, "`image` of uint8", lambda: vkhist.exposure(RGB / 255)),
    (TypeError, "`channels` needs", lambda: vkhist.statistics(RGB / 255, channels="luma")),
    (ValueError, "`range` is for", lambda: vkhist.levels(RGB, range=(0, 9))),
    (ValueError, "`clip` is 0", lambda: vkhist.clahe(RGB, 0)),
    (ValueError, "shadows", lambda: vkhist.levels(RGB, 0.6, 0.6)),
    (TypeError, "`reference` has dtype", lambda: vkhist.match(RGB, RGB.astype("u2"))),
])
def test_bad_arguments_are_named(error, words, call):
    with pytest.raises(error, match=words):
        call()
