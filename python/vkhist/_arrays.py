"""From any array to what the library reads: its types, and rows with a pitch."""

import math
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _core

Array = npt.NDArray[Any]
Fields = dict[str, Any]

SAMPLE_TYPES: dict[np.dtype[Any], int] = {np.dtype(code): value for code, value in [
    ("u1", _core.U8), ("u2", _core.U16), ("u4", _core.U32), ("i1", _core.S8), ("i2", _core.S16), ("i4", _core.S32),
    ("f2", _core.F16), ("f4", _core.F32), ("f8", _core.F64)]}
WEIGHT_TYPES: dict[np.dtype[Any], int] = {np.dtype(code): value for code, value in [
    ("u1", _core.WEIGHTS_U8), ("u2", _core.WEIGHTS_U16), ("u4", _core.WEIGHTS_U32), ("f4", _core.WEIGHTS_F32),
    ("f8", _core.WEIGHTS_F64)]}

# vkhist_stats and vkhist_sums.
STATS = np.dtype([("count", "i8")] + [
    (name, "f8") for name in ("min", "max", "least_positive", "mean", "variance", "mean_low")])
SUMS = np.dtype([("sumw", "f8"), ("sumw2", "f8"), ("exact", "u8", 4)])

# Every integer up to this is a float64.
MAX_EXACT = 2**53


def as_array(value: npt.ArrayLike, name: str) -> Array:
    """Real numbers of up to 64 bits, in the host's byte order. Booleans become bytes."""
    array: Array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else np.asarray(value)
    if array.dtype in SAMPLE_TYPES:
        return array
    if array.dtype.kind not in "biuf" or array.itemsize > 8:
        raise TypeError(f"`{name}` has dtype {array.dtype}; vkhist takes bool, integers, and floats of up to 64 bits")
    return array.view(np.uint8) if array.dtype.kind == "b" else array.astype(array.dtype.newbyteorder("="), copy=False)


def narrowed(array: Array, name: str, extremes: Array | None = None) -> Array:
    """The same numbers in one of SAMPLE_TYPES. Of 64-bit integers that is a view of their low halves, if they fit."""
    if array.dtype in SAMPLE_TYPES:
        return array
    known = array if extremes is None else extremes
    least, most = (int(known.min()), int(known.max())) if array.size else (0, 0)
    if 0 <= least and most < 2**32 or -2**31 <= least and most < 2**31:
        return array.getfield(np.int32 if least < 0 else np.uint32, 0 if np.little_endian else 4)
    floats = array.astype(np.float64)
    if max(-least, most) > MAX_EXACT and (float(most) > np.iinfo(array.dtype).max
                                          or (floats.astype(array.dtype) != array).any()):
        raise ValueError(f"`{name}` has integers from {least} to {most}, and float64 cannot hold them all exactly")
    return floats


def as_edges(bins: npt.ArrayLike) -> Array:
    """The same numbers as float64, with no gaps."""
    return np.array(narrowed(as_array(bins, "bins"), "bins"), np.float64)


def has_rows(array: Array, outer: int) -> bool:
    """Whether the first `outer` axes step evenly through rows that have no gaps, and do not overlap."""
    first: Any = (0,) * outer + (...,)
    row = array[first]
    return (row.flags.c_contiguous and array.strides[outer - 1] >= row.nbytes
            and all(array.strides[i - 1] == array.strides[i] * array.shape[i] for i in range(1, outer)))


def as_rows(*arrays: Array) -> list[Array]:
    """Arrays of one shape as rows with a pitch, all in whatever order needs no copy of the first, if any does."""
    if not all(array.flags.c_contiguous for array in arrays):
        arrays = tuple(array.squeeze() for array in arrays)
        strides = arrays[0].strides
        forwards = tuple(slice(None, None, -1 if stride < 0 else 1) for stride in strides)
        order = sorted(range(len(strides)), key=lambda axis: -abs(strides[axis]))
        arrays = tuple(array[forwards].transpose(order) for array in arrays)
    if not all(array.flags.c_contiguous for array in arrays):
        for outer in range(1, arrays[0].ndim + 1):
            if all(has_rows(array, outer) for array in arrays):
                return [array.reshape(math.prod(array.shape[:outer]), -1) for array in arrays]
    return [array.ravel()[np.newaxis] for array in arrays]


def pitch_of(rows: Array) -> int:
    """NumPy gives an axis of one element any stride."""
    return rows.strides[0] if len(rows) > 1 and rows.size else 0


def fields_of(rows: Array) -> Fields:
    return {"desc.type": SAMPLE_TYPES[rows.dtype], "desc.width": rows.shape[1] if len(rows) else 0,
            "desc.height": len(rows), "desc.pitch": pitch_of(rows), "arrays.samples": rows}
