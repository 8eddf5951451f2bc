"""The command line, devices and the samples."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tool import (AS_SHIPPED, BUILD, NO_VULKAN, PHOTO, VALIDATED, count, expect_failure, expect_values, noise, output,
                  run)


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
    ("x --strategy cpu", "'cpu' is not auto, private, cache"), ("x --weights-type int", "f16, f32"),
    ("x --cumul", "--cumul: unknown"), ("x --bin=4", "--bin=4: unknown"), ("x --bin", "--bin: unknown"),
    ("x --c", "--c: unknown"), ("x -output y", "-output: unknown"), ("x -hv", "-hv: unknown"),
    ("x -q", "-q: unknown"), ("x -:", "-:: unknown"), ("x --=1", "unknown"), ("x -o", "-o: needs a value"),
    ("x --output=", "--output: needs a value"), ("x --log=", "no value"), ("x -h=1", "-h: takes no value"),
    ("devices --device 0", "not a flag of 'vkhist devices'"), ("clahe a b.png --clamp", "not a flag"),
])
def test_a_wrong_command_line_exits_with_2(words, named):
    expect_failure(2, [named], *words.split())


@pytest.mark.parametrize("env", [{}, {"POSIXLY_CORRECT": "1"}])
@pytest.mark.parametrize("words", [
    "--type s8 --range -4:0 -o out.csv a", "a --type s8 --range -4:0 --output out.csv",
    "count --type=s8 a --range=-4:0 -o=out.csv", "--type s8 --output=out.csv - --range -4:0",
    "--range 1:2 --type s8 --range -4:0 -o out.csv -- --log", "--type s8 empty --range -4:0 a -o out.csv -- empty",
])
def test_flags_and_files_come_in_any_order_and_form(words, env):
    samples = np.int8([-4, -1, -1]).tobytes()
    for name in "a", "--log":
        Path(name).write_bytes(samples)
    Path("empty").touch()
    assert output(*words.split(), stdin=samples, env=env) == b""
    assert Path("out.csv").read_text().split() == ["bin,lo,hi,value", "0,-4,-3,1", "1,-3,-2,0", "2,-2,-1,0", "3,-1,0,2"]


def test_a_value_may_look_like_a_flag_or_hold_an_equals_sign():
    for name in "--help", "--", "a=b":
        output("--type", "u8", "--device", "cpu", "-", "-o", name)
        assert Path(name).read_text().startswith("Device: cpu")
    output("--type", "u8", "--device", "cpu", "-", "--output=c=d")
    assert Path("c=d").exists()


def test_other_failures_exit_with_1():
    expect_failure(1, ["no?such.png", "No such file"], "no\nsuch.png")
    expect_failure(1, ["directory", "--each"], ".")
    expect_failure(1, ["--device", "abacus"], "--device", "abacus", "--type", "u8", "-")
    expect_failure(1, ["--strategy private", "shared memory"], "--strategy", "private", "--type", "u16", "-")
    expect_failure(1, ["--range", "--bins"], "--range", "0:1e9", "--type", "u8", "-")
    expect_failure(1, ["--range", "--bins"], "--range", "0:9,-1e9:0", "--type", "s16", "--channels", 2, "-")
    expect_failure(1, ["--joint", "fewer --bins"], "--joint", "--bins", "4K,4097", "--type", "u8", "--channels", 2, "-")


def test_help_and_version():
    assert b"--range LO:HI" in output("--help") == output("-h") == output("clahe", "x", "--help", "--frob")
    for words in b"u8, u16, u32", b"luma, max, min, Cb", b"auto, private, cache", b"-o, --output FILE":
        assert words in output("--help")
    assert re.fullmatch(rb"vkhist \d+\.\d+\.\d+\n", output("--version"))


def test_the_subgroup_strategy_is_forced_or_refused_by_name():
    def as_device(name):
        return run(BUILD, f"VKHIST_TEST_LIKE={name}", BUILD / "tools" / "vkhist", "--strategy", "subgroup", "--type",
                   "u8", "--format", "json", "-", stdin=b"aab", program=VALIDATED)
    result = json.loads(as_device("amd").stdout)
    assert result["strategy"] == "subgroup" and result["histograms"][0]["counts"][97:99] == [2, 1]
    refused = as_device("minimum")
    assert refused.returncode == 1 and b"the subgroup strategy needs subgroup vote and ballot" in refused.stderr


@pytest.mark.parametrize("strategy", ["private", "cache", "global"])
def test_a_forced_strategy_is_used_and_reported(strategy):
    samples = noise(5000, np.uint8)
    result = count("--strategy", strategy, "--type", "u8", "-", stdin=samples.tobytes())
    assert result["strategy"] == strategy
    expect_values(result, ["value"], samples, 256)


def test_a_listed_device_can_be_picked():
    name = output("devices").decode().splitlines()[0].removeprefix("0: ")
    for device in ("0", name[:6], "vulkan"):
        assert count("--device", device, "--type", "u8", "-")["device"] == name


@pytest.mark.parametrize("command", [["count"], ["exposure"], ["threshold"], ["clahe", "o.png"], ["scope", "o.png"]])
def test_vulkan_is_loaded_only_for_a_flag_that_asks_for_it(command):
    def loads(*flags):
        done = run(command[0], PHOTO, *command[1:], *flags, env={**AS_SHIPPED, "VK_LOADER_DEBUG": "info"})
        assert done.returncode == 0
        return done.stderr != b""
    assert not loads() and not loads("--threads", 1) and loads("--device", "vulkan")


def test_the_flag_outranks_the_environment_and_a_strategy_needs_no_device_beside_it():
    assert count(PHOTO, env=AS_SHIPPED)["device"] == count(PHOTO, "--device", "cpu")["device"] == "cpu"
    assert count(PHOTO)["strategy"] != "cpu"
    assert count(PHOTO, "--strategy", "global", env=AS_SHIPPED)["strategy"] == "global"
    expect_failure(1, ["VKHIST_DEVICE abacus"], PHOTO, env={"VKHIST_DEVICE": "abacus"})
    expect_failure(1, ["--device vulkan"], PHOTO, "--device", "vulkan", env=NO_VULKAN)
    expect_failure(2, ["--threads"], PHOTO, "--threads", 0)


def test_without_vulkan_the_cpu_takes_a_strategy_and_says_so():
    done = run("count", "--strategy", "global", "--type", "u8", "--format", "json", "-", stdin=b"\1\1", env=NO_VULKAN)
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
