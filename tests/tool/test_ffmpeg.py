"""Clips that FFmpeg writes, against what its own filters find in them."""

import re
import subprocess

import numpy as np
import pytest

from tool import CPU, count

WIDTH, HEIGHT, FRAMES = 160, 96, 3


def ffmpeg(*arguments):
    return subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], capture_output=True, check=True).stdout


def make_clip(pixel_format, *flags):
    ffmpeg("-f", "lavfi", "-i", f"testsrc2=size={WIDTH}x{HEIGHT}:rate=2,noise=alls=9:allf=t", "-frames", FRAMES,
           "-pix_fmt", pixel_format, *flags, "-strict", -1, "in.y4m")


def filtered(filters, dtype):
    """By frame, plane and pixel."""
    return np.frombuffer(ffmpeg("-i", "in.y4m", "-vf", filters, "-f", "rawvideo", "-"), dtype).reshape(FRAMES, 3, -1)


def frames_of(*flags):
    return np.reshape(count("in.y4m", "--batch", *flags, *CPU)["histograms"], (FRAMES, -1))


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuv422p10le", "yuv444p12le"])
def test_signalstats_agrees(pixel_format):
    make_clip(pixel_format)
    printed = ffmpeg("-i", "in.y4m", "-vf", "signalstats,metadata=print:file=-", "-f", "null", "-").decode()
    frames = frames_of("--stats", "--quantiles", "0.1,0.9")
    for channel, letter in enumerate("YUV"):
        theirs = {name: [float(value) for value in re.findall(rf"\.{letter}{name}=(\S+)", printed)]
                  for name in ("MIN", "MAX", "AVG", "LOW", "HIGH")}
        ours = frames[:, channel]
        for name, key in ("MIN", "min"), ("MAX", "max"), ("AVG", "mean"):
            assert [each["stats"][key] for each in ours] == pytest.approx(theirs[name], rel=1e-5)
        for name, key in ("LOW", "0.1"), ("HIGH", "0.9"):
            assert [each["quantiles"][key] for each in ours] == theirs[name]


@pytest.mark.parametrize("matrix, is_full", [("601", True), ("709", False), ("2020", False)])
def test_scale_gives_the_same_colours(matrix, is_full):
    make_clip("yuvj420p" if is_full else "yuv420p")
    nearest = "scale=flags=neighbor,format=" + ("yuvj444p" if is_full else "yuv444p")
    planes = filtered(f"{nearest},scale=in_color_matrix=bt{matrix}:flags=accurate_rnd+full_chroma_int,format=gbrp",
                      "u1")
    for frame, theirs in zip(frames_of("--select", "G,B,R", "--coefficients", matrix), planes):
        for ours, plane in zip(frame, theirs):
            differences = np.repeat(np.arange(256), ours["counts"]) - np.sort(plane)
            assert np.abs(differences).max() <= 1 and np.abs(differences).mean() < 0.1


@pytest.mark.skipif(b" zscale " not in ffmpeg("-filters"), reason="this FFmpeg was built without zimg")
@pytest.mark.parametrize("transfer, name", [("pq", "smpte2084"), ("hlg", "arib-std-b67")])
def test_zscale_gives_the_same_light(transfer, name):
    """zscale lets a colour pass white, and its HLG is right for grey alone."""
    make_clip("yuv444p10le", "-vf", f"eq=contrast=0.5:saturation={0.3 if transfer == 'pq' else 0}")
    tagged = f"setparams=range=tv:color_primaries=bt2020:color_trc={name}:colorspace=bt2020nc"
    light = 1000 * filtered(f"{tagged},zscale=t=linear:npl=1000,format=gbrpf32le", "f4").max(1)
    frames = frames_of("--linear", "--transfer", transfer, "--select", "max", "--stats", "--quantiles", "0.99")
    for (ours,), theirs in zip(frames, light):
        assert [ours["stats"]["max"], ours["stats"]["mean"], ours["quantiles"]["0.99"]] == pytest.approx(
            [theirs.max(), theirs.mean(), np.quantile(theirs, 0.99)], rel=0.005)
