"""Reads the CSV that `vkhist bench --format csv` and time_frames write."""

import csv
import re
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    microseconds: float
    spread: float


@dataclass(frozen=True)
class Row:
    work: str
    input: str
    size: int
    asked: str
    strategy: str
    ours: Timing
    floor: Timing
    peer: Timing | None

    @property
    def is_blocking(self) -> bool:
        return self.work.startswith("host/")

    @property
    def over_floor(self) -> float:
        return self.ours.microseconds / self.floor.microseconds

    @property
    def speed_up(self) -> float:
        assert self.peer
        return self.peer.microseconds / self.ours.microseconds


# By work, runner and content.
Frames = dict[str, dict[str, dict[str, Timing]]]


def timing(fields: dict[str, str], prefix: str) -> Timing:
    return Timing(float(fields[prefix + "us"]), float(fields[prefix + "spread"]))


def read_rows(path: Path) -> list[Row]:
    """Exits with a message if the file is not such a CSV."""
    try:
        with path.open(newline="") as file:
            return [Row(fields["work"], fields["input"], int(fields["bytes"]), fields["asked"], fields["strategy"],
                        timing(fields, ""), timing(fields, "floor_"),
                        timing(fields, "peer_") if fields["peer_us"] else None)
                    for fields in csv.DictReader(file, restval="")]
    except KeyError as column:
        sys.exit(f"{path}: there is no column {column}")
    except (OSError, ValueError) as error:
        sys.exit(f"{path}: {error}")


def read_frames(path: Path) -> Frames:
    frames: Frames = {}
    for fields in csv.DictReader(path.read_text().splitlines()):
        frames.setdefault(fields["work"], {}).setdefault(fields["runner"], {})[fields["content"]] = timing(fields, "")
    return frames


def sweep_bins(row: Row) -> int | None:
    """The bins of a row in the sweep over one u32 channel; None for any other row."""
    found = re.fullmatch(r"u32/(\d+)([KM]?)", row.work)
    return int(found[1]) << {"": 0, "K": 10, "M": 20}[found[2]] if found else None
