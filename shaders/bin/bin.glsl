// From four samples to their counters, each of which is a bin, below, above or NaN.

#include "bin/fixed_scale.glsl"
#include "bin/search.glsl"
#include "bin/logarithm.glsl"

uvec4 counters_of(bin_params bin, four values)
{
    if (BINNING == BIN_BY_SCALE)
        return counters_by_fixed_scale(bin.ends, fixed_scale_in(bin), ordinals_of(values).high);
    else if (BINNING == BIN_BY_LOGARITHM && search_in(bin).by == BY_LOGARITHM)
        return counters_by_logarithm(bin.ends, search_in(bin), values.high);
    else
        return counters_by_search(bin.ends, search_in(bin), values);
}
