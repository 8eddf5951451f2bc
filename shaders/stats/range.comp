#version 450
// Sets one axis's automatic range.
// Reads the extremes that reduce.comp left. Writes a vkhist_range, and the axis's bin_params and thresholds in the
// table.
// It does on the device what vkhist_auto_range and src/binning/table.c do on the host, but it makes no search
// index.
#extension GL_GOOGLE_include_directive : require
#define PARAMS task_params
#define TABLE_ACCESS
#include "kernel.glsl"
#include "results.glsl"
#include "math/values.glsl"
#include "table.glsl"
#include "bin/search.glsl"
#include "math/convert.glsl"
#include "stats/state.glsl"
#include "stats/edges.glsl"

const uvec2 LARGEST_F64 = uvec2(0xffffffffu, F64_INFINITY - 1);
const uvec2 F64_ONE = uvec2(0, 0x3ff00000u);
const uvec2 F64_TEN = uvec2(0, 0x40240000u);

// The outer samples as ordinals and as values, and the range as doubles.
uvec2 first, last;
float192 least, most, spread;
uvec2 lo, hi = uvec2(0);
bool is_spread;

// The code for a kind of axis that the plan lacks is pruned.
const bool HAS_EVEN = (OPTIONS & OPTION_EVEN) != 0;
const bool HAS_LOG = (OPTIONS & OPTION_LOG) != 0;
#define IS_LOG (HAS_LOG && (!HAS_EVEN || (mode & MODE_LOG) != 0))

uvec2 finite(uvec2 bits)
{
    return (bits.y & ~SIGN) == F64_INFINITY ? LARGEST_F64 | uvec2(0, bits.y & SIGN) : bits;
}

const float192 HALF = float192(false, -F192_BITS, uint[](0, 0, 0, 0, 0, SIGN));

// The range's upper end for the greatest sample; or for the least, its lower end with the sign turned. So both round up.
uvec2 outer_end(bool is_upper)
{
    float192 end = most;
    if (!is_upper)
        end = negated(least);
    if (!is_spread && IS_LOG)
        end.exponent += is_upper ? 1 : -int(top_exponent(end) > DOUBLE_BOTTOM);
    else if (!is_spread)
        end = sum_of(end, HALF);
    return finite(f64_from(end, true));
}

// An empty range gets ends just above 0. A logarithmic axis can then still have samples, and they count as below.
void find_range()
{
    uvec2 found[EXTREMES] = uvec2[](uvec2(0), uvec2(0), uvec2(0));
    [[dont_unroll]] for (uint axis = 0; axis < AXES; axis++) {
        [[unroll]] for (uint which = 0; which < EXTREMES; which++) {
            if (axis == p.axis || (mode & MODE_POOLED) != 0)
                found[which] = larger_of(found[which], read_u64(state_of(axis) + 2 * which));
        }
    }
    last = found[MAXIMUM];
    first = IS_LOG ? ordinal_in(found[LEAST_POSITIVE], LEAST_POSITIVE) : ordinal_in(found[MINIMUM], MINIMUM);
    bool is_empty = IS_LOG ? !has_positive(found[LEAST_POSITIVE]) : (found[MINIMUM] | last) == uvec2(0);
    if (is_empty)
        first = last = uvec2(0, ZERO_ORDINAL + 1);
    least = f192_from_ordinal(first);
    most = f192_from_ordinal(last);
    spread = sum_of(most, negated(least));
    is_spread = !is_zero(spread);

    // As a loop, this is compiled once.
    [[dont_unroll]] for (uint side = 0; side < 2; side++) {
        lo = hi;
        hi = outer_end(side == 1);
    }
    lo.y ^= lo == uvec2(0) ? 0 : SIGN;
    if (is_empty) {
        lo = IS_LOG ? F64_ONE : uvec2(0);
        hi = IS_LOG ? F64_TEN : F64_ONE;
    }
}

void write_threshold(uint at, uint bin, uvec2 edge)
{
    // The lowest sample that reaches 0 is -0.
    edge.y |= edge == uvec2(0) ? SIGN : 0;
    if (IS_DOUBLE) {
        four ordinal = ordinals_of(four(uvec4(edge.y), uvec4(edge.x)));
        entries[at + 2 * bin] = ordinal.low.x;
        entries[at + 2 * bin + 1] = ordinal.high.x;
    } else if (IS_FLOAT) {
        uint bits = f32_from(f192_from_f64(edge)) | edge.y & SIGN;
        entries[at + bin] = ordinals_of(four(uvec4(bits), uvec4(0))).high.x;
    } else {
        float192 past_first = sum_of(f192_from_f64(edge), negated(least));
        entries[at + bin] = past_first.negative ? 0 : rounded(past_first, 0, true).x;
    }
}

