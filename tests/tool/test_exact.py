"""Bins, sums and statistics against Python's exact fractions, which share nothing with the library."""

import bisect
import math
import random
from decimal import Decimal, getcontext
from fractions import Fraction

import numpy as np
import pytest

from tool import CPU, DEVICES, count, histogram

DTYPES = {"s8": "i1", "s16": "i2", "s32": "i4", "f16": "f2", "f32": "f4", "f64": "f8"}


def around(edges, dtype):
    """The samples on, just under and just over each edge."""
    if np.dtype(dtype).kind == "i":
        limits = np.iinfo(dtype)
        return np.array([min(max(math.ceil(edge) + step, limits.min), limits.max)
                         for edge in edges for step in (-1, 0, 1)], dtype)
    with np.errstate(over="ignore"):
        near = np.array([float(edge) for edge in edges]).astype(dtype)
        return np.concatenate([np.nextafter(near, near.dtype.type(way)) for way in (-np.inf, np.inf)] + [near])


def exact_counts(samples, edges, closed):
    """Below, the bins, and above."""
    counts = [0] * (len(edges) + 1)
    for x in samples.tolist():
        counts[bisect.bisect_right(edges, x) - (closed and x == edges[-1])] += 1
    return counts


def with_outside(got):
    return [got["below"], *got["counts"], got["above"]]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name, lo, hi", [
    ("s8", -100.5, 99), ("s16", -32768, 32767), ("s32", -1 / 3, 1e9), ("s32", -1.7e308, 1.7e308),
    ("f16", -1e-6, 1e-4), ("f16", 0, 1e5), ("f32", 0.1, 0.7), ("f32", -3e38, 3.4e38), ("f32", -1e-44, 1e-42),
    ("f32", 1e6, 1e6 + 3), ("f64", -1.7e308, 1.6e308), ("f64", -5e-324, 1e-320), ("f64", 1, 1 + 1e-13), ("f64", -1, 2),
])
def test_even_bins_match_exact_fractions(name, lo, hi, device):
    bins, closed = 300, lo < 0
    edges = [Fraction(lo) + k * (Fraction(hi) - Fraction(lo)) / bins for k in range(bins + 1)]
    samples = around(edges, DTYPES[name])
    got = histogram("--type", name, "--bins", bins, "--range", f"{lo!r}:{hi!r}", *["--closed"] * closed, *device, "-",
                    stdin=samples.tobytes())
    assert with_outside(got) == exact_counts(samples, edges, closed)
    if name[0] == "f":
        assert all(math.nextafter(shown, -math.inf) < edge <= shown
                   for shown, edge in zip(map(float, got["edges"]), edges))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("lo, hi, bins", [
    (1, 1000, 3), (2 ** -8, 256, 64), (0.001, 7, 500), (5e-324, 1.7e308, 333),
    # These have edges all but halfway between two doubles.
    (1, 3.9999999999999996, 2), (1, 1 + 15 * 2 ** -52, 90), (2 ** -1023, 2 ** -1023 + 5e-324, 2),
    (2 ** 900, 2 ** 904 * (1 - 2 ** -52), 4)])
def test_logarithmic_edges_are_the_nearest_doubles(lo, hi, bins, device):
    getcontext().prec = 80
    edges = [float(Decimal(lo) * (Decimal(hi) / Decimal(lo)) ** (Decimal(k) / bins)) for k in range(bins + 1)]
    samples = np.append(around(edges, "f8"), [0, -1])
    got = histogram("--type", "f64", "--log", "--bins", bins, "--range", f"{lo!r}:{hi!r}", *device, "-",
                    stdin=samples.tobytes())
    assert list(map(float, got["edges"])) == edges
    assert with_outside(got) == exact_counts(samples, edges, False)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("samples", [[1, 1e17, -1e17, 0], [1e17, 1, -1e17], [3e17] + [0.1] * 3000 + [-3e17]])
def test_the_mean_survives_samples_that_cancel(samples, device):
    np.save("in.npy", np.float64(samples))
    mean = sum(map(Fraction, samples)) / len(samples)
    assert histogram("in.npy", "--stats", *device)["stats"]["mean"] == pytest.approx(mean, rel=1e-12)


