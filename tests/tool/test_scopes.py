"""vkhist scope draws its trace where the pixels' values are."""

import numpy as np
import pytest
from PIL import Image
from tool import DEVICES, expect_failure, output

MARGIN = 12


def scope(pixels, *arguments):
    np.save("in.npy", pixels)
    output("scope", "in.npy", "out.png", "--channels", pixels.shape[2], *arguments)
    return np.array(Image.open("out.png"))[MARGIN:-MARGIN, MARGIN:-MARGIN].astype(int)


def levels_in(screen):
    """The brightest level of each column."""
    return 255 - screen.max(axis=2).argmax(axis=0) // 2


@pytest.mark.parametrize("device", DEVICES)
def test_a_ramps_waveform_is_a_diagonal(device):
    ramp = np.tile(np.arange(256, dtype=np.uint8).repeat(5)[None, :, None], (7, 1, 1))
    assert np.array_equal(levels_in(scope(ramp, *device))[1::3], np.arange(256))


def test_a_parade_has_a_panel_for_each_colour():
    screen = scope(np.full((4, 10, 3), [10000, 30000, 50000], np.uint16), "--kind", "parade")
    assert levels_in(screen).tolist() == [39] * 256 + [117] * 256 + [195] * 256
    assert screen.max(axis=0)[[0, 300, 600]].argmax(axis=1).tolist() == [0, 1, 2]


def test_floats_are_shown_over_their_range():
    pixels = np.float32([[[0.6], [9], [-1]]])
    assert levels_in(scope(pixels))[[0, 300, 600]].tolist() == [153, 255, 0]
    assert levels_in(scope(pixels, "--range", "0:10"))[[0, 300]].tolist() == [15, 230]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("full", [np.uint8(255), np.float32(1)])
def test_a_vectorscope_shows_red_at_its_chroma(full, device):
    red, grey = (scope(np.full((2, 2, 3), np.multiply(colour, full), full.dtype), "--kind", "vectorscope",
                       "--coefficients", 601, *device) for colour in ([0.4, 0, 0], [0.4, 0.4, 0.4]))
    rows, columns = np.nonzero((red > grey).any(axis=2))
    assert len(rows) == 4
    assert (columns.min() // 2, 255 - rows.min() // 2) == (pytest.approx(128 - 0.4 * 0.1687 * 256, abs=1), 179)


def test_grey_has_no_parade_and_no_vectorscope():
    Image.new("L", (2, 2)).save("grey.png")
    expect_failure(1, ["no parade"], "scope", "grey.png", "out.png", "--kind", "parade")
    expect_failure(1, ["no chroma"], "scope", "grey.png", "out.png", "--kind", "vectorscope")
    expect_failure(2, ["--kind"], "scope", "grey.png", "out.png", "--kind", "radar")
