from typing import Any

# The keys are such as "desc.bins": fields.c has them all, and vkhist.h what they mean.
_Fields = dict[str, Any]


def create(pick: int, name: str | None, max_threads: int, /) -> object:
    """vkhist_create. The context lasts as long as the handle that this returns."""


def device_name(handle: object, /) -> str:
    """vkhist_facts.name"""


def leave_device(handle: object, /) -> None:
    """Gives the handle a context on the CPU, waits for the calls that are on its device, and destroys that."""


def channels_and_bins(handle: object, fields: _Fields, /) -> tuple[int, int]:
    """Those of vkhist_get_info."""


def run(handle: object, fields: _Fields, /) -> None:
    """vkhist_count, vkhist_meter or vkhist_correct, by desc.operation. The last two write to "output"."""


def find_extremes(handle: object, fields: _Fields, /) -> None:
    """vkhist_find_extremes"""


def write_edges(handle: object, fields: _Fields, /) -> None:
    """vkhist_get_edges of desc.bins, desc.lo and desc.hi, into "output"."""


def version() -> str:
    """vkhist_version"""


def __getattr__(name: str) -> int:
    """The constants of vkhist.h, without their VKHIST_."""
