"""vkhist scope draws its trace where the pixels' values are."""

import numpy as np
import pytest
from PIL import Image
from tool import BUILD, CAN_DRAW, DEVICES, PHOTO, expect_failure, output

MARGIN = 28
LEFT = 88


def whole_scope(pixels, *arguments):
    np.save("in.npy", pixels)
    output("scope", "in.npy", "out.png", "--channels", pixels.shape[-1], *arguments)
    return np.array(Image.open("out.png")).astype(int)


def scope(pixels, *arguments):
    return whole_scope(pixels, *arguments)[MARGIN:-MARGIN, MARGIN if "histogram" in arguments else LEFT:-MARGIN]


def levels_in(screen):
    """The level at the middle of each column's trace."""
    is_lit = screen.max(axis=2) > 0.7 * screen.max(axis=(0, 2))
    return 255 - (np.arange(len(screen)) @ is_lit / is_lit.sum(axis=0)).astype(int) // 2


@pytest.mark.parametrize("device", DEVICES)
def test_a_ramps_waveform_is_a_diagonal(device):
    ramp = np.tile(np.arange(256, dtype=np.uint8).repeat(6)[None, :, None], (7, 1, 1))
    assert np.array_equal(levels_in(scope(ramp, *device))[1::3], np.arange(256))


def test_a_flat_picture_is_an_even_line():
    screen = scope(np.full((3, 1000, 1), 100, np.uint8))
    assert screen[311].min() > 200 and (screen == screen[:, :1]).all()


def test_a_histogram_has_each_colours_bars_and_takes_a_gain():
    pixels = np.uint8([[[10, 100, 200], [10, 100, 220]]])
    heights = [(scope(pixels, "--kind", "histogram", *gain).max(axis=2) > 100).sum(axis=0)[[31, 301, 601, 661, 400]]
               for gain in ([], ["--gain", 0.5])]
    assert heights[0].tolist() == pytest.approx([488, 488, 244, 244, 0], abs=1)
    assert heights[1] == pytest.approx(heights[0] / 2, abs=1)


def test_signed_samples_and_stacks_show_the_range_that_they_have():
    ct = np.int16([-1000, 40, 900]).repeat(5).reshape(1, 1, 15, 1).repeat(2, axis=0)
    assert levels_in(scope(ct))[[0, 384, 767]].tolist() == pytest.approx([0, 140, 255], abs=1)


@pytest.mark.parametrize("kind", ["waveform", "parade", "vectorscope", "histogram"])
def test_the_scales_have_labels_that_follow_the_range(kind):
    margins = [whole[-MARGIN:] if kind == "histogram" else whole[:, :LEFT] for whole in (
        whole_scope(np.zeros((1, 1, 3), np.float32), "--kind", kind, "--range", levels) for levels in ("0:1", "0:7"))]
    assert margins[0].any() and not np.array_equal(*margins)


def test_the_sample_shows_a_photo_and_four_scopes():
    output(PHOTO, "window.png", program=BUILD / "samples" / "scopes", env=CAN_DRAW)
    window = np.array(Image.open("window.png"))[..., :3]
    photo = np.array(Image.open(PHOTO))
    assert window[8:408, 158:498].mean(axis=(0, 1)) == pytest.approx(photo.mean(axis=(0, 1)), abs=2)
    for top, left in (8, 656), (8, 952), (212, 656), (212, 952):
        lit = window[top:top + 196, left:left + 288].max(axis=2) > 60
        assert 0.01 < lit.mean() < 0.9


def test_a_parade_has_a_panel_for_each_colour():
    screen = scope(np.full((4, 10, 3), [10000, 30000, 50000], np.uint16), "--kind", "parade")
    assert levels_in(screen).tolist() == [39] * 256 + [117] * 256 + [195] * 256
    assert screen.max(axis=0)[[0, 300, 600]].argmax(axis=1).tolist() == [0, 1, 2]


def test_floats_are_shown_over_their_range():
    pixels = np.float32([[[0.6], [9], [-1]]])
    assert levels_in(scope(pixels))[[128, 384, 640]].tolist() == [153, 255, 0]
    assert levels_in(scope(pixels, "--range", "0:10"))[[128, 384]].tolist() == [15, 230]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("full", [np.uint8(255), np.float32(1)])
def test_a_vectorscope_shows_red_at_its_chroma(full, device):
    red, grey = (scope(np.full((2, 2, 3), np.multiply(colour, full), full.dtype), "--kind", "vectorscope",
                       "--coefficients", 601, *device) for colour in ([0.4, 0, 0], [0.4, 0.4, 0.4]))
    rows, columns = np.nonzero((red > grey).any(axis=2))
    assert len(rows) == 16
    assert (columns.mean() // 2, 255 - rows.mean() // 2) == (pytest.approx(128 - 0.4 * 0.1687 * 256, abs=1), 179)


def test_grey_has_no_parade_and_no_vectorscope():
    Image.new("L", (2, 2)).save("grey.png")
    expect_failure(1, ["no parade"], "scope", "grey.png", "out.png", "--kind", "parade")
    expect_failure(1, ["no chroma"], "scope", "grey.png", "out.png", "--kind", "vectorscope")
    expect_failure(2, ["--kind"], "scope", "grey.png", "out.png", "--kind", "radar")
