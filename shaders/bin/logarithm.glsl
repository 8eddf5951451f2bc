// Logarithmic bins of f32, where a float's log2 is near enough: only a sample close to an edge looks at the
// thresholds. The range is positive, so inside it the bits themselves are in order.

uvec4 counters_by_logarithm(ends_params ends, search_params search, uvec4 bits)
{
    int first = int(ends.first ^ SIGN);
    int last = int(ends.last ^ SIGN);
    uvec4 held = uvec4(clamp(ivec4(bits), first, last));
    uvec4 positions = uvec4(log2(uintBitsToFloat(held)) * uintBitsToFloat(search.base) + uintBitsToFloat(search.origin));
    uvec4 counters = positions >> search.shift;
    uvec4 past_edge = positions & (1u << search.shift) - 1;
    // A sample that is held at an end of the range is close to that edge too.
    [[dont_flatten]] if (least_of(past_edge) < search.reach) {
        counters = min(counters, ends.last_bin);
        bvec4 near = both(lessThan(past_edge, uvec4(search.reach)), equal(held, bits));
        [[dont_flatten]] if (any(near))
            counters = corrected(search, four(held ^ SIGN, uvec4(0)), counters, near);
        counters = mix(counters, uvec4(ends.above), greaterThan(ivec4(bits), ivec4(last)));
        counters = mix(counters, uvec4(ends.below), lessThan(ivec4(bits), ivec4(first)));
        counters = mix(counters, uvec4(results.bins + COUNTER_NAN), are_nan(four(bits, uvec4(0))));
    }
    return counters;
}
