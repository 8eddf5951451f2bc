// Even bins by thresholds: a multiplication gives the bin, and only a sample close to an edge looks at its threshold.

// Mends estimated bins, which can be one too high where the sample is `near` an edge. Other samples compare with
// the threshold of bin 0, which all of them reach and which stays in the cache.
uvec4 corrected(search_params search, four ordinals, uvec4 bins, bvec4 near)
{
    return bins - uvec4(precede(ordinals, thresholds_of(search, mix(uvec4(0), bins, near))));
}

// Where the estimate is exact, the bins of floats are a power of two of keys wide.
uvec4 exact_bins(ends_params ends, search_params search, four values)
{
    if (IS_FLOAT)
        return linear_keys(search, values) >> search.shift;
    return high_products(ordinals_of(values).high - (ends.first + search.base), search.slope);
}

uvec4 checked_bins(ends_params ends, search_params search, four values)
{
    uvec4 positions = high_products(monotone_keys_of(ends, search, values, true), search.slope) + ESTIMATE_UNDER;
    uvec4 bins = min(positions >> search.shift, ends.last_bin);
    uvec4 past_edge = positions & (1u << search.shift) - 1;
    [[dont_flatten]] if (least_of(past_edge) < search.reach)
        bins = corrected(search, measured(ends, ordinals_of(values)), bins, lessThan(past_edge, uvec4(search.reach)));
    return bins;
}

// Four samples share the tests for the usual case: all are inside the range, and none is near an edge.
uvec4 counters_by_estimate(ends_params ends, search_params search, four values)
{
    uvec4 bins;
    [[dont_flatten]] if (search.reach == 0)
        bins = min(exact_bins(ends, search, values), ends.last_bin);
    else
        bins = checked_bins(ends, search, values);
    [[dont_flatten]] if (!are_inside(ends, ordinals_of(values)))
        bins = with_outside(ends, search, values, bins);
    return bins;
}
