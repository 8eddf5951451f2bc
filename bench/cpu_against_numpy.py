#!/usr/bin/env python3
"""Times the CPU backend against NumPy, one call against the other, and prints a Markdown table."""

import argparse
import ctypes
import importlib
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Only the benchmark needs it, so the type checker does not get to see it.
np: Any = importlib.import_module("numpy")

RUNS = 9

# From vkhist.h.
PICK_CPU, U8, F32, CLOSED = 4, 0, 7, 4
U32, U64, DOUBLE, POINTER, SIZE = ctypes.c_uint32, ctypes.c_uint64, ctypes.c_double, ctypes.c_void_p, ctypes.c_size_t


class Status(ctypes.Structure):
    _fields_ = [("code", ctypes.c_int), ("message", ctypes.c_char * 252)]


def sized(*fields: Any) -> Any:
    """A public struct with these first fields after its size, and zero in the others."""
    class Struct(ctypes.Structure):
        _fields_ = [("size", U32), *((f"field{i}", type(field)) for i, field in enumerate(fields)), ("rest", U64 * 64)]
    return ctypes.byref(Struct(ctypes.sizeof(Struct), *fields))


class Backend:
    def __init__(self, library: Path) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))
        self.context = POINTER()
        self.call("vkhist_create", sized(U32(PICK_CPU)), ctypes.byref(self.context))

    def call(self, name: str, *arguments: Any) -> None:
        function = self.library[name]
        function.restype = Status
        status = function(*arguments)
        if status.code != 0:
            raise SystemExit(status.message.decode())

    def count(self, samples: Any, bins: int, hi: float) -> Any:
        counts = np.zeros(bins, np.uint64)
        desc = sized(U32(F32 if samples.dtype == np.float32 else U8), U32(1), U32(bins), DOUBLE(0), DOUBLE(hi),
                     U64(samples.size), U64(1), U64(0), U32(0), U32(0), U32(CLOSED))
        arrays = sized(U32(0), POINTER(samples.ctypes.data), SIZE(samples.nbytes), POINTER(counts.ctypes.data),
                       SIZE(counts.nbytes))
        self.call("vkhist_count", self.context, desc, arrays)
        return counts.astype(np.int64)


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def cell(times: list[float]) -> str:
    median = statistics.median(times)
    return f"{1000 * median:.0f} ({(max(times) - min(times)) / median:.0%})"


def compare(name: str, call: Callable[[], Any], peer: Callable[[], Any]) -> None:
    runs = [(timed(call), timed(peer)) for _ in range(1 + RUNS)][1:]
    for (_, got), (_, expected) in runs:
        # NumPy rounds a few floats near an edge into the next bin.
        if np.abs(got - expected).sum() > expected.sum() / 10000:
            raise SystemExit(f"{name}: the counts differ")
    ours, theirs = ([run[side][0] for run in runs] for side in (0, 1))
    print(f"| {name} | {cell(ours)} | {cell(theirs)} | {statistics.median(theirs) / statistics.median(ours):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="the shared libvkhist")
    parser.add_argument("--samples", type=int, default=1 << 26)
    arguments = parser.parse_args()
    backend = Backend(arguments.library)
    random = np.random.default_rng(1)
    print(f"| Work | vkhist | NumPy {np.__version__} | speed, against NumPy |\n|---|--:|--:|--:|")
    for name, floats in [("uniform", random.random(arguments.samples, np.float32)),
                         ("normal", random.normal(0.5, 0.125, arguments.samples).astype(np.float32))]:
        compare(f"f32, 600 bins, {name}", lambda: backend.count(floats, 600, 1),
                lambda: np.histogram(floats, 600, (0, 1))[0])
    compare("f32, automatic range, normal", lambda: backend.count(floats, 256, 0), lambda: np.histogram(floats, 256)[0])
    for name, bytes_ in [("uniform", random.integers(0, 256, arguments.samples, np.uint8)),
                         ("constant", np.full(arguments.samples, 7, np.uint8))]:
        compare(f"u8, {name}", lambda: backend.count(bytes_, 256, 256), lambda: np.bincount(bytes_, minlength=256))


if __name__ == "__main__":
    main()
