"""Histograms, statistics and the exposure of a picture."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import numpy.typing as npt

from . import _core
from ._arrays import STATS, Array, Fields, as_array, as_edges, fields_of, has_rows, narrowed, pitch_of
from ._context import Context, handle_of

Channel = int | Literal["red", "green", "blue", "luma", "min", "max"]
Tiles = tuple[int, int]

CHANNELS = {"red": _core.RED, "green": _core.GREEN, "blue": _core.BLUE, "luma": _core.LUMA, "min": _core.MIN_RGB,
            "max": _core.MAX_RGB}
PATTERNS = {"average": _core.AVERAGE, "centre": _core.CENTRE_WEIGHTED, "spot": _core.SPOT}
TRANSFERS = {None: 0, "srgb": _core.SRGB, "linear": _core.LINEAR_CODES, "pq": _core.PQ, "hlg": _core.HLG}


def _look_up(table: Mapping[Any, int], key: object, name: str) -> int:
    if key not in table:
        raise ValueError(f"`{name}` has {key!r}; it takes {', '.join(map(repr, table))}")
    return table[key]


def as_image(image: npt.ArrayLike, name: str = "image") -> Array:
    if isinstance(image, np.ma.MaskedArray):
        raise TypeError(f"`{name}` is a masked array; give its data, and the pixels to count as `mask`")
    pixels = as_array(image, name)
    if pixels.ndim != 2 and not (pixels.ndim == 3 and 1 <= pixels.shape[2] <= _core.MAX_CHANNELS):
        raise ValueError(f"`{name}` has shape {pixels.shape}, not (rows, columns) or (rows, columns, 1 to 4 channels)")
    return narrowed(pixels, name)


def _check_luma(pixels: Array, name: str) -> None:
    if pixels.dtype.name not in ("uint8", "uint16", "float16", "float32"):
        raise TypeError(f"{name} needs an `image` of uint8, uint16, float16 or float32")


def _has_pitch(pixels: Array) -> bool:
    return pixels.size != 0 and (pixels.flags.c_contiguous or has_rows(pixels, 1))


def _layout_of(pixels: Array) -> Fields | None:
    """Interleaved or planar, where (rows, columns, channels) lie in either way."""
    if _has_pitch(pixels):
        return fields_of(pixels)
    plane = pixels[..., 0]
    if _has_pitch(plane) and pixels.itemsize < 8 and pixels.strides[2] >= len(plane) * plane.strides[0] > 0:
        return fields_of(pixels) | {"desc.layout": _core.PLANAR, "desc.plane_pitch": pixels.strides[2]}
    return None


def describe(pixels: Array, mask: npt.ArrayLike | None, bgr: bool, bits: int | None,
             tiles: Tiles | None = None) -> Fields:
    """The fields of a picture and its mask. Each is copied only if the library has no layout for its strides."""
    pixels = np.atleast_3d(pixels)
    if bits == 0:
        raise ValueError("`bits` is 0; it must be at least 1")
    rows = slice(None, None, -1 if pixels.strides[0] < 0 and len(pixels) > 1 else 1)
    fields = _layout_of(pixels[rows]) or fields_of(np.ascontiguousarray(pixels[rows]))
    fields |= {"desc.channels": pixels.shape[2], "desc.bits": bits,
               "desc.flags": (_core.BGR if bgr else 0) | (_core.BOTTOM_UP if rows.step < 0 else 0)}
    if tiles is not None:
        if np.shape(tiles) != (2,) or min(tiles) < 1:
            raise ValueError(f"`tiles` is {tiles}; it must be (rows, columns), and each at least 1")
        fields["desc.tile_rows"], fields["desc.tile_columns"] = tiles
    if mask is not None:
        kept = as_array(mask, "mask")
        if kept.shape != pixels.shape[:2]:
            raise ValueError(f"`mask` has shape {kept.shape}, and the image has {pixels.shape[:2]} pixels")
        kept = kept[rows] if kept.itemsize == 1 and _has_pitch(kept[rows]) else np.not_equal(kept[rows], 0, order="C")
        fields |= {"arrays.mask": kept, "desc.mask_pitch": pitch_of(kept)}
        fields["desc.flags"] |= _core.MASKED
    return fields


def range_fields(range: tuple[float, float] | None) -> Fields:
    if range is None:
        return {}
    if np.shape(range) != (2,) or not -math.inf < range[0] < range[1] < math.inf:
        raise ValueError(f"`range` is {range}; it must be two finite numbers, the lower first")
    return {"desc.lo": range[0], "desc.hi": range[1]}


def _select(fields: Fields, pixels: Array, channels: Channel | Sequence[Channel] | None) -> tuple[int, ...]:
    """Adds the channels to the fields, and returns the shape of their axis in the results."""
    if channels is None:
        return pixels.shape[2:]
    is_one = isinstance(channels, str) or np.ndim(channels) == 0
    chosen: Any = [channels] if is_one else channels
    if not 1 <= len(chosen) <= _core.MAX_CHANNELS:
        raise ValueError(f"`channels` has {len(chosen)}; it takes 1 to {_core.MAX_CHANNELS}")
    known = {index: index for index in range(fields["desc.channels"])} | CHANNELS
    fields["desc.select"] = bytes(_look_up(known, channel, "channels") for channel in chosen)
    if any(channel in ("luma", "min", "max") for channel in chosen):
        _check_luma(pixels, "that choice of `channels`")
    return () if is_one else (len(chosen),)


def channel_histograms(image: npt.ArrayLike, bins: int | npt.ArrayLike | None = None,
                       range: tuple[float, float] | None = None, *, channels: Channel | Sequence[Channel] | None = None,
                       mask: npt.ArrayLike | None = None, tiles: Tiles | None = None, bits: int | None = None,
                       bgr: bool = False, context: Context | None = None) -> tuple[Array, Array]:
    """Returns the counts, as int64 of shape ([tile rows, tile columns,] [channels,] bins), and the bins' edges.

    image: of shape (rows, columns) or (rows, columns, channels).
    bins: a number of even bins, or their edges. By default, one for each value of 8 or 16 bits, and else 256.
    range: of even bins, with both its ends. By default, all that 8 or 16 bits can hold, and else the finite samples'.
    channels: an index, "red", "green", "blue", "luma" (BT.709), or the colours' "min" or "max"; or a list of them.
    mask: of shape (rows, columns). The pixels where it is 0 or False are left out.
    tiles: how many there are (down, across). Each has its own histograms.
    bits: of unsigned samples that use fewer than their dtype has.
    bgr: blue is the first channel, as in OpenCV.
    """
    pixels = as_image(image)
    handle = handle_of(context, pixels.size)
    fields = describe(pixels, mask, bgr, bits, tiles)
    shape = (*(() if tiles is None else tiles), *_select(fields, pixels, channels))
    edges = None
    if bins is not None and np.ndim(bins) != 0:
        edges = as_edges(bins)
        if edges.ndim != 1 or len(edges) < 2 or range is not None:
            raise ValueError("`bins` as edges must be two or more in one axis, and takes no `range`")
        fields["desc.axes"] = [edges]
    elif bins == 0:
        raise ValueError("`bins` is 0; it must be at least 1")
    else:
        fields |= range_fields(range) | {"desc.bins": bins}
    if range is not None and bins is None and pixels.dtype.kind in "iu" and pixels.itemsize <= 2:
        # A bin for each value, the top one too.
        highest = np.iinfo(pixels.dtype).max if bits is None else 2**bits - 1
        lo, hi = math.ceil(range[0]), min(math.floor(range[1]), highest) + 1
        if lo >= hi:
            raise ValueError(f"`range` is {range}, where the image can have no value")
        fields |= {"desc.lo": lo, "desc.hi": hi}
    elif edges is not None or range is not None:
        fields["desc.flags"] |= _core.CLOSED
    elif pixels.itemsize > 2:
        fields["desc.flags"] |= _core.AUTO_RANGE

    _, count = _core.channels_and_bins(handle, fields)
    counts = np.empty((*shape, count), np.int64)
    ranges = np.empty((_core.MAX_CHANNELS, 2))
    _core.run(handle, fields | {"arrays.counts": counts, "arrays.ranges": ranges})
    if edges is None:
        edges = np.empty(count + 1)
        lo, hi = ranges[0]
        _core.write_edges(handle, {"desc.bins": count, "desc.lo": lo, "desc.hi": hi, "output": edges})
    return counts, edges


@dataclasses.dataclass(frozen=True)
class Statistics:
    """Of the finite samples. Each has shape ([tile rows, tile columns,] [channels]), and is NaN where count is 0."""

    count: Array
    min: Array
    max: Array
    mean: Array
    variance: Array  # divided by count, as numpy.var's


def statistics(image: npt.ArrayLike, *, channels: Channel | Sequence[Channel] | None = None,
               mask: npt.ArrayLike | None = None, tiles: Tiles | None = None, bits: int | None = None,
               bgr: bool = False, context: Context | None = None) -> Statistics:
    """Returns the count, extremes, mean and variance of each channel. The arguments are those of channel_histograms."""
    pixels = as_image(image)
    handle = handle_of(context, pixels.size)
    fields = describe(pixels, mask, bgr, bits, tiles)
    fields["desc.flags"] |= _core.STATS_ONLY
    shape = (*(() if tiles is None else tiles), *_select(fields, pixels, channels))
    _core.channels_and_bins(handle, fields)  # refuses too many tiles before their memory is taken
    stats = np.empty(shape, STATS)
    _core.run(handle, fields | {"arrays.stats": stats})
    figures = [np.where(stats["count"] != 0, stats[name], np.nan)[()] for name in ("min", "max", "mean", "variance")]
    return Statistics(stats["count"].copy()[()], *figures)


class Exposure(NamedTuple):
    """What a meter has settled on. Stops are the log2 of a luminance."""

    scale: float  # multiply the picture's light by this
    adapted: float  # stops: follows `metered`, over time
    metered: float  # stops: the mean of the latest picture that was not black
    frames: int  # that were not black


def exposure(image: npt.ArrayLike, *, mask: npt.ArrayLike | None = None, low: float = 0, high: float = 1,
             compensation: float = 0, pattern: Literal["average", "centre", "spot"] = "average",
             transfer: Literal["srgb", "linear", "pq", "hlg"] | None = None, previous: Exposure | None = None,
             seconds: float = math.inf, bits: int | None = None, bgr: bool = False,
             context: Context | None = None) -> Exposure:
    """Meters the picture's mean log luminance, and returns the scale that brings it to middle grey, 0.18.

    low, high: only the pixels between these quantiles are metered. Black ones never are.
    compensation: in stops; more is brighter.
    pattern: all the pixels, more of those near the centre, or a spot there.
    transfer: the curve of integer samples. By default "srgb" for uint8, and else "linear". "pq" and "hlg" are BT.2020.
    previous, seconds: the result for the frame before, and the time since. The exposure then adapts, as an eye does.
    The other arguments are those of channel_histograms.
    """
    if not 0 <= low < high <= 1:
        raise ValueError(f"`low` and `high` are {low} and {high}; they must be from 0 to 1, the lower first")
    pixels = as_image(image)
    _check_luma(pixels, "an exposure")
    fields = describe(pixels, mask, bgr, bits)
    fields["desc.flags"] |= _look_up(TRANSFERS, transfer, "transfer")
    state = np.array(tuple(previous or (0, 0, 0, 0)), "f4, f4, f4, u4")
    _core.run(handle_of(context, pixels.size), fields | {
        "desc.operation": _core.EXPOSURE, "desc.luma": _core.BT2020 if transfer in ("pq", "hlg") else None,
        "metering.low": low, "metering.high": high, "metering.compensation": compensation, "metering.seconds": seconds,
        "metering.pattern": _look_up(PATTERNS, pattern, "pattern"), "output": state})
    return Exposure(*state.item())
