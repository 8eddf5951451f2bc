"""Y4M clips: from a file or a pipe, frame by frame."""

import csv
import io
import json
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest

from tool import CPU, SANITIZED, TOOL, count, expect_failure, expect_values, exposure, measure, noise, output, run

SUBSAMPLING = {"420": (2, 2), "422": (1, 2), "444": (1, 1)}


def clip(planes, layout, tags=""):
    """`planes` has Y, Cb and Cr as they are stored, each with the frames first."""
    _, height, width = planes[0].shape
    frames = (b"FRAME\n" + b"".join(plane.tobytes() for plane in frame) for frame in zip(*planes))
    return f"YUV4MPEG2 W{width} H{height} F25:1 Ip A1:1 {layout and 'C' + layout}{tags}\n".encode() + b"".join(frames)


def random_clip(layout="420jpeg", frames=3, height=7, width=9, bits=8):
    """Its bytes, and its pixels with the nearest chroma."""
    down, across = SUBSAMPLING.get(layout[:3], (2, 2))
    y, cb, cr = noise((3, frames, height, width), "<u2" if bits > 8 else "u1", 1 << bits)
    planes = [y] if layout.startswith("mono") else [y, cb[:, ::down, ::across], cr[:, ::down, ::across]]
    full = [y] + [plane.repeat(down, 1).repeat(across, 2)[:, :height, :width] for plane in planes[1:]]
    return clip(planes, layout), np.stack(full, -1)


def flat_clip(lumas, layout="444p10", tags=""):
    y = np.array(lumas, "<u2")
    return clip([y, np.full_like(y, 512), np.full_like(y, 512)], layout, tags)


@pytest.mark.parametrize("layout, bits", [("", 8), ("420jpeg", 8), ("420mpeg2", 8), ("420paldv", 8), ("422", 8),
                                          ("444", 8), ("mono", 8), ("420p10", 10), ("422p12", 12),
                                          ("444p16", 16), ("mono10", 10)])
def test_the_channels_are_as_stored(layout, bits):
    data, pixels = random_clip(layout, bits=bits)
    names = ["Y", "Cb", "Cr"][:pixels.shape[-1]]
    Path("in.y4m").write_bytes(data)
    expect_values(count("in.y4m", *CPU), names, pixels, 1 << bits)
    expect_values(count("-", "--roi", "1,3,6,3", *CPU, stdin=data), names, pixels[:, 3:6, 1:7], 1 << bits)


def test_a_device_counts_the_same():
    data, pixels = random_clip()
    result = count("-", "--select", "cr,y,max", "--luma", stdin=data)
    assert result["strategy"] != "cpu"
    assert result["histograms"] == count("-", "--select", "cr,y,max", "--luma", *CPU, stdin=data)["histograms"]
    assert result["histograms"][3]["counts"] == np.bincount(pixels[..., 0].ravel(), minlength=256).tolist()


@pytest.mark.parametrize("flags", [[], ["--tiles", "2x2", "--stats", "--quantiles", "0.1,0.5"], ["--range", "auto"],
                                   ["--mask", "m.npy", "--weights", "m.npy", "--roi", "1,1,5,5"],
                                   ["--joint", "--bins", "3"]])
def test_batch_writes_what_a_stack_of_the_same_pixels_gives(flags):
    data, pixels = random_clip("420p10", bits=10)
    np.save("stack.npy", pixels)
    np.save("m.npy", noise((7, 9), "u1", 3))
    for form in "json", "csv", "text", "npy":
        if form == "npy" and "--stats" in flags:
            continue
        shared = ["--batch", "--format", form, *flags, *CPU]
        got = output("-", *shared, stdin=data)
        expected = output("stack.npy", "--channels", 3, "--bits", 10, *shared)
        for index, name in enumerate([b"Y", b"Cb", b"Cr"] if form != "npy" else []):
            expected = expected.replace(b"ch%d" % index, name)
        assert json.loads(got) == json.loads(expected) if form == "json" else got == expected


