"""vkhist and its peers, each as a function that does one work and returns the result."""

import ctypes
import ctypes.util
import importlib
import importlib.util
from collections.abc import Callable
from dataclasses import dataclass

from works import CLAHE, EQUALIZE, Array, Work, numpy

cv2 = importlib.import_module("cv2") if importlib.util.find_spec("cv2") else None

# As in vkhist.h.
PICK_BEST, PICK_VULKAN, PICK_CPU, PICK_REFERENCE = 0, 1, 4, 5
TYPES = {"uint8": 0, "uint16": 1, "float32": 7}
STRATEGY_CPU = 6


@dataclass(frozen=True)
class Case:
    work: Work
    samples: Array
    mask: Array


Run = Callable[[], Array]


class Call(ctypes.Structure):
    _fields_ = [*((name, ctypes.c_uint32) for name in ("type", "channels", "bins", "counts_luma", "operation")),
                ("lo", ctypes.c_double), ("hi", ctypes.c_double), ("width", ctypes.c_uint64),
                ("height", ctypes.c_uint64), *((name, ctypes.c_void_p) for name in ("samples", "mask", "output")),
                ("output_size", ctypes.c_size_t)]


class Context:
    def __init__(self, calls: ctypes.CDLL, pick: int, threads: int = 0) -> None:
        calls.host_open.restype = ctypes.c_void_p
        self.calls = calls
        self.handle = ctypes.c_void_p(calls.host_open(pick, threads))
        self.places: list[int] = []

    def close(self) -> None:
        self.calls.vkhist_destroy(self.handle)

    def settle(self) -> None:
        """Waits for any pipeline that is being compiled."""
        self.calls.vkhist_trim(self.handle)

    def prepare(self, case: Case) -> Run:
        work = case.work
        output = (numpy.full_like(case.samples, 1) if work.operation else
                  numpy.ones((1 if work.counts_luma else work.channels, work.bins), numpy.uint64))
        bins, (lo, hi) = (0, (0, 0)) if work.operation else (work.bins, work.range)
        call = ctypes.byref(Call(TYPES[case.samples.dtype.name], work.channels, bins, work.counts_luma, work.operation,
                                 lo, hi, len(case.samples[0]), len(case.samples), case.samples.ctypes.data,
                                 case.mask.ctypes.data if work.is_masked else None, output.ctypes.data, output.nbytes))

        def run() -> Array:
            self.places.append(self.calls.host_call(self.handle, call))
            return output
        return run


def luma_first(case: Case, count: Callable[[Array], Run]) -> Run:
    """Both peers get their luma from OpenCV."""
    if not case.work.counts_luma:
        return count(case.samples)
    assert cv2
    convert, code = cv2.cvtColor, cv2.COLOR_RGBA2GRAY
    grey = convert(case.samples, code)
    counted = count(grey)

    def run() -> Array:
        convert(case.samples, code, grey)
        return counted()
    return run


def opencv(case: Case) -> Run | None:
    if not cv2:
        return None
    work, calc_hist = case.work, cv2.calcHist
    if work.operation in (EQUALIZE, CLAHE):
        correct = cv2.equalizeHist if work.operation == EQUALIZE else cv2.createCLAHE(2, (8, 8)).apply
        output = numpy.empty_like(case.samples)
        return lambda: correct(case.samples, output)
    mask = case.mask if work.is_masked else None
    return luma_first(case, lambda samples: lambda: [calc_hist([samples], [channel], mask, [work.bins], work.range)
                                                     for channel in range(1 if samples.ndim == 2 else 3)])


def find_ihist() -> ctypes.CDLL | None:
    path = ctypes.util.find_library("ihist")
    return ctypes.CDLL(path) if path else None


def ihist(library: ctypes.CDLL | None, case: Case, is_parallel: bool) -> Run | None:
    work = case.work
    if not library or work.operation or work.bits == 32 or (work.counts_luma and not cv2):
        return None
    function = library.ihist_hist8_2d if work.bits == 8 else library.ihist_hist16_2d

    def count(samples: Array) -> Run:
        height, width, channels = (*samples.shape, 1)[:3]
        counts = numpy.zeros((min(channels, 3), work.bins), numpy.uint32)
        arguments = (ctypes.c_size_t(work.bits), samples.ctypes.data_as(ctypes.c_void_p),
                     case.mask.ctypes.data_as(ctypes.c_void_p) if work.is_masked else None,
                     *map(ctypes.c_size_t, (height, width, width, width, channels, len(counts))),
                     (ctypes.c_size_t * 3)(0, 1, 2), counts.ctypes.data_as(ctypes.c_void_p), ctypes.c_bool(is_parallel))

        def run() -> Array:
            counts.fill(0)
            function(*arguments)
            return counts
        return run
    return luma_first(case, count)
