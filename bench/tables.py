#!/usr/bin/env python3
"""Prints the benchmark page's tables as Markdown, from the CSV of `bench/run`."""

import argparse
import re
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path

from rows import Row, Timing, read_rows, sweep_bins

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


def over_floor(row: Row) -> float:
    return row.ours.microseconds / row.floor.microseconds


def over_peer(row: Row) -> float:
    assert row.peer
    return row.peer.microseconds / row.ours.microseconds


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
    }, lambda row: f"{time_text(row.ours.microseconds)} ({over_floor(row):.2f})")


def peer_table(rows: list[Row]) -> str:
    return by_input([row for row in rows if row.peer], {"spread": lambda own: largest_spread(row.peer for row in own)},
                    lambda row: f"{time_text(row.peer.microseconds)} ({over_peer(row):.2f})" if row.peer else "")


def sweep_table(rows: list[Row]) -> str:
    def summary(name: str, cells: list[Row]) -> list[str]:
        worst = min(cells, key=over_peer)
        return [name, str(len(cells)), f"{statistics.geometric_mean(map(over_peer, cells)):.2f}",
                f"{over_peer(worst):.3f} ({worst.work} {worst.input})", f"{max(map(over_floor, cells)):.2f}"]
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
    return markdown(["Work", *names, "auto against the best"], (
        [work, *(cell(times(own, name)) for name in names), against_best(own)] for work, own in by_work(rows).items()
        if len(names) > 1))


def host_table(rows: list[Row]) -> str:
    def cell(timing: Timing | None) -> str:
        return f"{timing.microseconds / 1000:.1f} ({timing.spread:.0%})" if timing else ""
    return markdown(["Work", "the call", "memcpy", "bus", "rate, of memcpy's"], (
        [row.work.removeprefix("host/"), cell(row.ours), cell(row.peer), cell(row.floor), f"{over_peer(row):.0%}"]
        for row in rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    rows = read_rows(parser.parse_args().csv)
    host = [row for row in rows if row.work.startswith("host/")]
    device = [row for row in rows if row not in host]
    auto = [row for row in device if row.asked == "auto"]
    tables = sweep_table(auto), floor_table(auto), peer_table(auto), strategy_table(device), host_table(host)
    print("\n".join(filter(None, tables)), end="")


if __name__ == "__main__":
    main()
