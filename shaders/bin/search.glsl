// Any bins of any type: a search index gets near the bin, and exact thresholds settle it.

#include "bin/monotone_key.glsl"

search_params search_in(bin_params bin)
{
    return search_params(bin.method[0], bin.method[1], bin.method[2], int(bin.method[3]), bin.method[4],
                         bin.method[5], bin.method[6], bin.method[7], bin.method[8], bin.method[9],
                         bin.method[10]);
}

uvec4 entries_at(uvec4 at)
{
    return FOUR_OF(entries, at);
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

bvec4 are_below(ends_params ends, search_params search, four ordinals)
{
    return precede(ordinals, four(uvec4(ends.first), uvec4(search.first_low)));
}

bvec4 are_above(ends_params ends, search_params search, four ordinals)
{
    return precede(four(uvec4(ends.last), uvec4(search.last_low)), ordinals);
}

// Of f64, a sample that has the high word of an end counts as outside here.
bool are_inside(ends_params ends, four ordinals)
{
    if (IS_DOUBLE)
        return all(bvec2(least_of(ordinals.high) > ends.first, most_of(ordinals.high) < ends.last));
    return all(bvec2(least_of(ordinals.high) >= ends.first, most_of(ordinals.high) <= ends.last));
}

// Replaces the bins of the samples that are outside the range.
uvec4 with_outside(ends_params ends, search_params search, four values, uvec4 bins)
{
    four ordinals = ordinals_of(values);
    bins = mix(bins, uvec4(ends.above), are_above(ends, search, ordinals));
    bins = mix(bins, uvec4(ends.below), are_below(ends, search, ordinals));
    return IS_FLOAT ? mix(bins, uvec4(results.bins + COUNTER_NAN), are_nan(values)) : bins;
}

// What the thresholds are compared with.
four measured(ends_params ends, four ordinals)
{
    return four(IS_FLOAT ? ordinals.high : ordinals.high - ends.first, ordinals.low);
}

uvec4 counters_by_search(ends_params ends, search_params search, four values)
{
    four ordinals = ordinals_of(values);
    bool inside = are_inside(ends, ordinals);
    uvec4 monotone = monotone_keys_of(ends, search, values, search.by != BY_ORDINAL);
    if (!inside)
        monotone = mix(monotone, uvec4(0), either(are_below(ends, search, ordinals), are_above(ends, search, ordinals)));
    uvec4 bins = search.index != 0 ? entries_at(search.index + (monotone >> search.shift)) : uvec4(0);
    bins = searched(ends, search, measured(ends, ordinals), bins);
    return inside ? bins : with_outside(ends, search, values, bins);
}
