// Copies what each function of vkhist_shader.h gives to the output, in GLSL or in HLSL. The exposure is at word 0 of
// the input, and the results at word 4. The push constant is the word at which that has some fields of vkhist_info.

#define VKHIST_EXPOSURE_WORD(index) INPUT(index)
#define VKHIST_RESULTS_WORD(index) INPUT(4 + (index))
#include "vkhist_shader.h"

void read_all(uint fields)
{
    uint stride = INPUT(fields);
    OUTPUT(0, BITS(vkhist_scale()));
    OUTPUT(1, BITS(vkhist_adapted()));
    OUTPUT(2, BITS(vkhist_metered()));
    OUTPUT(3, vkhist_frames());
    OUTPUT(4, BITS(vkhist_ev100()));
    OUTPUT(5, BITS(vkhist_gain(INPUT(fields + 1))));
    OUTPUT(6, vkhist_bin_count(stride, 1, 160));
    OUTPUT(7, vkhist_cumulative_count(INPUT(fields + 2), stride, 1, 168));
    OUTPUT(8, vkhist_quantile_bin(INPUT(fields + 3), 2, 1, 1));
    OUTPUT(9, BITS(vkhist_quantile_value(INPUT(fields + 3), 2, 1, 1)));
}
