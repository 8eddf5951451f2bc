// From four samples to their counters, each of which is a bin, below, above or NaN.

#include "bin/fixed_scale.glsl"
#include "bin/search.glsl"
#include "bin/estimate.glsl"
#include "bin/logarithm.glsl"

// For a range too extreme to be estimated. One sample at a time is slow, but a quarter of the code to compile.
uvec4 counters_one_by_one(bin_params bin, four values)
{
    [[dont_unroll]] for (uint i = 0; i < 4; i++) {
        uint counter = counters_by_search(bin.ends, search_in(bin), four(values.high.xxxx, values.low.xxxx)).x;
        values = four(uvec4(values.high.yzw, counter), values.low.yzwx);
    }
    return values.high;
}

uvec4 counters_of(bin_params bin, four values)
{
    if (BINNING == BIN_BY_SCALE)
        return counters_by_fixed_scale(bin.ends, fixed_scale_in(bin), ordinals_of(values).high);
    else if (BINNING == BIN_BY_ESTIMATE && search_in(bin).slope != 0)
        return counters_by_estimate(bin.ends, search_in(bin), values);
    else if (BINNING == BIN_BY_LOGARITHM && search_in(bin).by == BY_LOGARITHM)
        return counters_by_logarithm(bin.ends, search_in(bin), values.high);
    else if (BINNING == BIN_BY_SEARCH)
        return counters_by_search(bin.ends, search_in(bin), values);
    else if ((READING & READ_ALIKE) != 0)
        return counters_one_by_one(bin, values);
    else
        return counters_by_search(bin.ends, search_in(bin), values);
}
