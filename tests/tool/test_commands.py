"""The command line, devices and the samples."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from tool import BUILD, NO_VULKAN, count, expect_failure, expect_values, noise, output, run


@pytest.mark.parametrize("words, named", [
    ("", "no input"), ("x --frob", "--frob"), ("x --bins", "--bins"), ("x --bins 0", "--bins"),
    ("x --bins -1", "--bins"), ("x --bins 16777217", "16777216"), ("x --bins 1.5", "--bins"),
    ("x --range 5", "--range"), ("x --range 0:0", "--range"), ("x --range 0:inf", "--range"),
    ("x --range :1", "--range"), ("x --range 0:1x", "--range"), ("x --type f128", "--type"),
    ("x --channels 5", "--channels"), ("x --strategy best", "--strategy"), ("x --format xml", "--format"),
    ("x --plot x.png", "--plot"), ("x --runs 3", "--runs"), ("- -", "once"), ("devices x", "no file"),
    ("bench --device cpu", "--device"), ("bench --only (", "--only"), ("bench --format npy", "--format"),
    ("x --edges 1", "two edges"), ("x --edges 0,2,1", "edges[2]"), ("x --edges 0,1,1", "edges[2]"),
    ("x --edges 0,nan,1", "edges[1] is NaN"), ("x --edges 0,,1", "index 1"), ("x --edges 0,1 --log", "--edges"),
    ("x --log --range 0:1", "above 0"), ("x --log=1", "no value"), ("x --roi 1,2,3", "X,Y,W,H"),
    ("x --roi 0,0,0,1", "--roi"), ("x --tiles 3", "COLSxROWS"), ("x --tiles 0x1", "--tiles"),
    ("x --quantiles 50", "0 to 1"), ("x --bins 1,2,3,4,5", "--bins"), ("x --joint --cumulative", "--cumulative"),
    ("x --weights-column w", "--weights FILE"), ("- --weights -", "once"), ("x --stats -o y.npy", "--stats"),
    ("x --delimiter colon", "--delimiter"), ("x --decimal dot", "--decimal"),
    ("bench --also cache,best", "'best'"), ("bench --also cache,", "--also"),
])
def test_a_wrong_command_line_exits_with_2(words, named):
    expect_failure(2, [named], *words.split())


def test_other_failures_exit_with_1():
    expect_failure(1, ["no?such.png", "No such file"], "no\nsuch.png")
    expect_failure(1, ["directory"], ".")
    expect_failure(1, ["--device", "abacus"], "--device", "abacus", "--type", "u8", "-")
    expect_failure(1, ["--strategy private", "shared memory"], "--strategy", "private", "--type", "u16", "-")
    expect_failure(1, ["--range", "--bins"], "--range", "0:1e9", "--type", "u8", "-")


def test_help_and_version():
    assert b"--range LO:HI" in output("--help")
    assert re.fullmatch(rb"vkhist \d+\.\d+\.\d+\n", output("--version"))


@pytest.mark.parametrize("strategy", ["private", "cache", "global"])
def test_a_forced_strategy_is_used_and_reported(strategy):
    samples = noise(5000, np.uint8)
    result = count("--strategy", strategy, "--type", "u8", "-", stdin=samples.tobytes())
    assert result["strategy"] == strategy
    expect_values(result, ["value"], samples, 256)


def test_a_listed_device_can_be_picked():
    name = output("devices").decode().splitlines()[0].removeprefix("0: ")
    for device in ("0", name[:6]):
        assert count("--device", device, "--type", "u8", "-")["device"] == name


def test_without_vulkan_the_cpu_counts_and_says_so():
    done = run("count", "--type", "u8", "--format", "json", "-", stdin=b"\1\1", env=NO_VULKAN)
    result = json.loads(done.stdout)
    assert (done.returncode, result["device"]) == (0, "cpu") and b"CPU" in done.stderr
    expect_values(result, ["value"], [1, 1], 256)
    assert b"no Vulkan device" in output("devices", env=NO_VULKAN)
    expect_failure(1, ["Vulkan"], "bench", env=NO_VULKAN)


def test_the_photo_sample_finds_each_channels_median():
    Image.fromarray(noise((45, 67, 3), np.uint8) // np.uint8([1, 2, 3])).save("in.jpg")
    medians = np.median(np.asarray(Image.open("in.jpg")), axis=(0, 1))
    text = output("in.jpg", program=BUILD / "samples" / "photo")
    assert [int(found) for found in re.findall(rb"median (\d+)", text)] == medians.tolist()


def test_the_recorded_sample_counts_its_frame():
    sky, ground = 1920 * 400, 1920 * 680
    assert output(program=BUILD / "samples" / "recorded").decode().splitlines() == [
        f"{name} = {value}: {pixels} pixels" for name, value, pixels in [
            ("R", 34, ground), ("R", 135, sky), ("G", 139, ground), ("G", 206, sky),
            ("B", 34, ground), ("B", 235, sky), ("A", 255, sky + ground)]]
