"""histogram, histogram2d and bincount beside NumPy's, on seeded problems."""

import inspect
import math
import warnings

import numpy as np
import pytest
import vkhist

INTEGERS = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", ">i2", ">i8"]
DTYPES = INTEGERS + ["f2", "f4", "f8", ">f4"]
THREADED = (1 << 20) + 37


def samples(random, size, dtypes=DTYPES):
    dtype = np.dtype(random.choice(dtypes))
    if dtype.kind == "f":
        values = random.standard_normal(size) * 10.0 ** random.integers(-2, 3) + random.choice([0, 1, 100])
        return (values.round(1) if random.random() < 0.5 else values).astype(dtype)
    reach = int(random.choice([3, 100, 30000, 2**31, 2**40]))
    return random.integers(max(np.iinfo(dtype).min, -reach), min(np.iinfo(dtype).max, reach), size).astype(dtype)


def bins_and_range(random, a):
    count = int(random.choice([1, 2, 10, 37, 256]))
    ends = np.sort(random.choice(a, 2)).tolist() if a.size else [-1, 2.5]
    edges = np.sort(random.choice(a, count + 1)) if a.size else [0, 1, 1, 2]
    return [(count, None), (count, ends), (edges, None)][random.integers(3)]


def weights_for(random, a):
    """Small whole numbers, which NumPy sums exactly too."""
    dtype = random.choice([None, None, "u2", "i4", "i8", "f4", "f8"])
    return None if dtype is None else random.integers(0 if dtype == "u2" else -3, 5, a.shape).astype(dtype)


