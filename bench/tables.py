"""The full tables of the benchmarks, as Markdown."""

import re
import statistics
from collections.abc import Callable, Iterable

from rows import Frames, Row, Timing, sweep_bins

# The others have inputs on which they are many times slower.
STRATEGIES_FOR_ANY_INPUT = ("private", "packed", "partition")

# The inputs that are not part of the 56 cells.
EXTRA_INPUTS = ("bursts", "stripes", "short-runs", "photo")


def markdown(head: list[str], lines: Iterable[list[str]]) -> str:
    """Empty if there are no lines."""
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(re.sub(r"[\\`*_\[\]<>&|]", r"\\\g<0>", cell) for cell in cells) + " |\n"
    body = "".join(map(line, lines))
    return body and line(head) + "|---|" + "--:|" * (len(head) - 1) + "\n" + body


def time_text(microseconds: float) -> str:
    return f"{microseconds:.1f}" if microseconds < 100 else f"{microseconds:.0f}"


def by_work(rows: list[Row]) -> dict[str, list[Row]]:
    return {work: [row for row in rows if row.work == work] for work in dict.fromkeys(row.work for row in rows)}


def by_input(rows: list[Row], columns: dict[str, Callable[[list[Row]], str]], cell: Callable[[Row], str]) -> str:
    inputs = list(dict.fromkeys(row.input for row in rows))
    return markdown(["Work", *columns, *inputs], (
        [work, *(column(own) for column in columns.values()),
         *(next((cell(row) for row in own if row.input == name), "") for name in inputs)]
        for work, own in by_work(rows).items()))


def largest_spread(timings: Iterable[Timing | None]) -> str:
    return f"{max(timing.spread for timing in timings if timing):.0%}"


def floor_table(rows: list[Row]) -> str:
    return by_input(rows, {
        "strategy": lambda own: own[0].strategy,
        "floor": lambda own: time_text(statistics.median(row.floor.microseconds for row in own)),
        "spread": lambda own: largest_spread(row.ours for row in own),
    }, lambda row: f"{time_text(row.ours.microseconds)} ({row.over_floor:.2f})")


def peer_table(rows: list[Row]) -> str:
    return by_input([row for row in rows if row.peer], {"spread": lambda own: largest_spread(row.peer for row in own)},
                    lambda row: f"{time_text(row.peer.microseconds)} ({row.speed_up:.2f})" if row.peer else "")


def sweep_table(rows: list[Row]) -> str:
    def summary(name: str, cells: list[Row]) -> list[str]:
        worst = min(cells, key=lambda row: row.speed_up)
        return [name, str(len(cells)), f"{statistics.geometric_mean(row.speed_up for row in cells):.2f}",
                f"{worst.speed_up:.3f} ({worst.work} {worst.input})",
                f"{max(row.over_floor for row in cells):.2f}"]
    sweep = [row for row in rows if sweep_bins(row) and row.peer]
    sets = {"the first seven": [row for row in sweep if row.input not in EXTRA_INPUTS], "all": sweep}
    return markdown(["Inputs", "cells", "speed against CUB, geometric mean", "least", "most time against the floor"],
                    (summary(name, cells) for name, cells in sets.items() if cells))


def strategy_table(rows: list[Row]) -> str:
    def times(own: list[Row], asked: str) -> list[float]:
        return [row.ours.microseconds for row in own if row.asked == asked and row.input not in EXTRA_INPUTS]

    def cell(found: list[float]) -> str:
        return f"{time_text(statistics.geometric_mean(found))} / {time_text(max(found))}" if found else ""

    def against_best(own: list[Row]) -> str:
        forced = [statistics.geometric_mean(found) for name in STRATEGIES_FOR_ANY_INPUT if (found := times(own, name))]
        auto = times(own, "auto")
        return f"{statistics.geometric_mean(auto) / min(forced):.2f}" if forced and auto else ""
    names = list(dict.fromkeys(row.asked for row in rows))
    columns = {"auto against the best": against_best} if set(names) & set(STRATEGIES_FOR_ANY_INPUT) else {}
    return markdown(["Work", *names, *columns], (
        [work, *(cell(times(own, name)) for name in names), *(column(own) for column in columns.values())]
        for work, own in by_work(rows).items() if len({row.asked for row in own}) > 1))


def host_table(rows: list[Row]) -> str:
    def cell(timing: Timing | None) -> str:
        return f"{timing.microseconds / 1000:.1f} ({timing.spread:.0%})" if timing else ""
    return markdown(["Work", "the call", "memcpy", "bus", "rate, of memcpy's"], (
        [row.work.removeprefix("host/"), cell(row.ours), cell(row.peer), cell(row.floor), f"{row.speed_up:.0%}"]
        for row in rows))


def all_tables(rows: list[Row]) -> dict[str, str]:
    recorded = [row for row in rows if not row.is_blocking]
    auto = [row for row in recorded if row.asked == "auto"]
    return {"sweep": sweep_table(auto), "floor": floor_table(auto), "peer": peer_table(auto),
            "strategies": strategy_table(recorded), "blocking": host_table([row for row in rows if row.is_blocking])}


def pictures_table(pictures: Frames) -> str:
    """A large buffer's cells are multiples of its floor, and a frame's are microseconds."""
    def cell(runners: dict[str, dict[str, Timing]], content: str) -> str:
        time = runners["vkhist"][content].microseconds
        return f"{time / runners['floor'][content].microseconds:.2f}x" if "floor" in runners else f"{time:.1f} us"
    contents = ["photo", "flat", "noise", "bars"]
    return markdown(["Work", "floor", "spread", *contents], (
        [work, time_text(runners["floor"]["photo"].microseconds) if "floor" in runners else "",
         largest_spread(runners["vkhist"].values()), *(cell(runners, content) for content in contents)]
        for work, runners in pictures.items()))


def frames_table(frames: Frames) -> str:
    def cell(work: str, runner: str, content: str) -> str:
        timing = frames[work][runner].get(content)
        floor = frames[work].get("floor") if runner != "floor" and not runner.startswith("recording") else None
        ratio = f" ({timing.microseconds / floor[content].microseconds:.2f})" if timing and floor else ""
        return time_text(timing.microseconds) + ratio if timing else ""
    contents = ["flat", "noise", "bars", "photo"]
    return markdown(["Work", "", "spread", *contents], (
        [work, runner, largest_spread(timings.values()), *(cell(work, runner, content) for content in contents)]
        for work, runners in frames.items() for runner, timings in runners.items()))
