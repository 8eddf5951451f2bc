"""Draws speed against bins as SVG, a panel for each input, from the rows of `bench/run --also cache`."""

import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from rows import Row, Timing, sweep_bins

COLUMNS = 5
WIDTH, HEIGHT = 190, 170
LEFT, TOP, GAP_X, GAP_Y = 62, 84, 26, 66
TICKS = [5 * 10.0**power * step for power in range(-4, 4) for step in (1, 2, 4)]


@dataclass(frozen=True)
class Series:
    name: str
    style: str
    asked: str
    timing: Callable[[Row], Timing | None]


SERIES = [
    Series("read floor", 'stroke="#777" stroke-dasharray="5 4"', "auto", lambda row: row.floor),
    Series("CUB", 'stroke="#009e73" stroke-dasharray="2 3" stroke-width="2"', "auto", lambda row: row.peer),
    Series("plain cache", 'stroke="#e69f00" stroke-width="1.5"', "cache", lambda row: row.ours),
    Series("vkhist", 'stroke="#0060b0" stroke-width="2.5"', "auto", lambda row: row.ours),
]


@dataclass(frozen=True)
class Scale:
    """Logarithmic."""

    low: float
    high: float
    length: float

    def __call__(self, value: float) -> float:
        return round(self.length * math.log(value / self.low) / math.log(self.high / self.low), 1)


def points(series: Series, rows: list[Row]) -> list[tuple[int, float]]:
    """Bins, and gigabytes a second."""
    return sorted((bins, row.size / time.microseconds / 1000) for row in rows
                  if row.asked == series.asked and (bins := sweep_bins(row)) and (time := series.timing(row)))


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def panel(rows: list[Row], across: Scale, up: Scale, first_in_line: bool) -> Iterator[str]:
    yield text(WIDTH / 2, -8, rows[0].input, more='font-weight="bold" font-size="13"')
    for speed in (tick for tick in TICKS if up.low <= tick <= up.high):
        yield f'<path d="M0 {HEIGHT - up(speed):.1f}h{WIDTH}" stroke="#e4e4e4"/>'
        if first_in_line:
            yield text(-6, round(HEIGHT - up(speed) + 4, 1), f"{speed:g}", "end")
    free_up_to = math.inf
    for bins, work in sorted({(sweep_bins(row) or 0, row.work) for row in rows}, reverse=True):
        yield f'<path d="M{across(bins)} {HEIGHT}v4" stroke="#777"/>'
        if across(bins) <= free_up_to:
            yield text(across(bins), HEIGHT + 17, work.removeprefix("u32/"))
            free_up_to = across(bins) - 28
    yield text(WIDTH / 2, HEIGHT + 33, "bins")
    yield f'<rect width="{WIDTH}" height="{HEIGHT}" fill="none" stroke="#777"/>'
    for series in SERIES:
        line = " ".join(f"{across(bins)},{HEIGHT - up(speed):.1f}" for bins, speed in points(series, rows))
        yield f'<polyline points="{line}" fill="none" {series.style}/>'


def elements(rows: list[Row], title: str) -> Iterator[str]:
    inputs = list(dict.fromkeys(row.input for row in rows))
    bins, speeds = zip(*(point for series in SERIES for point in points(series, rows)))
    across = Scale(min(bins) / 1.5, max(bins) * 1.5, WIDTH)
    up = Scale(min(speeds) / 1.2, max(speeds) * 1.2, HEIGHT)
    width = LEFT + COLUMNS * (WIDTH + GAP_X)
    height = TOP + math.ceil(len(inputs) / COLUMNS) * (HEIGHT + GAP_Y) - 20
    yield (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
           f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11">')
    yield f'<rect width="{width}" height="{height}" fill="white"/>'
    yield text(LEFT, 24, title, "start", 'font-size="15" font-weight="bold"')
    for i, series in enumerate(series for series in reversed(SERIES) if points(series, rows)):
        yield f'<path d="M{LEFT + 130 * i} 44h28" {series.style}/>'
        yield text(LEFT + 130 * i + 34, 48, series.name, "start", 'font-size="12"')
    for i, name in enumerate(inputs):
        line, column = divmod(i, COLUMNS)
        yield f'<g transform="translate({LEFT + column * (WIDTH + GAP_X)} {TOP + line * (HEIGHT + GAP_Y)})">'
        if column == 0:
            yield text(-HEIGHT / 2, -44, "GB/s", more='transform="rotate(-90)"')
        yield from panel([row for row in rows if row.input == name], across, up, column == 0)
        yield "</g>"
    yield "</svg>"


def picture(rows: list[Row], title: str) -> str:
    sweep = [row for row in rows if sweep_bins(row) and row.asked in ("auto", "cache")]
    if not sweep:
        sys.exit("there is no row of the u32 sweep to plot")
    return "\n".join(elements(sweep, title)) + "\n"
