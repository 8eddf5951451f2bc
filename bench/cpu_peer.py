#!/usr/bin/env python3
"""Times the CPU backend against NumPy: the whole vkhist command on a file, against NumPy's call alone."""

import argparse
import importlib
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Only the benchmark needs it, so the type checker does not get to see it.
np: Any = importlib.import_module("numpy")

RUNS = 9


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def cell(times: list[float]) -> str:
    median = statistics.median(times)
    return f"{1000 * median:.0f} ({(max(times) - min(times)) / median:.0%})"


def compare(tool: Path, name: str, samples: Any, flags: list[str], peer: Callable[[], Any]) -> None:
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, samples)
        command = [str(tool), file.name, "--device", "cpu", "--format", "json", *flags]
        runs = [(timed(lambda: subprocess.check_output(command)), timed(peer)) for _ in range(1 + RUNS)][1:]
    for (_, text), (_, expected) in runs:
        # NumPy rounds a few samples near an edge into the next bin.
        if np.abs(json.loads(text)["histograms"][0]["counts"] - expected).sum() > samples.size / 10000:
            raise SystemExit(f"{name}: the counts differ")
    ours, theirs = ([run[side][0] for run in runs] for side in (0, 1))
    print(f"| {name} | {cell(ours)} | {cell(theirs)} | {statistics.median(theirs) / statistics.median(ours):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path, help="the vkhist command")
    parser.add_argument("--samples", type=int, default=1 << 26)
    arguments = parser.parse_args()
    random = np.random.default_rng(1)
    print(f"| Work | vkhist | NumPy {np.__version__} | speed, against NumPy |\n|---|--:|--:|--:|")
    for name, floats in [("uniform", random.random(arguments.samples, np.float32)),
                         ("normal", random.normal(0.5, 0.125, arguments.samples).astype(np.float32))]:
        compare(arguments.tool, f"f32, 600 bins, {name}", floats, ["--bins", "600", "--range", "0:1", "--closed"],
                lambda: np.histogram(floats, 600, (0, 1))[0])
    compare(arguments.tool, "f32, automatic range, normal", floats, [], lambda: np.histogram(floats, 256)[0])
    for name, bytes_ in [("uniform", random.integers(0, 256, arguments.samples, np.uint8)),
                         ("constant", np.full(arguments.samples, 7, np.uint8))]:
        compare(arguments.tool, f"u8, {name}", bytes_, [], lambda: np.bincount(bytes_, minlength=256))


if __name__ == "__main__":
    main()