def test_each_frame_is_written_before_the_next_is_read():
    header, *frames = random_clip(height=16, width=16)[0].split(b"FRAME\n")
    with subprocess.Popen([TOOL, "-", "--batch", "--select", "Y", "--bins", "2", "--format", "csv", *CPU],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tool:
        tool.stdin.write(header)
        for number, frame in enumerate(frames):
            tool.stdin.write(b"FRAME Ip\n" + frame)
            tool.stdin.flush()
            lines = [tool.stdout.readline().decode() for _ in range(3 if number == 0 else 2)]
            rows = list(csv.reader(lines[-2:]))
            assert [row[0] for row in rows] == [str(number)] * 2 and sum(int(row[-1]) for row in rows) == 256
        tool.stdin.close()
        assert tool.wait() == 0


@pytest.mark.parametrize("flags", [["--quantiles", "0.5"], ["--batch", "--format", "json"],
                                   ["--batch", "--format", "npy"]])
def test_memory_does_not_grow_with_the_clip(flags):
    peaks = []
    for frames in 10, 1500:
        Path("in.y4m").write_bytes(random_clip("444p10", frames, 64, 64, 10)[0])
        with subprocess.Popen(["cat", "in.y4m"], stdout=subprocess.PIPE) as pipe:
            message, _, mib = measure("-", *flags, stdin=pipe.stdout)
        assert message == ""
        peaks.append(mib)
    assert peaks[1] < peaks[0] + 4 or SANITIZED


def test_a_stream_that_ends_inside_a_frame_is_an_error():
    data, _ = random_clip()
    start = data.rindex(b"FRAME")
    Path("old.csv").write_text("old")
    for end in start + 3, start + 5, start + 6, len(data) - 1:
        expect_failure(1, ["cut short", "frame 2"], "-", *CPU, stdin=data[:end])
        expect_failure(1, ["cut short"], "-", "--batch", "-o", "old.csv", *CPU, stdin=data[:end])
    assert [path.name for path in Path().iterdir()] == ["old.csv"] and Path("old.csv").read_text() == "old"
    done = run("-", "--batch", "--format", "csv", *CPU, stdin=data[:-1])
    assert done.returncode == 1
    assert {row[0] for row in csv.reader(io.StringIO(done.stdout.decode()))} == {"image", "0", "1"}


def test_what_cannot_be_counted_is_refused_with_the_cause():
    data, _ = random_clip()
    Path("in.y4m").write_bytes(data)
    Path("full.y4m").write_bytes(data.replace(b"\n", b" XCOLORRANGE=FULL\n", 1))
    for bad, cause in [(data.replace(b"420jpeg", b"411"), "'411'"), (data.replace(b"420jpeg", b"444alpha"), "alpha"),
                       (data.replace(b"420jpeg", b"420p17"), "8 to 16 bits"), (data.replace(b"W9", b"W-9"), "no width"),
                       (data.replace(b"W9 H7", b"W99999 H99999"), "2^30"), (data.replace(b"H7", b"H6"), "damaged"),
                       (data[:20], "header is cut short"), (data + data, "another clip")]:
        expect_failure(1, [cause], "-", *CPU, stdin=bad)
    expect_failure(1, ["no frames"], "-", "--batch", *CPU, stdin=data[:data.index(b"FRAME")])
    expect_failure(1, ["full range", "limited"], "in.y4m", "full.y4m", *CPU)
    expect_failure(1, ["no other file"], "in.y4m", "in.y4m", "--batch", *CPU)
    expect_failure(1, ["--nodata"], "in.y4m", "--nodata", 0, *CPU)
    expect_failure(1, ["Y4M"], "in.y4m", "--mask", "full.y4m", *CPU)
    expect_failure(1, ["Y4M"], "levels", "in.y4m", "out.png", *CPU)
    expect_failure(1, ["several frames"], "exposure", "in.y4m", *CPU)
    expect_failure(1, ["Y4M", "--type"], "-", "--type", "u8", *CPU, stdin=data)


def test_each_frames_hdr10_light_levels():
    """509 and 723 are 100 and 1000 cd/m2 in PQ; 940 is white."""
    data = flat_clip([[[509, 723]], [[64, 940]]])
    flags = ["-", "--batch", "--linear", "--select", "max", "--stats", "--quantiles", "0.5", *CPU]
    first, second = count(*flags, "--transfer", "pq", stdin=data)["histograms"]
    levels = [first["stats"]["max"], first["stats"]["mean"], first["quantiles"]["0.5"]]
    assert levels == pytest.approx([1000, 550, 100], rel=0.01)
    assert (second["stats"]["min"], second["stats"]["max"], second["hi"], second["counts"][-1]) == (0, 10000, 10000, 1)
    assert count(*flags, "--transfer", "hlg", stdin=data)["histograms"][1]["stats"]["max"] == 1000
    assert [each["name"] for each in count("-", "--linear", *CPU, stdin=data)["histograms"]] == ["R", "G", "B"]


def test_one_frame_has_an_exposure_and_a_scope():
    Path("in.y4m").write_bytes(flat_clip([[[573] * 4] * 4]))
    assert exposure("in.y4m", "--transfer", "pq")["luminance"] == pytest.approx(203, rel=0.05)
    Path("in.y4m").write_bytes(flat_clip([[[573] * 4] * 4], tags=" XCOLORRANGE=FULL"))
    cv2.imwrite("in.png", np.full((4, 4, 3), 573, np.uint16))
    for kind in "waveform", "parade", "vectorscope":
        flags = ["-", "--kind", kind, *CPU]
        assert output("scope", "in.y4m", *flags) == output("scope", "in.png", *flags, "--bits", 10)
