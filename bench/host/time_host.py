#!/usr/bin/env python3
"""Times the blocking calls on pictures in host memory by the clock, beside OpenCV and ihist where those are found.
It prints CSV. `bench/run host` builds what it needs, and runs it."""

import argparse
import ctypes
import importlib
import re
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import runners
import works
from runners import Case, Context, Run
from works import Array, numpy

# The runners take turns, so that a slow spell of the machine falls on all.
TURNS, CALLS_A_TURN = 3, 3
FIRST_RUNS = 3
WARM_UP_SECONDS = 0.03
# Long enough for the threads of the runner before to fall asleep.
REST_SECONDS = 0.02
# About what opening a GPU takes. A CPU context waits as long for its first call, so that both find the cores idle.
OPENING_SECONDS = 0.2
# The share of the samples that a peer may put in another bin: OpenCV rounds floats, and counts in them.
PEER_TOLERANCE = 1e-3


def seconds_of(run: Run) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def warm_times(run: Run) -> list[float]:
    time.sleep(REST_SECONDS)
    end = time.perf_counter() + WARM_UP_SECONDS
    while time.perf_counter() < end:
        run()
    return [seconds_of(run) for _ in range(CALLS_A_TURN)]


def rested_times(run: Run) -> list[float]:
    """As in an app that makes one call a frame."""
    times = []
    for _ in range(CALLS_A_TURN):
        time.sleep(REST_SECONDS)
        times.append(seconds_of(run))
    return times


def is_near(got: Array, expected: Array) -> bool:
    """A peer skips alpha."""
    got = numpy.reshape(got, (-1, expected.shape[1])).astype(numpy.float32)
    return bool(abs(got - expected[:len(got)]).sum() <= PEER_TOLERANCE * expected.sum())


def check(case: Case, runner: str, context: Context, got: Array, expected: Array) -> None:
    if min(context.places) < 0 or not numpy.array_equal(got, expected):
        sys.exit(f"{case.work.name}: {runner} gave a wrong result")


@dataclass
class Row:
    runner: str
    times: list[float] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # where vkhist ran


class Bench:
    def __init__(self, calls: ctypes.CDLL, runner_pattern: str) -> None:
        self.calls = calls
        self.runner_pattern = runner_pattern
        self.reference = Context(calls, runners.PICK_REFERENCE)
        self.contexts = {"default": Context(calls, runners.PICK_BEST), "device": Context(calls, runners.PICK_VULKAN),
                         "CPU": Context(calls, runners.PICK_CPU),
                         "CPU on 1 thread": Context(calls, runners.PICK_CPU, 1)}
        self.ihist = runners.find_ihist()

    def close(self) -> None:
        for context in self.reference, *self.contexts.values():
            context.close()

    def runs(self, case: Case, expected: Array) -> dict[str, Run]:
        runs = {name: context.prepare(case) for name, context in self.contexts.items()
                if context.handle and re.search(self.runner_pattern, name)}
        for name, run in runs.items():
            run()
            self.contexts[name].settle()
        for ending, is_parallel in ("", True), (" on 1 thread", False):
            for name, peer in ("OpenCV", runners.opencv(case)), ("ihist", runners.ihist(self.ihist, case, is_parallel)):
                if not peer or not re.search(self.runner_pattern, name + ending):
                    continue
                if is_near(peer(), expected):
                    runs[name + ending] = peer
                else:
                    print(f"{case.work.name}: {name} gave a wrong result", file=sys.stderr)
        return runs

    def warm_rows(self, case: Case, expected: Array, rests: bool) -> list[Row]:
        rows: dict[str, Row] = {}
        for name, run in [*self.runs(case, expected).items()] * TURNS:
            context = self.contexts.get(name)
            if runners.cv2:
                runners.cv2.setNumThreads(1 if "1 thread" in name else -1)
            measures = {name: warm_times}
            if rests and name in ("default", "OpenCV", "ihist"):
                measures[name + " after a rest"] = rested_times
            for runner, measure in measures.items():
                row = rows.setdefault(runner, Row(runner))
                row.times += measure(run)
                row.places += context.places[-CALLS_A_TURN:] if context else []
            if context:
                run().fill(1)
                check(case, name, context, run(), expected)
        return [*rows.values()]

    def first_rows(self, case: Case, expected: Array) -> list[Row]:
        picks = {"default's first call": runners.PICK_BEST, "CPU's first call": runners.PICK_CPU}
        rows = [Row(name) for name in picks if re.search(self.runner_pattern, name)]
        for row in rows * FIRST_RUNS:
            context = Context(self.calls, picks[row.runner])
            run = context.prepare(case)
            time.sleep(OPENING_SECONDS if picks[row.runner] == runners.PICK_CPU else REST_SECONDS)
            row.times.append(seconds_of(run))
            row.places += context.places
            check(case, row.runner, context, run(), expected)
            context.close()
        return rows

    def print_rows(self, size: str, content: str, case: Case) -> None:
        expected = self.reference.prepare(case)()
        rows = self.warm_rows(case, expected, rests=content == "photo" and size in works.SIZES)
        if (size, content) == ("24 MP", "photo"):
            rows += self.first_rows(case, expected)
        for row in rows:
            median = statistics.median(row.times)
            on_device = sum(place != runners.STRATEGY_CPU for place in row.places) if row.places else ""
            print(f"{case.work.name},{size},{content},{row.runner},{median * 1e6:.1f},"
                  f"{(max(row.times) - min(row.times)) / median:.3f},{on_device}", flush=True)


def cases(photo: Array, pattern: str) -> Iterator[tuple[str, str, Case]]:
    kinds = [(size, "photo", shape, works.WORKS) for size, shape in works.SIZES.items()]
    kinds += [("24 MP", content, works.SIZES["24 MP"], works.WORKS) for content in works.CONTENTS[1:]]
    kinds += [("1 GiB", "photo", (16384, 16384), [work for work in works.WORKS if work.name == "RGBA8"])]
    for size, content, shape, listed in kinds:
        chosen = [work for work in listed if re.search(pattern, f"{work.name},{size},{content}")]
        rgba = works.colours(content, photo, *shape) if chosen else None
        for work in chosen:
            mask = works.ellipse(*shape) if work.is_masked else None
            yield size, content, Case(work, works.samples_of(work, content, rgba), mask)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", help="the library that is built from calls.c")
    parser.add_argument("photo")
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows whose WORK,SIZE,CONTENT matches")
    parser.add_argument("--runners", default="", metavar="REGEX", help="the runners whose names match")
    arguments = parser.parse_args()
    try:
        photo = numpy.asarray(importlib.import_module("PIL.Image").open(arguments.photo).convert("RGB"))
    except OSError as error:
        parser.error(str(error))
    bench = Bench(ctypes.CDLL(arguments.calls), arguments.runners)
    print("work,size,content,runner,us,spread,calls_on_device")
    try:
        for size, content, case in cases(photo, arguments.only):
            bench.print_rows(size, content, case)
    finally:
        bench.close()


if __name__ == "__main__":
    main()
