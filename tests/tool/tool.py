"""Runs the built programs, for the tests of the tool."""

import json
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np

BUILD = Path(os.environ["VKHIST_BUILD"])
TOOL = BUILD / "tools" / "vkhist"
ROOT = Path(__file__).resolve().parents[2]
VALIDATED = ROOT / "tests" / "support" / "validated"
# A real photograph, from Debian's python-matplotlib-data.
PHOTO = os.environ.get("VKHIST_TEST_PHOTO", "/usr/share/matplotlib/mpl-data/sample_data/grace_hopper.jpg")
# AddressSanitizer takes memory of its own.
SANITIZED = b"__asan_init" in TOOL.read_bytes()
CPU = ["--device", "cpu"]
DEVICES = [[], CPU]
# So a test that names no device runs the shaders. AS_SHIPPED takes that back.
os.environ.setdefault("VKHIST_DEVICE", "vulkan")
AS_SHIPPED = {"VKHIST_DEVICE": ""}
NO_VULKAN = {"VK_DRIVER_FILES": "missing.json", "VK_ICD_FILENAMES": "missing.json", **AS_SHIPPED}
# Forced to 16 lanes, Debian 12's lavapipe crashes while it compiles a fragment shader, as that of a blit.
CAN_DRAW = {"LP_NATIVE_VECTOR_WIDTH": "256"} if os.environ.get("LP_NATIVE_VECTOR_WIDTH") == "512" else {}


def run(*arguments, stdin=b"", env=None, program=TOOL, **more):
    return subprocess.run([program, *map(str, arguments)], input=stdin, capture_output=True,
                          env={**os.environ, **(env or {})}, **more)


def output(*arguments, **more):
    done = run(*arguments, **more)
    assert (done.returncode, done.stderr) == (0, b""), done.stdout[-2000:]
    return done.stdout


def count(*arguments, **more):
    return json.loads(output("--format", "json", *arguments, **more))


def expect_failure(code, words, *arguments, **more):
    done = run(*arguments, **more)
    assert (done.returncode, done.stdout) == (code, b"")
    assert done.stderr.count(b"\n") == 1
    for word in words:
        assert str(word).encode() in done.stderr


def expect_values(result, names, pixels, bins):
    """The result has one bin for each value, and holds exactly these pixels."""
    assert [histogram["name"] for histogram in result["histograms"]] == names
    for histogram, samples in zip(result["histograms"], np.reshape(pixels, (-1, len(names))).T):
        assert histogram["counts"] == np.bincount(samples, minlength=bins).tolist()
        assert [histogram[key] for key in ("lo", "hi", "below", "above", "nan")] == [0, bins, 0, 0, 0]


def noise(shape, dtype, top=None):
    return np.random.default_rng(1).integers(0, top or np.iinfo(dtype).max + 1, shape).astype(dtype)


def histogram(*arguments, **more):
    only, = count(*arguments, **more)["histograms"]
    return only


def corrected(command, pixels, *arguments):
    """Grey, or in OpenCV's order of colours."""
    done = output(command, "-", "-", *arguments, stdin=cv2.imencode(".png", pixels)[1].tobytes())
    return cv2.imdecode(np.frombuffer(done, np.uint8), cv2.IMREAD_UNCHANGED)


def means(*arguments, **more):
    """Each histogram's name and mean, on the CPU."""
    return [(each["name"], each["stats"]["mean"]) for each in count(*arguments, "--stats", *CPU, **more)["histograms"]]


def total(*arguments, **more):
    return histogram(*arguments, "--stats", *CPU, **more)["stats"]["count"]


def exposure(*arguments):
    return json.loads(output("exposure", "--format", "json", *arguments))


# A child's peak memory starts at that of its parent, so a small Python starts the tool.
MEASURE = """import os, sys
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))"""


def measure(*arguments, stdin=None):
    """The message, the CPU's seconds and the peak MiB."""
    done = subprocess.run([sys.executable, "-Sc", MEASURE, TOOL, "--device", "cpu", "-o", os.devnull, *arguments],
                          stdin=stdin, capture_output=True)
    status, seconds, mib = map(float, done.stdout.split())
    assert (status == 0) == (done.stderr == b"")
    return done.stderr.decode(), seconds, mib
