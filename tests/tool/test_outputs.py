"""Each format, and what happens to the files that are there already."""

import io
import json
import os
import pty
import resource
import signal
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


def test_an_output_is_replaced_through_its_link_and_keeps_its_mode():
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link.json").symlink_to("real")
    assert output(*PAIRS, "-o", "link.json", stdin=SAMPLES) == b""
    assert json.loads(Path("real").read_text())["histograms"][0]["counts"] == [4, 0]
    assert Path("real").stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir()) == ["link.json", "real"]


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))


@pytest.mark.parametrize("named, more, options", [
    ("missing.raw", ["missing.raw"], {}),
    ("no/plot.svg", ["--plot", "no/plot.svg"], {}),
    ("plot.svg", ["--plot", "plot.svg"], {"preexec_fn": limit_file_size}),
])
def test_a_failed_run_leaves_the_output_as_it_was(named, more, options):
    Path("out.csv").write_text("old")
    expect_failure(1, [named], *PAIRS, *more, "-o", "out.csv", stdin=SAMPLES, **options)
    assert Path("out.csv").read_text() == "old"
    assert os.listdir() == ["out.csv"]


def test_an_input_is_never_the_output():
    Path("in.raw").write_bytes(SAMPLES)
    expect_failure(2, ["-o", "input"], "--type", "u8", "in.raw", "-o", "./in.raw")
    assert Path("in.raw").read_bytes() == SAMPLES


def test_a_full_disk_is_a_failure():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([TOOL, *map(str, PAIRS)], input=SAMPLES, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and b"standard output" in done.stderr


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