// A sample, from its ordinal.
four bits_of(uvec2 ordinal)
{
    uvec2 bits = !IS_FLOAT ? ordinal ^ uvec2(0, ZERO_ORDINAL) : float_bits_of(ordinal);
    return four(uvec4(bits.y), uvec4(IS_DOUBLE ? bits.x : 0));
}

// floor(numerator * 2^32 / denominator), which must be under 2^32.
uint fraction_of(uint numerator, uint denominator)
{
    uint fraction = 0;
    [[dont_unroll]] for (uint bit = 0; bit < 32; bit++) {
        bool fits = numerator >= denominator - numerator;
        numerator = 2 * numerator - (fits ? denominator : 0);
        fraction = 2 * fraction + uint(fits);
    }
    return fraction;
}

// Leaves the search over all the bins where there can be no estimate.
void add_estimate(ends_params ends, inout search_params search, uint bins)
{
    // A slope that is too high by 2^-32 cannot carry an integer of 16 bits over an edge, so this estimate is exact.
    if (!IS_FLOAT && SAMPLE_SIZE <= 2 && bins < ends.last - ends.first) {
        search.slope = fraction_of(bins, ends.last - ends.first) + 1;
        search.reach = 0;
        return;
    }
    int width = top_exponent(spread);
    int size = max(top_exponent(least), top_exponent(most));
    bool is_narrow = size > width + 1;
    int scale = IS_FLOAT ? 30 - (is_narrow ? width : size) : 31 - width;
    if (IS_FLOAT && !IS_DOUBLE && scale > MAX_FLOAT_SCALE)
        return;
    search.by = IS_FLOAT ? BY_VALUE : BY_ORDINAL;
    search.scale = scale;
    search.origin = is_narrow ? bits_of(first).high.x : 0;
    search.base = monotone_keys_of(ends, search, bits_of(first), true).x;
    uint length = monotone_keys_of(ends, search, bits_of(last), true).x;

    search.shift = findMSB(min(length - 1, MAX_POSITION) / bins);
    search.slope = fraction_of(bins << search.shift, length);
    search.reach = ESTIMATE_ERROR;
}

// Enough bits after the point for ESTIMATE_UNDER. Below MIDDLE_STOPS, rounding moves the middle by under a bin.
const uint MIDDLE_SHIFT = 3;
const int MIDDLE_STOPS = 24;

// A flat picture's one value is in the middle bin; or, since the range of floats is rounded, in the one before. This
// estimate gives every sample the highest key, and from that the middle.
void add_middle(inout search_params search, uint bins)
{
    search.base = 1;
    search.slope = bins / 2 + 1;
    search.reach = 0;
    if (IS_FLOAT) {
        search.scale = IS_DOUBLE ? 2 * DOUBLE_BOTTOM : -127;
        search.shift = MIDDLE_SHIFT;
        search.slope = (bins / 2 << MIDDLE_SHIFT) + 1;
        search.reach = ESTIMATE_ERROR;
    }
}

void write_axis(uint bins, uint thresholds)
{
    ends_params ends = head.axes[p.axis].ends;
    ends.first = first.y;
    ends.last = last.y;
    search_params s = search_params(first.x, last.x, 0, 0, 0, 0, 0, 0, 0, bins == 1 ? 0 : 1u << findMSB(bins - 1),
                                    thresholds);
    if (is_spread && !IS_LOG)
        add_estimate(ends, s, bins);
    else if (!IS_LOG && (!IS_FLOAT || top_exponent(least) < MIDDLE_STOPS))
        add_middle(s, bins);
    head.axes[p.axis] = bin_params(ends, uint[](s.first_low, s.last_low, s.by, s.scale, s.origin, s.base,
                                                     s.slope, s.shift, s.index, s.reach, s.thresholds));
    write_u64(p.output_start, lo);
    write_u64(p.output_start + 2, hi);
}

void main()
{
    uint bins = p.items;
    find_range();
    if (gl_GlobalInvocationID.x == 0)
        write_axis(bins, p.thresholds);
    [[dont_unroll]] for (uint bin = gl_GlobalInvocationID.x; bin < bins; bin += grid_size())
        write_threshold(p.thresholds, bin, IS_LOG ? log_edge(lo, hi, bin, bins) : even_edge(lo, hi, bin, bins));
}