@pytest.mark.parametrize("device", DEVICES)
def test_the_variance_of_several_files_keeps_a_small_spread(device):
    np.save("a.npy", 1e15 + np.arange(3.0) ** 2)
    np.save("b.npy", 1e15 + np.array([2.0, 3, 5, 6, 7, 8, 9]))
    stats = histogram("a.npy", "b.npy", "--stats", *device)["stats"]
    assert (stats["mean"], stats["variance"]) == (1e15 + 4.5, pytest.approx(8.25, rel=1e-12))


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", ["s16", "f32", "f64"])
def test_custom_edges_are_compared_as_they_are_given(name, device):
    rng = random.Random(1)
    edges = sorted({rng.choice([-1, 1]) * 10 ** rng.uniform(-3, 4) for _ in range(200)})
    samples = around(edges, DTYPES[name])
    got = histogram("--type", name, "--edges", ",".join(map(repr, edges)), *device, "-", stdin=samples.tobytes())
    assert (got["edges"], with_outside(got)) == (edges, exact_counts(samples, edges, False))


@pytest.mark.parametrize("device, dtype, least, most", [([], "f4", -44, 37), (CPU, "f4", -44, 37),
                                                        (CPU, "f8", -320, 150), (CPU, "f8", -165, -160)])
def test_the_exact_sum_of_float_weights_is_rounded_once(device, dtype, least, most):
    rng = np.random.default_rng(2)
    samples = rng.integers(0, 4, 5000, np.uint8)
    weights = (rng.normal(size=5000) * 10.0 ** rng.uniform(least, most, 5000)).astype(dtype)
    weights[samples == 1] = rng.random(np.sum(samples == 1))
    weights[:6], samples[:6] = [3e38, 1e-45, -3e38, 0, -0.0, 1e-45], 4
    np.save("w.npy", weights)
    got = histogram("--type", "u8", "--range", "0:5", "--weights", "w.npy", *device, "-", stdin=samples.tobytes())
    own = [list(map(Fraction, weights[samples == k].tolist())) for k in range(5)]
    assert list(map(float, got["sumw"])) == [float(sum(each)) for each in own]
    assert list(map(float, got["sumw2"])) == [float(sum(w * w for w in each)) for each in own]
    assert got["counts"] == list(map(len, own))


@pytest.mark.parametrize("device", DEVICES)
def test_integer_weights_sum_past_64_bits(device):
    np.save("w.npy", np.full(3001, 2 ** 32 - 1))
    got = histogram("--type", "u8", "--range", "0:2", "--weights", "w.npy", "--cumulative", *device, "-",
                    stdin=bytes(3000) + b"\7")
    assert (got["sumw"], got["sumw2"]) == ([3000 * (2 ** 32 - 1), 0], [3000 * (2 ** 32 - 1) ** 2, 0])
    assert (got["above_sumw"], got["cumulative"]) == (2 ** 32 - 1, [3000 * (2 ** 32 - 1)] * 2)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("dtype, mean, spread", [
    ("f4", 1e6, 1), ("f4", 0, 1), ("f4", 1e38, 1e37), ("f4", 0, 1e-42), ("f8", 1e15, 1), ("f8", 0, 1e150),
    ("f2", 100, 3), ("i4", -2e9, 1e6), ("u4", 4e9, 1),
])
def test_statistics_match_exact_fractions(dtype, mean, spread, device):
    samples = np.random.default_rng(3).normal(mean, spread, 20000).astype(dtype)
    np.save("in.npy", samples)
    values = list(map(Fraction, samples.tolist()))
    exact_mean = sum(values) / len(values)
    variance = sum((x - exact_mean) ** 2 for x in values) / len(values)
    stats = count("in.npy", "--stats", *device)["histograms"][0]["stats"]
    assert [float(stats[key]) for key in ("count", "min", "max")] == [len(values), min(values), max(values)]
    assert (stats["mean"], stats["variance"]) == pytest.approx((exact_mean, variance), rel=1e-10, abs=0)
