// Any bins of any type: an estimate or a search index gets near the bin, and exact thresholds settle it.

#include "bin/monotone_key.glsl"

search_params search_in(bin_params bin)
{
    return search_params(bin.method[0], bin.method[1], bin.method[2], int(bin.method[3]), bin.method[4],
                         bin.method[5], bin.method[6], bin.method[7], bin.method[8], bin.method[9],
                         bin.method[10]);
}

uvec4 entries_at(uvec4 at)
{
    return uvec4(entries[at.x], entries[at.y], entries[at.z], entries[at.w]);
}

four thresholds_of(search_params search, uvec4 bins)
{
    if (IS_DOUBLE)
        return four(entries_at(search.thresholds + 2 * bins + 1), entries_at(search.thresholds + 2 * bins));
    return four(entries_at(search.thresholds + bins), uvec4(0));
}

// A binary search upwards from `bins`, which are at or before the samples' own. A sample outside gets any bin.
uvec4 searched(ends_params ends, search_params search, four ordinals, uvec4 bins)
{
    [[dont_unroll]] for (uint step = search.reach; step != 0; step /= 2) {
        uvec4 next = min(bins + step, ends.last_bin);
        bins = mix(next, bins, precede(ordinals, thresholds_of(search, next)));
    }
    return bins;
}

// Mends estimated bins, which can be one too high where the sample is `near` an edge. Other samples compare with
// the threshold of bin 0, which all of them reach and which stays in the cache.
uvec4 corrected(ends_params ends, search_params search, four ordinals, uvec4 bins, bvec4 near)
{
    return bins - uvec4(precede(ordinals, thresholds_of(search, mix(uvec4(0), bins, near))));
}

// An axis with no estimate fails the test for the usual case: all are inside the range, and none is near an edge.
uvec4 counters_by_search(ends_params ends, search_params search, four values)
{
    four ordinals = ordinals_of(values);
    four measured = four(IS_FLOAT ? ordinals.high : ordinals.high - ends.first, ordinals.low);
    bvec4 below = precede(ordinals, four(uvec4(ends.first), uvec4(search.first_low)));
    bvec4 above = precede(four(uvec4(ends.last), uvec4(search.last_low)), ordinals);
    bool inside = IS_DOUBLE ? !any(either(below, above))
                            : all(bvec2(least_of(ordinals.high) >= ends.first, most_of(ordinals.high) <= ends.last));

    uvec4 counters = uvec4(0);
    if (BINNING == BIN_BY_ESTIMATE) {
        uvec4 positions = high_products(monotone_keys_of(ends, search, values, true), search.slope) +
                          min(search.reach, ESTIMATE_UNDER);
        counters = min(positions >> search.shift, ends.last_bin);
        uvec4 past_edge = positions & (1u << search.shift) - 1;
        if (all(bvec2(inside, least_of(past_edge) >= (search.slope != 0 ? search.reach : ~0u))))
            return counters;
        if (search.slope != 0 && search.reach != 0)
            counters = corrected(ends, search, measured, counters, lessThan(past_edge, uvec4(search.reach)));
    }
    if (BINNING != BIN_BY_ESTIMATE || search.slope == 0) {
        uvec4 monotone = monotone_keys_of(ends, search, values, search.by != BY_ORDINAL);
        if (!inside)
            monotone = mix(monotone, uvec4(0), either(below, above));
        counters = search.index != 0 ? entries_at(search.index + (monotone >> search.shift)) : uvec4(0);
        counters = searched(ends, search, measured, counters);
    }
    if (!inside) {
        counters = mix(mix(counters, uvec4(ends.above), above), uvec4(ends.below), below);
        if (IS_FLOAT)
            counters = mix(counters, uvec4(results.bins + COUNTER_NAN), are_nan(values));
    }
    return counters;
}
