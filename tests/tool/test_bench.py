"""The benchmark, and the script that presents its results."""

import csv
import io
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tool import ROOT, expect_failure, noise, output

FIGURES = ROOT / "bench" / "figures.py"
HEADER = "work,input,bytes,asked,strategy,us,spread,floor_us,floor_spread,peer_us,peer_spread\n"
MADE_UP = HEADER + """\
u32/16,<b>|x,1000000,auto,private,2,0,1,0,4,0
u32/16,<b>|x,1000000,cache,cache,4,0,1,0,4,0
u32/1M,<b>|x,1000000,auto,partition,5,0,1,0,40,0
u32/1M,<b>|x,1000000,cache,cache,80,0,1,0,40,0
u32/1M,<b>|x,1000000,packed,packed,4,0,1,0,40,0
"""


def bench(*arguments):
    text = output("bench", "--size", "64K", "--runs", 1, "--format", "csv", *arguments)
    return list(csv.DictReader(io.StringIO(text.decode())))


def script(flag, results):
    Path("in.csv").write_text(results)
    return output("-B", FIGURES, flag, "in.csv", program=sys.executable).decode()


def test_bench_has_room_for_the_results_of_every_work():
    works = [row["work"] for row in bench("--only", " constant$", "--strategy", "global")]
    assert "4xu32/1M" in works and "weighted/64K" in works


def test_bench_times_the_rows_asked_for():
    Image.fromarray(noise((40, 50, 3), np.uint8)).save("in.png")
    rows = bench("--photo", "in.png", "--only", "^rgb8 |^4xu32/32K zipf|^host/rgba8")
    assert [row["work"] for row in rows] == ["rgb8"] * 11 + ["4xu32/32K", "host/rgba8"]
    assert [row["input"] for row in rows[7:11]] == ["bursts", "stripes", "short-runs", "photo"]
    assert all(float(row["us"]) > 0 for row in rows)


def test_bench_checks_floats_edges_statistics_weights_and_batches():
    rows = bench("--only", "^f32/(600|600-edges|stats) normal|^(weighted/256|u8/4096x64x64) zipf")
    assert [row["work"] for row in rows] == ["f32/600", "f32/600-edges", "f32/stats", "weighted/256", "u8/4096x64x64"]
    assert [int(row["bytes"]) for row in rows] == [1 << 16] * 3 + [1 << 17, 1 << 24]


def test_a_16_bit_photo_goes_to_the_16_bit_works():
    Image.fromarray(noise((40, 50), np.uint16)).save("in.png")
    assert [row["work"] for row in bench("--photo16", "in.png", "--only", "photo")] == ["u16/64K", "3xu16/64K"]
    expect_failure(1, ["--photo:", "8-bit"], "bench", "--photo", "in.png")


def test_also_adds_the_strategies_that_can_count_a_row():
    rows = bench("--also", "partition,private,cache", "--only", "^u32/64K bursts")
    assert [row["asked"] for row in rows] == ["auto", "cache", "partition"]
    assert [row["strategy"] for row in rows[1:]] == ["cache", "partition"]


PEER = """
#include "commands/bench/peer.h"
static const uint32_t *samples;
static struct peer_work work;
static unsigned runs;
static const char *open_peer(const uint8_t uuid[16], void *at, size_t size) { samples = at; return NULL; }
static const char *prepare(const struct peer_work *given) { work = *given, runs = 0; return NULL; }
static const char *run(double *microseconds, void *to)
{
    uint32_t *counts = to;
    for (uint32_t bin = 0; bin < work.bins; bin++)
        counts[bin] = work.bins == 256 && runs == 3;
    for (uint64_t i = 0; i < work.pixels; i++)
        counts[samples[i]]++;
    *microseconds = (double[]){1000, 30, 10, 20}[runs++];
    return NULL;
}
static void close_peer(void) {}
const struct peer vkhist_bench_peer = {"loop", open_peer, prepare, run, close_peer};
"""


def test_a_peer_gets_the_median_of_its_timed_runs_unless_one_is_wrong():
    output("-shared", "-fPIC", "-I", ROOT / "tools", "-o", "peer.so", "-xc", "-", stdin=PEER.encode(), program="cc")
    flags = ["--peer", "./peer.so", "--runs", 3, "--only", "^(u32/(16|256)|weighted/256) uniform"]
    assert [(row["peer_us"], row["peer_spread"]) for row in bench(*flags)] == [("20.00", "1.000"), ("", ""), ("", "")]
    *_, wrong, weighted = output("bench", "--size", "64K", *flags).decode().splitlines()
    assert wrong.endswith("wrong counts") and weighted.endswith("not compared")


def test_the_script_reads_what_bench_writes():
    text = output("bench", "--size", "64K", "--runs", 1, "--format", "csv", "--only", "^u32/(16|2K) sorted").decode()
    few, more = (row["strategy"] for row in csv.DictReader(io.StringIO(text)))
    assert few == "private" and more in ("private", "subgroup")
    assert f"| u32/2K | {more} |" in script("--tables", text)
    assert ">sorted<" in script("--plot", text)


def test_the_tables_give_the_ratios():
    tables = script("--tables", MADE_UP)
    assert r"| 2 | 4.00 | 2.000 (u32/16 \<b\>\|x) | 5.00 |" in tables
    assert "| u32/1M | 5.0 / 5.0 | 80.0 / 80.0 | 4.0 / 4.0 | 1.25 |" in tables


def test_the_plot_draws_faster_series_higher():
    svg = ElementTree.fromstring(script("--plot", MADE_UP))
    floor, cub, cache, ours = ([float(point.split(",")[1]) for point in line.get("points").split()]
                               for line in svg.findall(".//{*}polyline"))
    assert floor[0] == floor[1] < ours[0] < cub[0] == cache[0] < ours[1] < cub[1] < cache[1]
    assert "<b>|x" in [text.text for text in svg.findall(".//{*}text")]


@pytest.mark.parametrize("results, words", [("a\n1\n", "no column"), (HEADER, "no row"), (HEADER + "x\n", "in.csv")])
def test_the_plot_refuses_other_files(results, words):
    Path("in.csv").write_text(results)
    expect_failure(1, [words], "-B", FIGURES, "--plot", "in.csv", program=sys.executable)


def test_the_published_figures_are_what_the_script_writes():
    shutil.copytree(ROOT / "bench", "bench")
    Path("docs").mkdir()
    Path("bench/results/h100.svg").unlink()
    pages = ["README.md", "docs/benchmarks.md", "bench/results/README.md"]
    for page in pages:
        emptied, blocks = re.subn(r"(?s)(<!-- figures: \S+ -->\n).+?(<!-- end -->)", r"\1\2", (ROOT / page).read_text())
        assert blocks == 1 if page == "README.md" else blocks >= 2
        Path(page).write_text(emptied)
    output("-B", "bench/figures.py", program=sys.executable)
    for name in *pages, "bench/results/h100.svg":
        assert Path(name).read_text() == (ROOT / name).read_text(), "run bench/figures.py"
