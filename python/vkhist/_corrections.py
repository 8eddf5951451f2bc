"""Corrections by a picture's histogram."""

import numpy as np
import numpy.typing as npt

from . import _core
from ._arrays import Array, Fields
from ._context import Context, handle_of
from ._pictures import Tiles, as_image, describe, range_fields, statistics

Window = tuple[float, float] | None

WINDOW_CODES = 65536


def _as_correctable(image: npt.ArrayLike, name: str = "image") -> Array:
    image = image if isinstance(image, bytes) else np.asanyarray(image)  # once: for such as Pillow's, it is a copy
    pixels, dtype = as_image(image, name), np.asarray(image).dtype
    if dtype.name not in ("uint8", "uint16", "int16", "float16", "float32"):
        raise TypeError(f"`{name}` has dtype {dtype}; a correction takes uint8, uint16, int16, float16 or float32")
    return pixels


def _correct(operation: int, settings: Fields, image: npt.ArrayLike, mask: npt.ArrayLike | None, range: Window,
             bits: int | None, bgr: bool, context: Context | None, per_channel: bool = False,
             tiles: Tiles | None = None) -> Array:
    pixels = _as_correctable(image)
    if range is not None and pixels.dtype.kind == "u":
        raise ValueError(f"`range` is for int16 and floats; of {pixels.dtype}, give the depth as `bits`")
    # The output is laid out as the input. So a picture with gaps is packed into the output, and corrected there.
    output = np.empty(pixels.shape, pixels.dtype) if pixels.flags.c_contiguous else pixels.copy()
    fields = describe(pixels if pixels.flags.c_contiguous else output, mask, bgr, bits, tiles)
    fields["desc.flags"] |= _core.PER_CHANNEL if per_channel else 0
    fields |= settings | range_fields(range) | {"desc.operation": operation, "output": output}
    _core.run(handle_of(context, pixels.size), fields)
    return output


def equalize(image: npt.ArrayLike, *, per_channel: bool = False, mask: npt.ArrayLike | None = None,
             range: Window = None, bits: int | None = None, bgr: bool = False, context: Context | None = None) -> Array:
    """Returns the picture with its histogram made even, as by OpenCV's equalizeHist.

    Like every correction, it takes uint8, uint16, int16, float16 or float32, and gives a new array of that shape and
    dtype. A colour keeps its hue, and alpha is copied.

    per_channel: correct red, green and blue each by itself, which takes out a colour cast.
    mask: the pixels that are counted. All are corrected.
    range: of int16 and floats, the window that becomes all of int16, or 0 to 1. By default, the finite samples'.
    bits: of unsigned samples that use fewer than their dtype has.
    bgr: blue is the first channel, as in OpenCV.
    """
    return _correct(_core.EQUALIZE, {}, image, mask, range, bits, bgr, context, per_channel)


def levels(image: npt.ArrayLike, shadows: float = 0.001, highlights: float = 0.001, *, per_channel: bool = False,
           mask: npt.ArrayLike | None = None, range: Window = None, bits: int | None = None, bgr: bool = False,
           context: Context | None = None) -> Array:
    """Returns the picture stretched from black to white. Those shares of its samples may be clipped, at each end.
    The other arguments are those of equalize."""
    settings = {"correction.shadows": shadows, "correction.highlights": highlights}
    return _correct(_core.LEVELS, settings, image, mask, range, bits, bgr, context, per_channel)


def clahe(image: npt.ArrayLike, clip: float = 2, tiles: Tiles = (8, 8), *, mask: npt.ArrayLike | None = None,
          range: Window = None, bits: int | None = None, bgr: bool = False, context: Context | None = None) -> Array:
    """Returns the picture with more local contrast, as by OpenCV's CLAHE of 8 bits.

    clip: the most in a bin, as a multiple of the mean; math.inf is no limit.
    tiles: how many there are (down, across).
    The other arguments are those of equalize.
    """
    if not clip > 0:
        raise ValueError(f"`clip` is {clip}; it must be above 0, and math.inf is no limit")
    return _correct(_core.CLAHE, {"correction.clip": clip}, image, mask, range, bits, bgr, context, tiles=tiles)


def threshold(image: npt.ArrayLike, *, mask: npt.ArrayLike | None = None, range: Window = None, bits: int | None = None,
              bgr: bool = False, context: Context | None = None) -> Array:
    """Returns a picture that is white where the luma is above Otsu's threshold, and else black.
    The arguments are those of equalize."""
    return _correct(_core.THRESHOLD, {}, image, mask, range, bits, bgr, context)


def _window_codes(reference: Array, context: Context | None) -> tuple[Array, Fields]:
    """Returns the reference as floats, and a bin around each code of the output."""
    lo, hi = -32768.0, 32767.0
    if reference.dtype.kind == "f":
        found = statistics(reference, channels=["min", "max"], context=context)
        lo, hi = float(found.min[0]), float(found.max[1])
        lo, hi = (lo, hi) if lo < hi and (lo < 0 or hi > 1) else (0, 1)
    half = (hi - lo) / (WINDOW_CODES - 1) / 2
    bins = {"desc.bins": WINDOW_CODES, "desc.lo": lo - half, "desc.hi": hi + half}
    return reference.astype(np.float32, copy=False), bins


def match(image: npt.ArrayLike, reference: npt.ArrayLike, *, per_channel: bool = False,
          mask: npt.ArrayLike | None = None, range: Window = None, bits: int | None = None, bgr: bool = False,
          context: Context | None = None) -> Array:
    """Returns the picture with the histogram of `reference`: one of any size, with the same dtype, `bits` and `bgr`.
    A reference of floats that leave 0 to 1 is scaled to that. The other arguments are those of equalize."""
    pixels, model = _as_correctable(image), _as_correctable(reference, "reference")
    if model.dtype != pixels.dtype:
        raise TypeError(f"`reference` has dtype {model.dtype}, and the image has {pixels.dtype}")
    model, bins = (model, {}) if model.dtype.kind == "u" else _window_codes(model, context)
    has_colours = per_channel and np.atleast_3d(pixels).shape[2] >= 3
    fields = describe(model, None, bgr, bits) | bins
    fields["desc.select"] = bytes([_core.RED, _core.GREEN, _core.BLUE] if has_colours else [_core.LUMA])
    fields["desc.flags"] |= _core.CLAMP
    handle = handle_of(context, model.size)
    target = np.empty(_core.channels_and_bins(handle, fields), np.int64)
    _core.run(handle, fields | {"arrays.counts": target})
    return _correct(_core.MATCH, {"correction.target": target}, pixels, mask, range, bits, bgr, context, per_channel)
