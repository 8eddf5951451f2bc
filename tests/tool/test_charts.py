"""What the text chart and the plot show."""

import re
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from tool import CPU, expect_failure, noise, output

SVG = "{http://www.w3.org/2000/svg}"


def rows_of(*arguments):
    return [tuple(map(int, row)) for row in re.findall(rb"\[(\d+), (\d+)\) +(\d+)", output(*arguments, *CPU))]


def test_the_occupied_range_fills_the_rows():
    np.save("in.npy", np.arange(4096, dtype="u2"))
    assert rows_of("in.npy") == [(lo, lo + 128, 128) for lo in range(0, 4096, 128)]
    np.save("in.npy", np.uint16([[[700, 702]], [[5000, 5001]]]))
    assert rows_of("in.npy", "--batch") == [(700, 701, 1), (701, 702, 0), (702, 703, 1), (5000, 5001, 1),
                                            (5001, 5002, 1)]


def test_channels_share_their_rows_and_listed_bins_all_show():
    np.save("in.npy", np.uint8([[[3, 5]]]))
    assert rows_of("in.npy", "--channels", 2) == [(3, 4, 1), (4, 5, 0), (5, 6, 0), (3, 4, 0), (4, 5, 0), (5, 6, 1)]
    assert len(rows_of("in.npy", "--bins", 64)) == 64


def panels_of(*arguments):
    output(*arguments, "--plot", "plot.svg", *CPU)
    return ElementTree.parse("plot.svg").findall(SVG + "g")


def outlines_in(panel):
    return [path for path in panel.findall(SVG + "path") if path.get("fill", "none") != "none"]


def test_counts_can_have_a_logarithmic_axis():
    np.save("in.npy", np.uint8([0] * 9999 + [1] * 99 + [2] * 9))
    panel, = panels_of("in.npy", "--range", "0:4", "--log-counts")
    tops = [float(y) for y in re.findall(r"V([\d.]+)H", outlines_in(panel)[0].get("d"))]
    assert tops == pytest.approx([0, 65, 97.5, 130], abs=0.01)
    assert {"10", "100", "1000"} <= {text.text for text in panel.iter(SVG + "text")}
    expect_failure(2, ["--plot"], "in.npy", "--log-counts")


def test_colours_are_overlaid_and_alpha_is_apart():
    cv2.imwrite("in.png", noise((9, 9, 4), "u1"))
    colours, alpha = panels_of("in.png", "--overlay")
    assert len({path.get("fill") for path in outlines_in(colours)}) == 3 and len(outlines_in(alpha)) == 1
    assert [span.text for span in colours.iter(SVG + "tspan")] == ["R", "G", "B"]
    expect_failure(1, ["--overlay"], "in.png", "--overlay", "--plot", "plot.svg", "--bins", "2,3,4,5")


def test_stops_are_marked_as_stops():
    np.save("in.npy", np.float32([0.2, 1, 3]))
    panel, = panels_of("in.npy", "--stops", "--range", "-2.5:2")
    ticks = {text.text: float(text.get("x")) for text in panel.iter(SVG + "text") if "stop" in text.text}
    assert list(ticks) == ["-2 stops", "-1 stop", "0 stops", "+1 stop", "+2 stops"]
    assert ticks["0 stops"] == pytest.approx(768 * 2.5 / 4.5, abs=0.1)
