"""The table of the Python package, from the CSV that bench/against_numpy.py writes."""

import csv
from pathlib import Path

from tables import markdown

MACHINES = {"h100-numpy.csv": "H100 and 16 cores", "cpu-numpy.csv": "2 cores"}
SIZES = {100_000_000: "100M", 1000: "1000"}


def read_times(path: Path) -> dict[tuple[str, int], tuple[float, float]]:
    """NumPy's microseconds and vkhist's, by work and size."""
    return {(row["work"], int(row["samples"])): (float(row["numpy_us"]), float(row["vkhist_us"]))
            for row in csv.DictReader(path.read_text().splitlines())}


def headline_speed_up(path: Path) -> float:
    theirs, ours = read_times(path)["histogram of f32, 256 bins", max(SIZES)]
    return theirs / ours


def table(folder: Path) -> str:
    def cell(theirs: float, ours: float) -> str:
        time = f"{ours:.0f} us" if ours < 1000 else f"{ours / 1000:.0f} ms"
        return f"{time} ({theirs / ours:.{0 if theirs >= 10 * ours else 1}f}x)"
    machines = [read_times(folder / name) for name in MACHINES]
    heads = [f"{size}, {machine}" for size in SIZES.values() for machine in MACHINES.values()]
    return markdown(["Samples", *heads], ([work, *(cell(*times[work, size]) for size in SIZES for times in machines)]
                                          for work in dict.fromkeys(work for work, _ in machines[0])))
