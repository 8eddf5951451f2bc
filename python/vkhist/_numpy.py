"""NumPy's histogram calls. NumPy itself works out the edges, and the library counts against them."""

import math
import operator
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _core
from ._arrays import (MAX_EXACT, SAMPLE_TYPES, STATS, SUMS, WEIGHT_TYPES, Array, Fields, as_array, as_edges, as_rows,
                      fields_of, narrowed, pitch_of)
from ._context import Context, handle_of

Range = Sequence[float] | Array

# From so many samples on, the library's threads find their extremes sooner than NumPy does.
MIN_THREADED_SIZE = 1 << 20
# Of 64-bit integers, that also takes about six cores.
THREADS_WIDE_INTEGERS = (os.cpu_count() or 1) >= 6


def _extremes(samples: Array, handle: object) -> Array:
    """The least and the greatest, as NumPy has them: NaN if any is, and nothing if there is no sample."""
    is_wide = samples.dtype not in SAMPLE_TYPES
    if samples.size >= MIN_THREADED_SIZE and (THREADS_WIDE_INTEGERS or not is_wide):
        # The library takes 64-bit integers as two channels. Where the high halves are all 0, the low ones tell.
        rows = as_rows(samples)[0]
        fields = fields_of(rows.view(np.uint32) if is_wide else rows)
        stats = np.zeros(1 + is_wide, STATS)
        _core.find_extremes(handle, fields | {"desc.width": rows.shape[1], "desc.channels": len(stats),
                                              "arrays.stats": stats})
        low, *high = stats if np.little_endian else stats[::-1]
        if low["count"] == samples.size and not any(half["max"] for half in high):
            return np.array([low["min"], low["max"]]).astype(samples.dtype)
    return np.array([samples.min(), samples.max()] if samples.size else [], samples.dtype)


def _check_bins(bins: int, name: str = "bins") -> None:
    if bins > _core.MAX_BINS:
        raise ValueError(f"`{name}` asks for {bins} bins; the limit is {_core.MAX_BINS}")


def _is_count(bins: Any) -> bool:
    """Whether `bins` is a number of them. Too many are refused before NumPy makes their edges."""
    try:
        _check_bins(operator.index(bins))
    except TypeError:
        return False
    return True


def _as_weights(weights: npt.ArrayLike | None, samples: Array) -> list[Array]:
    """One array of WEIGHT_TYPES with the same numbers, or none."""
    if weights is None:
        return []
    array = narrowed(as_array(weights, "weights"), "weights")
    if array.shape != samples.shape:
        raise ValueError(f"`weights` has shape {array.shape}, and the samples have {samples.shape}")
    return [array if array.dtype in WEIGHT_TYPES else array.astype(np.promote_types(array.dtype, np.float32))]


def _count(handle: object, rows: list[Array], fields: Fields, bins: int) -> Array:
    """The counts of rows[0]; or if there are rows[1], the sums of those weights."""
    counts = np.empty(bins, np.int64)
    fields = fields_of(rows[0]) | fields
    fields["arrays.counts"] = counts
    if len(rows) == 1:
        _core.run(handle, fields)
        return counts
    sums = np.empty(bins, SUMS)
    _core.run(handle, fields | {"desc.weights": WEIGHT_TYPES[rows[1].dtype], "desc.weights_pitch": pitch_of(rows[1]),
                                "arrays.weights": rows[1], "arrays.sums": sums})
    return sums["sumw"].copy()


def _rising_edges(edges: Array) -> tuple[Array, Array | None]:
    """NumPy allows equal edges, and the library does not. Returns its edges, and if any went, its bins' places."""
    own = as_edges(edges)
    can_hold = own[1:] > own[:-1]
    if np.count_nonzero(can_hold) == len(can_hold):
        return own, None
    if np.isnan(own).any() or own[-2] == np.inf:
        raise ValueError("`bins` has NaN, or infinity before its last edge")
    top = [own[-1]]
    if not can_hold[-1]:
        # Such a last bin holds what is on its edge. The library's last bin is closed too, so it gets a spare one.
        can_hold[-1] = True
        top = [above := math.nextafter(own[-1], math.inf), math.nextafter(above, math.inf)]
    places = np.flatnonzero(can_hold)
    return np.append(own[places], top), places


def _count_between(handle: object, rows: list[Array], fields: Fields, edges: list[Array]) -> Array:
    """As _count, with NumPy's edges for each axis."""
    if min(map(len, edges)) < 2:
        return np.zeros([max(len(axis) - 1, 0) for axis in edges], np.int64)
    rising = [_rising_edges(axis) for axis in edges]
    shape = [len(own) - 1 for own, _ in rising]
    _check_bins(math.prod(shape))
    found = _count(handle, rows, fields | {"desc.axes": [own for own, _ in rising]}, math.prod(shape)).reshape(shape)
    for axis, (_, places) in enumerate(rising):
        if places is not None:
            shape[axis] = len(edges[axis]) - 1
            spread = np.zeros(shape, found.dtype)
            spread.swapaxes(0, axis)[places] = found.swapaxes(0, axis)[:len(places)]
            found = spread
    return found


def _in_type_of(weights: Array, sums: Array) -> Array:
    if weights.dtype.kind in "iu":
        limits = np.iinfo(weights.dtype)
        if ((sums < limits.min) | (sums > limits.max) | (abs(sums) >= MAX_EXACT)).any():
            raise OverflowError(f"a sum of `weights` passes {weights.dtype}, or 53 bits; give them as floats")
    return sums.astype(weights.dtype)


