// From a sample to its counter, which is a bin, below, above or NaN.

#include "math/values.glsl"
#include "table.glsl"

#include "bin/fixed_scale.glsl"
#include "bin/search.glsl"

// Whether the axis allows its method's shorter way: a shift for a fixed-point scale, an estimate for a search.
bool is_quick(bin_params bin)
{
    return BY_SEARCH != 0 ? search_in(bin).slope != 0 : fixed_scale_in(bin).shift != NO_SHIFT;
}

// `quick` may be false for any fixed-point scale. For a search it must be what is_quick says.
uvec4 counters_on(bin_params bin, four raw, bool quick)
{
    four values = four(widened(raw.high), raw.low);
    if (BY_SEARCH != 0)
        return counters_by_search(bin.ends, search_in(bin), values, quick);
    return counters_by_fixed_scale(bin.ends, fixed_scale_in(bin), ordinals_of(values).high, quick);
}

#ifndef PIXELS
uvec4 counters_of(uvec4 raw, bool quick)
{
    return counters_on(p.bin, four(raw, uvec4(0)), quick);
}

// Only floats are estimated here, and no byte gains by a shift.
bool can_be_quick()
{
    return (BY_SEARCH != 0 ? IS_FLOAT : SAMPLE_SIZE > 1) && is_quick(p.bin);
}

uint counter_of(uint raw)
{
    return counters_of(uvec4(raw), BY_SEARCH != 0 && can_be_quick()).x;
}
#endif
