"""The tables of pictures in host memory, from the CSV that bench/host/time_host.py writes."""

import csv
import statistics
from pathlib import Path

from tables import markdown

# Microseconds, by size and content, then work, then runner.
Times = dict[tuple[str, str], dict[str, dict[str, float]]]

SIZES = ["256x256", "1080p", "24 MP"]
# Each of vkhist's runners, as the tables call it. Its peers have the same ending to their names.
CALLS = {
    ("default", ""): "a default context",
    ("default", " after a rest"): "the same, 20 ms after the last call",
    ("CPU", ""): "the CPU backend",
    ("CPU", " on 1 thread"): "the CPU backend on one thread, and the peers too",
}


def read_times(path: Path) -> Times:
    times: Times = {}
    for row in csv.DictReader(path.read_text().splitlines()):
        works = times.setdefault((row["size"], row["content"]), {})
        works.setdefault(row["work"], {})[row["runner"]] = float(row["us"])
    return times


def peer_time(runners: dict[str, float], ending: str) -> float:
    return min(runners[peer + ending] for peer in ("OpenCV", "ihist") if peer + ending in runners)


def speed_ups(times: Times, size: str, runner: str = "default", ending: str = "") -> list[float]:
    return [peer_time(runners, ending) / runners[runner + ending] for runners in times[size, "photo"].values()]


def milliseconds(microseconds: float) -> str:
    return f"{microseconds / 1000:.{3 if microseconds < 1e3 else 2 if microseconds < 1e4 else 1}f}"


def headline(times: Times) -> str:
    def cell(size: str, runner: str, ending: str) -> str:
        ratios = speed_ups(times, size, runner, ending)
        return f"{statistics.geometric_mean(ratios):.1f}x ({min(ratios):.2f}x)"
    large = times["1 GiB", "photo"]["RGBA8"]["default"] / 1000
    return (markdown(["Speed, against the faster of OpenCV and ihist", *SIZES],
                     ([name, *(cell(size, *call) for size in SIZES)] for call, name in CALLS.items()))
            + f"\nEach is the geometric mean of ten works, and in brackets the least. 1 GiB takes {large:.0f} ms.\n")


def works_table(times: Times, size: str) -> str:
    return markdown([size, "default", "device", "CPU", "peer", "CPU, 1 thread", "peer, 1 thread"], (
        [work, *map(milliseconds, (runners["default"], runners["device"], runners["CPU"], peer_time(runners, ""),
                                   runners["CPU on 1 thread"], peer_time(runners, " on 1 thread")))]
        for work, runners in times[size, "photo"].items()))


def contents_table(times: Times) -> str:
    contents = [content for size, content in times if size == "24 MP"]
    return markdown(["24 MP", *contents], (
        [work, *(" / ".join(milliseconds(times["24 MP", content][work][runner])
                            for runner in ("default", "CPU on 1 thread"))
                 for content in contents)] for work in times["24 MP", "photo"]))


def first_calls_table(times: Times) -> str:
    return markdown(["24 MP", "default, first call", "CPU, first call", "CPU, warm"], (
        [work, *(milliseconds(runners[name]) for name in ("default's first call", "CPU's first call", "CPU"))]
        for work, runners in times["24 MP", "photo"].items()))


def all_tables(path: Path) -> dict[str, str]:
    times = read_times(path)
    return {"host-headline": headline(times), "host-contents": contents_table(times),
            "host-first": first_calls_table(times), "host": "\n".join(works_table(times, size) for size in SIZES)}