def histogram(a: npt.ArrayLike, bins: int | str | npt.ArrayLike = 10, range: Range | None = None,
              density: bool | None = None, weights: npt.ArrayLike | None = None, *,
              context: Context | None = None) -> tuple[Array, Array]:
    """numpy.histogram: returns the counts of the flattened `a`, and the bins' edges.

    bins: a number of even bins, their edges, or the name of one of NumPy's rules. The last bin is closed.
    range: of even bins. By default, from the least sample to the greatest.
    density: give the probability density in place of the counts.
    weights: of the shape of `a`. The result has their dtype; each sum is exact until it is rounded to float64.
    """
    samples = as_array(a, "a")
    handle = handle_of(context, samples.size)
    stored_weights = _as_weights(weights, samples)
    extremes = None
    if isinstance(bins, str):
        edges = np.histogram_bin_edges(samples, bins, range, weights)  # type: ignore[arg-type]
    else:
        # Of the samples, NumPy needs only the dtype, and for an automatic range the extremes.
        if _is_count(bins) and range is None:
            extremes = samples if samples.size < MIN_THREADED_SIZE else _extremes(samples, handle)
        known = np.empty(0, samples.dtype) if extremes is None else extremes
        edges = np.histogram_bin_edges(known, bins, range)  # type: ignore[arg-type]
    rows = as_rows(narrowed(samples, "a", extremes), *stored_weights)
    counts = _count_between(handle, rows, {"desc.flags": _core.CLOSED}, [edges])
    if weights is not None:
        counts = _in_type_of(np.asarray(weights), counts)
    return counts / np.diff(edges).astype(float) / counts.sum() if density else counts, edges


def histogram2d(x: npt.ArrayLike, y: npt.ArrayLike, bins: int | npt.ArrayLike | Sequence[int | npt.ArrayLike] = 10,
                range: Sequence[Range | None] | Array | None = None, density: bool | None = None,
                weights: npt.ArrayLike | None = None, *, context: Context | None = None) -> tuple[Array, Array, Array]:
    """numpy.histogram2d: returns the counts of the points (x, y) as float64, with a row for each bin of x, and the
    edges of x and of y.

    bins: a number of even bins or their edges, for both; or a pair of those.
    range: a pair of ranges for even bins. Each is by default from the least value to the greatest.
    density: give the probability density in place of the counts.
    weights: one for each point.
    """
    columns = [as_array(x, "x"), as_array(y, "y")]
    handle = handle_of(context, 2 * columns[0].size)
    if columns[0].ndim != 1 or columns[0].shape != columns[1].shape:
        raise ValueError(f"`x` and `y` have shapes {columns[0].shape} and {columns[1].shape}; both must be (points,)")
    if range is not None and len(range) != 2:
        raise ValueError(f"`range` has {len(range)} entries; it must have one for x and one for y")
    pair: Any = bins
    if np.iterable(bins) and len(pair) == 1:
        raise ValueError("`bins` has one entry; it must be a number, edges, or a pair of those")
    pair = pair if np.iterable(bins) and len(pair) == 2 else [bins, bins]
    if all(map(_is_count, pair)):
        _check_bins(operator.index(pair[0]) * operator.index(pair[1]))
    edges = []
    for column, own_bins, own_range in zip(columns, pair, [None, None] if range is None else range):
        known = _extremes(column, handle) if _is_count(own_bins) and own_range is None else column[:0]
        known = known.astype(np.result_type(*columns))[:, np.newaxis]
        edges += np.histogramdd(known, [own_bins], [own_range])[1]

    points = narrowed(np.stack([narrowed(columns[0], "x"), narrowed(columns[1], "y")], axis=1), "x")
    rows = [array.ravel()[np.newaxis] for array in (points, *_as_weights(weights, columns[0]))]
    joint = {"desc.flags": _core.CLOSED | _core.JOINT, "desc.channels": 2, "desc.width": len(points)}
    counts = _count_between(handle, rows, joint, edges).astype(np.float64)
    if density:
        counts = counts / np.diff(edges[0])[:, np.newaxis] / np.diff(edges[1]) / counts.sum()
    return counts, edges[0], edges[1]


def bincount(x: npt.ArrayLike, /, weights: npt.ArrayLike | None = None, minlength: int = 0, *,
             context: Context | None = None) -> Array:
    """numpy.bincount: returns how often each of 0, 1, 2 and so on is in `x`, up to its greatest value.

    weights: one for each sample. The result is then their sums, as float64.
    minlength: the least length of the result.
    """
    samples = as_array(x, "x")
    handle = handle_of(context, samples.size)
    if samples.ndim != 1:
        raise ValueError(f"`x` has shape {samples.shape}; it must have one axis")
    if not isinstance(minlength, int | np.integer) or minlength < 0:
        raise ValueError(f"`minlength` is {minlength}; it must be an integer of 0 or more")
    stored_weights = _as_weights(weights, samples)
    if samples.size == 0:
        return np.zeros(minlength, np.int64)
    if samples.dtype.kind == "f":
        raise TypeError(f"`x` has dtype {samples.dtype}; it must have integers")
    extremes = _extremes(samples, handle)
    if extremes[0] < 0:
        raise ValueError(f"`x` has {extremes[0]}; it must have no negative value")
    bins = int(extremes[1]) + 1
    _check_bins(bins, "x")
    rows = as_rows(narrowed(samples, "x", extremes), *stored_weights)
    counts = _count(handle, rows, {"desc.bins": bins, "desc.hi": bins}, bins)
    return counts if minlength <= bins else np.concatenate([counts, np.zeros(minlength - bins, counts.dtype)])
