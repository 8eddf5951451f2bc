#!/usr/bin/env python3
"""Times the Python package beside NumPy, by the clock, and prints CSV. Each result is first checked against NumPy's."""

import argparse
import csv
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import vkhist

# Takes NumPy, or vkhist.
Work = Callable[[Any], Any]


def works(size: int) -> Iterator[tuple[str, Work]]:
    random = np.random.default_rng(1)
    floats = random.standard_normal(size, np.float32)
    yield "histogram of f32, 256 bins", lambda on: on.histogram(floats, 256)[0]
    yield "the same, with a range", lambda on: on.histogram(floats, 256, (-4, 4))[0]
    doubles = floats.astype(np.float64)
    yield "histogram of f64, 256 bins", lambda on: on.histogram(doubles, 256)[0]
    half = size // 2
    yield "histogram2d of f32, 64x64 bins", lambda on: on.histogram2d(floats[:half], floats[half:], 64)[0]
    pixels = random.integers(0, 256, (size, 3), np.uint8)
    yield "histogram of one channel of RGB8", lambda on: on.histogram(pixels[:, 1], 256, (0, 256))[0]
    labels = random.integers(0, 1000, size)
    yield "bincount of int64 under 1000", lambda on: on.bincount(labels)


def timed(work: Work, module: Any, repeats: int) -> tuple[float, Any]:
    """Returns the median of the microseconds that a call takes, and a result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work(module)
        times.append(1e6 * (time.perf_counter() - start))
    return statistics.median(times), result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[1000, 100_000_000], help="even numbers of samples")
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["device", "cores", "numpy", "work", "samples", "numpy_us", "vkhist_us"])
    for size in parser.parse_args().sizes:
        for name, work in works(size):
            numpy_time, expected = timed(work, np, max(3, 2_000_000 // size))
            own_time, found = timed(work, vkhist, max(9, 2_000_000 // size))
            if not np.array_equal(found, expected):
                sys.exit(f"{name}: the counts of {size} samples are not NumPy's")
            table.writerow([vkhist.default_context().device, os.cpu_count(), np.__version__, name, size,
                            f"{numpy_time:.1f}", f"{own_time:.1f}"])
            sys.stdout.flush()


if __name__ == "__main__":
    main()