def numpys(function, *arguments, **keywords):
    """None if NumPy itself cannot: its edges of narrow floats may coincide or overflow."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            return function(*arguments, **keywords)
        except (ValueError, IndexError, RuntimeWarning):
            return None


def assert_same(found, expected, seed=None):
    for ours, theirs in zip(found, expected, strict=True):
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), f"seed {seed}"
        np.testing.assert_array_equal(ours, theirs, f"seed {seed}")


def check_histogram(seed, sizes, context=None, dtypes=DTYPES):
    """Returns whether NumPy could be asked. Given edges, it searches them, which is exact."""
    random = np.random.default_rng(seed)
    a = samples(random, random.choice(sizes), dtypes)
    bins, ends = bins_and_range(random, a)
    weights = weights_for(random, a) if a.size < 10000 else None
    theirs = numpys(np.histogram, a, bins, ends, weights=weights)
    if theirs is not None:
        counts = np.histogram(a.astype(float), theirs[1].astype(float), weights=weights)[0].astype(theirs[0].dtype)
        assert_same(vkhist.histogram(a, bins, ends, weights=weights, context=context), (counts, theirs[1]), seed)
    return theirs is not None


def test_histogram_has_numpys_edges_and_counts_against_them(seeds):
    assert sum(check_histogram(seed, [0, 1, 2, 50, 5000]) for seed in seeds(1500)) > 1200


def test_so_it_does_where_threads_find_the_range(seeds):
    assert sum(check_histogram(seed, [THREADED]) for seed in seeds(40)) > 25


def test_so_it_does_on_a_device(seeds, vulkan):
    assert sum(check_histogram(seed, [20000, THREADED], vulkan, ["f4", "i8"]) for seed in seeds(8)) > 5


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_a_sample_on_an_edge_is_in_the_bin_that_starts_there(dtype):
    edges = np.histogram_bin_edges(np.empty(0, dtype), 1000, (-0.7, 1.3))
    a = np.concatenate([edges[:-1], np.nextafter(edges[1:], edges[0])])
    assert vkhist.histogram(a, 1000, (-0.7, 1.3))[0].tolist() == [2] * 1000


def test_histogram2d_is_numpys(seeds):
    compared = 0
    for seed in seeds(400):
        random = np.random.default_rng(seed)
        size = random.choice([0, 1, 50, 3000])
        x, y = samples(random, size), samples(random, size)
        (x_bins, x_range), (y_bins, y_range) = bins_and_range(random, x), bins_and_range(random, y)
        bins = [x_bins, y_bins] if seed % 4 or np.size(x_bins) == 2 else x_bins
        arguments = x, y, bins, None if x_range is y_range is None else [x_range, y_range], None, weights_for(random, x)
        if (theirs := numpys(np.histogram2d, *arguments)) is not None:
            assert_same(vkhist.histogram2d(*arguments), theirs, seed)
            compared += 1
    assert compared > 300


def test_bincount_is_numpys(seeds):
    for seed in seeds(200):
        random = np.random.default_rng(seed)
        dtype = random.choice(["?", "u1", "u2", "u4", "i1", "i4", "i8", ">i8"])
        size = THREADED if seed % 20 == 0 else random.choice([1, 50, 5000])
        x = random.integers(0, 100 if dtype in ("i1", "u1") else random.choice([2, 100, 60000]), size).astype(dtype)
        arguments = x, weights_for(random, x), int(random.choice([0, 7, 70000]))
        assert_same([vkhist.bincount(*arguments)], [np.bincount(*arguments)], seed)


A = np.random.default_rng(5).standard_normal(999)


@pytest.mark.parametrize("name, arguments, keywords", [
    ("histogram", [[1, 2, 1]], {}),
    ("histogram", [7], {}),
    ("histogram", [[]], {}),
    ("histogram", [A, "fd"], {}),
    ("histogram", [A], {"bins": "auto", "range": (-1, 1)}),
    ("histogram", [A, np.uint8(9)], {"density": True}),
    ("histogram", [A, [-np.inf, 0, np.inf]], {}),
    ("histogram", [[0, 1, 1, math.nextafter(1, 2)], [0, 0, 1, 1]], {}),
    ("histogram", [A, [1]], {}),
    ("histogram", [A, range(-2, 3)], {"density": True}),
    ("histogram", [[np.nan, np.inf, 0.5, -0.0]], {"range": (0, 1)}),
    ("histogram", [A.reshape(3, 9, 37)], {"weights": np.ones((3, 9, 37), "f2")}),
    ("histogram", [A], {"weights": A > 1}),
    ("histogram", [np.full(THREADED, 3, "u1")], {}),
    ("histogram", [np.arange(THREADED) - 5], {}),
    ("histogram", [np.array([2**60, 2**61, 2**61]), 2], {}),
    ("histogram2d", [A, A[::-1]], {"density": True}),
    ("histogram2d", [A, A * A, (3, 5)], {}),
    ("histogram2d", [A, A * A, np.array([3, 5])], {}),
    ("histogram2d", [[1, 2], [3, 4], [0, 2, 5]], {}),
    ("bincount", [np.array([], int)], {"minlength": 3}),
    ("bincount", [[0, 1, 1, 3]], {"weights": [0.5, 1, 2, -1]}),
])
def test_each_form_of_the_arguments(name, arguments, keywords):
    ours, theirs = (getattr(module, name)(*arguments, **keywords) for module in (vkhist, np))
    assert_same(*([result] if name == "bincount" else result for result in (ours, theirs)))


@pytest.mark.parametrize("name", ["histogram", "histogram2d"])
def test_the_arguments_have_numpys_names_order_and_defaults(name):
    ours, theirs = ([(p.name, p.default) for p in inspect.signature(getattr(module, name)).parameters.values()]
                    for module in (vkhist, np))
    assert ours == theirs + [("context", None)]


def test_float_weights_are_summed_exactly():
    weights = [1e16, 1, -1e16, 0.1, 0.2, 0.3]
    assert vkhist.histogram([0] * 6, 1, weights=weights)[0].tolist() == [math.fsum(weights)]


@pytest.mark.parametrize("error, words, call", [
    (TypeError, "`a` has dtype complex", lambda: vkhist.histogram([1j])),
    (TypeError, "`a` has dtype datetime", lambda: vkhist.histogram(np.zeros(1, "M8[s]"))),
    (ValueError, "`a` has integers", lambda: vkhist.histogram([0, 2**53 + 1])),
    (ValueError, "`a` has integers", lambda: vkhist.histogram(np.array([0, 2**64 - 1], "u8"))),
    (ValueError, "`bins` has integers", lambda: vkhist.histogram([0], [0, 2**53 + 1])),
    (ValueError, "`bins` asks for", lambda: vkhist.histogram([0], 10**12)),
    (ValueError, "`bins` has NaN", lambda: vkhist.histogram([0], [0, np.nan, 1])),
    (ValueError, "`bins` must increase", lambda: vkhist.histogram([0], [1, 0])),
    (ValueError, "`bins` must be positive", lambda: vkhist.histogram([0], 0)),
    (TypeError, "`bins` must be", lambda: vkhist.histogram([0], 2.5)),
    (ValueError, "range", lambda: vkhist.histogram([0], range=(1, 0))),
    (ValueError, "range .* not finite", lambda: vkhist.histogram([0, np.nan])),
    (ValueError, "range .* not finite", lambda: vkhist.histogram(np.r_[np.nan, np.zeros(THREADED)].astype("f4"))),
    (ValueError, "range .* not finite", lambda: vkhist.histogram(np.r_[np.inf, np.zeros(THREADED)])),
    (ValueError, "`weights` has shape", lambda: vkhist.histogram([0, 1], weights=[1])),
    (TypeError, "`weights` has dtype", lambda: vkhist.histogram([0], weights=[1j])),
    (OverflowError, "`weights`", lambda: vkhist.histogram([0, 0], weights=np.array([200, 200], "u1"))),
    (OverflowError, "`weights`", lambda: vkhist.histogram([0, 0], weights=[2**53, 1])),
    (ValueError, "`x` and `y`", lambda: vkhist.histogram2d([0], [0, 1])),
    (ValueError, "`y` has integers", lambda: vkhist.histogram2d([0, 0], [0, 2**53 + 1])),
    (ValueError, "`bins` asks for", lambda: vkhist.histogram2d([0], [0], 5000)),
    (ValueError, "`bins` has one", lambda: vkhist.histogram2d([0], [0], [5])),
    (ValueError, "`range` has", lambda: vkhist.histogram2d([0], [0], range=[(0, 1)])),
    (TypeError, "`x` has dtype float", lambda: vkhist.bincount([0.5])),
    (ValueError, "`x` has -1", lambda: vkhist.bincount([3, -1])),
    (ValueError, "`x` has -1", lambda: vkhist.bincount(np.arange(THREADED) - 1)),
    (ValueError, "`x` has shape", lambda: vkhist.bincount([[1]])),
    (ValueError, "`x` asks for", lambda: vkhist.bincount(np.r_[2**32, np.zeros(THREADED, int)])),
    (ValueError, "`minlength`", lambda: vkhist.bincount([1], minlength=-1)),
])
def test_what_cannot_be_done_names_the_argument(error, words, call):
    with pytest.raises(error, match=words):
        call()
