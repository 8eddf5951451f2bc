"""vkhist tune, and --profile."""

import zlib
from pathlib import Path

from tool import BUILD, NO_VULKAN, TOOL, VALIDATED, expect_failure, histogram, output


def signed(lines):
    text = "".join(line + "\n" for line in lines).encode()
    return text + b"check %08x\n" % zlib.crc32(text)


def test_a_measured_profile_counts_the_same_and_a_bad_one_is_refused_by_name():
    assert output("tune", "-o", "gpu.txt") == b""
    text = Path("gpu.txt").read_bytes()
    lines = text.decode().splitlines()[:-1]
    assert lines[0] == "vkhist profile 1" and text == signed(lines)
    name = lines[1].split(" ", 2)[2]
    assert name.encode() in output("devices")

    counting = ["--type", "u16", "-"]
    samples = bytes(range(256)) * 999
    tuned = histogram(*counting, "--profile", "gpu.txt", stdin=samples)
    assert tuned == histogram(*counting, "--device", "cpu", stdin=samples)

    for content, words in [
        (text[:-20], ["is damaged"]),
        (text.replace(b"size", b"sise"), ["is damaged"]),
        (signed([lines[0], "device 1002:73bf Another card", *lines[2:]]), ["Another card", name]),
        (b"", ["is not a vkhist profile"]),
        (signed(["vkhist profile 99", *lines[1:]]), ["has format version 99"]),
        (text * 20, ["limit of 1024 bytes"]),
    ]:
        Path("bad.txt").write_bytes(content)
        expect_failure(1, ["--profile bad.txt: ", *words], *counting, "--profile", "bad.txt", stdin=samples)
    expect_failure(1, ["--device abacus: "], *counting, "--profile", "gpu.txt", "--device", "abacus")


def test_a_profile_that_release_0_1_wrote_is_still_read():
    profile = Path(__file__).with_name("profile-0.1-h100.txt")
    counting = [TOOL, "--profile", profile, "--type", "u8", "--format", "csv", "-"]
    assert b"\n97,97,98,2\n" in output(BUILD, "VKHIST_TEST_LIKE=h100", *counting, stdin=b"aab", program=VALIDATED)
    expect_failure(1, ["for another device"], BUILD, "VKHIST_TEST_LIKE=amd", *counting, program=VALIDATED)


def test_what_cannot_be_tuned_is_said_before_any_work():
    Path("old.txt").write_text("kept")
    expect_failure(2, ["needs a Vulkan device"], "tune", "--device", "cpu")
    expect_failure(1, ["no Vulkan device to tune"], "tune", "-o", "old.txt", env=NO_VULKAN)
    expect_failure(1, ["nowhere/gpu.txt"], "tune", "-o", "nowhere/gpu.txt")
    expect_failure(1, ["--profile missing.txt", "No such file"], "selftest", "--profile", "missing.txt")
    assert Path("old.txt").read_text() == "kept"
