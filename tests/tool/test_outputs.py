"""Each format of the counts."""

import io
import os
import pty
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from tool import TOOL, expect_failure, output, run

SAMPLES = bytes([0, 9, 1, 2, 1, 2, 2, 3])
PAIRS = ["--type", "u8", "--channels", 2, "--bins", 2, "--device", "cpu", "-"]


def test_text_gives_each_row_its_exact_count():
    lines = output(*PAIRS, "--range", "1:4", stdin=SAMPLES).decode().splitlines()
    assert [line.rstrip("# ") for line in lines] == [
        "Device: cpu; strategy: cpu", "Bins: 2 over [1, 4)",
        "", "ch0: 4 samples, of which 1 below the range and 0 above", "  [1, 2.5)  3", "  [2.5, 4)  0",
        "", "ch1: 4 samples, of which 0 below the range and 1 above", "  [1, 2.5)  2", "  [2.5, 4)  1"]
    assert lines[-2].count("#") == pytest.approx(2 * lines[-1].count("#"), abs=1) and "#" in lines[-1]


def test_text_merges_many_bins_and_loses_no_sample():
    rows = output("--type", "u8", "--bins", 1000, "-", stdin=bytes(range(256))).decode().splitlines()[4:]
    assert len(rows) == 32
    assert sum(int(row.split()[2]) for row in rows) == 256


def test_csv_has_rows_for_the_outside_only_if_samples_fell_there():
    assert output(*PAIRS, "--format", "csv", stdin=SAMPLES) == b"bin,lo,hi,ch0,ch1\n0,0,128,4,4\n1,128,256,0,0\n"
    assert output(*PAIRS, "--format=csv", "--range=1:4", stdin=SAMPLES).decode().splitlines() == [
        "bin,lo,hi,ch0,ch1", "0,1,2.5,3,2", "1,2.5,4,0,1", "below,-inf,1,1,0", "above,4,inf,0,1"]


def test_csv_has_a_column_for_each_figure_and_a_row_for_each_statistic():
    np.save("w.npy", np.float32([0.5, 2, 4, 1]))
    assert output(*PAIRS, "--format=csv", "--range=0:4", "--select=0", "--weights=w.npy", "--cumulative", "--stats",
                  "--quantiles=0.5", stdin=SAMPLES).decode().splitlines() == [
        "bin,lo,hi,ch0,ch0 sumw,ch0 sumw2,ch0 cumulative", "0,0,2,3,6.5,20.25,6.5", "1,2,4,1,1,1,7.5",
        "count,,,4,,,", "min,,,0,,,", "max,,,2,,,", "mean,,,1,,,", "variance,,,0.5,,,", "quantile 0.5,,,1,,,"]


def test_csv_stacks_tiles_and_channels_with_bins_of_their_own():
    assert output(*PAIRS, "--format=csv", "--bins=1,2", "--range=0:4,0:10", "--tiles=2x1", stdin=SAMPLES).split() == [
        b"tile_x,tile_y,channel,bin,lo,hi,count", b"0,0,ch0,0,0,4,2", b"0,0,ch1,0,0,5,1", b"0,0,ch1,1,5,10,1",
        b"1,0,ch0,0,0,4,2", b"1,0,ch1,0,0,5,2", b"1,0,ch1,1,5,10,0"]


def test_a_joint_histogram_has_the_edges_of_each_channel():
    flags = [*PAIRS, "--joint", "--range=0:4"]
    assert output(*flags, "--format=csv", "--quantiles=1", stdin=SAMPLES).decode().splitlines() == [
        "bin,ch0 lo,ch0 hi,ch1 lo,ch1 hi,count", "0,0,2,0,2,0", "1,0,2,2,4,2", "2,2,4,0,2,0", "3,2,4,2,4,1",
        "below,,,,,0", "above,,,,,1", "quantile 1,2,,9,,"]
    lines = output(*flags, "--plot", "out.svg", stdin=SAMPLES).decode().splitlines()
    assert [line.rstrip("# ") for line in lines[-2:]] == ["  [0, 2) x [2, 4)  2", "  [2, 4) x [2, 4)  1"]
    squares = [(path.get("d"), path.get("fill-opacity"))
               for path in ElementTree.parse("out.svg").findall("{*}g/{*}g/*")]
    assert squares == [("M0.00 192.00H192.00V0.00H0.00Z", "1.000"), ("M192.00 192.00H384.00V0.00H192.00Z", "0.725")]


def test_npy_of_weights_has_their_sums():
    np.save("w.npy", np.float32([0.5, 2, 4, 1]))
    sums = np.load(io.BytesIO(output(*PAIRS, "--format=npy", "--range=0:10", "--weights=w.npy", stdin=SAMPLES)))
    assert sums.tolist() == [[7.5, 0], [7, 0.5]]
    expect_failure(2, ["-o", "input"], *PAIRS, "--weights=w.npy", "-o", "w.npy")


def test_npy_loads_and_says_what_it_leaves_out():
    done = run(*PAIRS, "--format", "npy", "--range", "1:4", stdin=SAMPLES)
    counts = np.load(io.BytesIO(done.stdout))
    assert (counts.dtype, counts.tolist()) == (np.uint64, [[3, 0], [2, 1]])
    assert done.returncode == 0 and b"outside" in done.stderr


def test_the_plot_keeps_a_file_name_as_text():
    name = os.fsdecode(b"<b>&'\xc3\xa9\xff\x01.raw")
    Path(name).write_bytes(SAMPLES)
    output(*PAIRS[:-1], name, "--range", "1:4", "--plot", "out.svg")
    svg = ElementTree.parse("out.svg").getroot()
    assert "<b>&'\u00e9\ufffd\ufffd.raw" in svg.itertext()
    bars = [panel.find("{*}path").get("d") for panel in svg.findall("{*}g")]
    assert bars == ["M0 130V0.00H384.00V130.00H768.00V130Z", "M0 130V0.00H384.00V65.00H768.00V130Z"]


def test_a_terminal_gets_a_progress_bar_and_colour():
    ours, theirs = pty.openpty()
    with subprocess.Popen([TOOL, *map(str, PAIRS)], stdin=subprocess.PIPE, stdout=theirs, stderr=theirs,
                          env={**os.environ, "TERM": "xterm", "NO_COLOR": ""}) as process:
        for _ in range(2):
            process.stdin.write(bytes(50 << 20))
            time.sleep(0.5)
    os.close(theirs)
    shown = b""
    with pytest.raises(OSError):
        while True:
            shown += os.read(ours, 65536)
    assert b"\r[" in shown and b"MiB" in shown and b"\033[31m" in shown
