"""Buffers of every kind, and strides: the counts are right, and nothing is copied where the library has a layout."""

import array
import ctypes
import mmap
import tracemalloc
from itertools import product

import numpy as np
import pytest
import vkhist
from numpy.lib.stride_tricks import sliding_window_view


def peak_memory(call):
    """NumPy reports its arrays to tracemalloc."""
    call()
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def any_view(random, base):
    steps = random.choice([1, 1, 1, -1, 2, -3], base.ndim)
    crops = tuple(slice(random.integers(2), None if random.random() < 0.7 else 2) for _ in steps)
    return base[crops][tuple(slice(None, None, step) for step in steps)].transpose(random.permutation(base.ndim))


@pytest.mark.parametrize("buffer", [
    b"\0\2\2", bytearray(b"\0\2\2"), memoryview(b"\0\1\2\1\2")[::2], array.array("h", [0, 2, 2]),
    array.array("q", [0, 2, 2]), (ctypes.c_uint32 * 3)(0, 2, 2),
    np.frombuffer(b"." + np.array([0, 2, 2]).tobytes(), int, offset=1), np.broadcast_to(np.array([0, 2, 2]), 3)],
    ids=lambda buffer: type(buffer).__name__)
def test_any_buffer_goes_in(buffer):
    assert vkhist.bincount(buffer).tolist() == vkhist.histogram(buffer, 3)[0].tolist() == [1, 0, 2]


def test_a_buffer_is_let_go_after_a_call_and_after_an_error():
    with mmap.mmap(-1, 100) as mapped:
        assert vkhist.bincount(mapped).tolist() == [100]
    growing = bytearray(12)
    with pytest.raises(ValueError, match="bits"):
        vkhist.statistics(np.frombuffer(growing, "u1").reshape(3, 4), bits=9)
    growing.append(1)


def test_views_count_as_their_copies_do(seeds, vulkan):
    for seed in seeds(600):
        random = np.random.default_rng(seed)
        shape = random.choice([1, 3, 4, 9], random.integers(1, 5))
        base = random.integers(0, 50, shape).astype(random.choice(["u1", "i2", "f4", "i8"]))
        a = any_view(np.random.default_rng(seed), base)
        weights = [None, any_view(np.random.default_rng(seed), base + 1.0), a.astype("f4").copy() + 1][seed % 3]
        found = vkhist.histogram(a, 50, (0, 50), weights=weights, context=vulkan if seed % 60 == 0 else None)[0]
        assert found.tolist() == np.histogram(a, 50, (0, 50), weights=weights)[0].tolist(), f"seed {seed}"


@pytest.mark.parametrize("view", [sliding_window_view(np.arange(9.0), 4), np.broadcast_to(np.arange(9.0), (5, 9))])
def test_an_element_counts_as_often_as_a_view_shows_it(view):
    assert vkhist.histogram(view, 9)[0].tolist() == np.histogram(view, 9)[0].tolist()


CUBE = np.random.default_rng(1).integers(0, 200, (1200, 1000, 3))
EVENLY_SPACED = [lambda a: a, lambda a: a.T, lambda a: a[::-1, ::-1], lambda a: a[..., 1], lambda a: a[..., ::-1],
                 memoryview]
IN_ROWS = EVENLY_SPACED + [lambda a: a[5:-5, 7:], lambda a: a[::2, None], lambda a: a[..., :2]]


# The low halves of int64 have a stride of their own.
@pytest.mark.parametrize("view, dtype", [*product(IN_ROWS, ["u1", "f4"]), *product(EVENLY_SPACED, ["i8"])])
def test_a_histogram_copies_nothing_where_the_samples_lie_in_rows(view, dtype):
    a = view(CUBE.astype(dtype))
    assert peak_memory(lambda: vkhist.histogram(a)) < 200_000
    assert vkhist.histogram(a, 200, (0, 200))[0].tolist() == np.bincount(np.ravel(a).astype(int)).tolist()


@pytest.mark.parametrize("view", [
    lambda a: a, lambda a: a[5:-5, 7:], lambda a: a[::-1], lambda a: a[::2],
    lambda a: np.moveaxis(np.moveaxis(a, 2, 0).copy(), 0, 2)])
def test_nor_do_a_pictures_where_it_is_cropped_flipped_or_planar(view):
    image = view(CUBE.astype("u1"))
    mask = view(CUBE > 50)[..., :1].copy()[::-1, :, 0] if image.strides[0] < 0 else image[..., 0] > 50
    assert peak_memory(lambda: vkhist.channel_histograms(image, mask=mask)) < 200_000


def test_a_pictures_views_count_as_their_copies_do(seeds):
    for seed in seeds(400):
        random = np.random.default_rng(seed)
        base = random.integers(0, 50, random.choice([3, 4], 3)).astype(random.choice(["u1", "u2", "f4", "f8", "i8"]))
        image = any_view(random, base)
        mask = any_view(random, random.integers(0, 2, (12, 12), random.choice(["?", "u1", "i4"])))
        mask = np.resize(mask, image.shape[:2]) if min(mask.shape) < 4 else mask[:len(image), :image.shape[1]]
        found, expected = (vkhist.channel_histograms(pixels, 50, (0, 50), mask=kept, tiles=(min(2, len(image)), 1))[0]
                           for pixels, kept in ((image, mask), (image.copy(), mask.copy())))
        assert found.tolist() == expected.tolist() and found.sum() == image[mask != 0].size, f"seed {seed}"
