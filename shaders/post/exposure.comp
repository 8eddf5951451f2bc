#version 450
// Meters a frame, and adapts the exposure, in one workgroup.
// Reads the counts or the sums of weights, or their tally; and the vkhist_exposure. Writes that exposure, the
// frame's gain, and the sums of weights of up to 16 bits.
// A scan finds the part of all the histograms together that lies between the percentiles, and its mean bin is the
// metered value. src/results/exposure.c does the same on the host.
#extension GL_GOOGLE_include_directive : require
#define PARAMS exposure_params
#include "kernel.glsl"
#include "results.glsl"
#include "math/f64_to_f32.glsl"
#include "math/uint64.glsl"
#define SUMMAND float
#define SCAN_SIZE MAX_METER_SIZE
#include "post/scan.glsl"

layout(binding = BINDING_OUTPUT, std430) restrict buffer Exposure {
    uint exposure[];
};

layout(binding = BINDING_SAMPLES, std430) buffer Tally {
    uint tally[];
};

// As constants, these spare the usual case its loops.
const uint HISTOGRAMS = BUCKETS;
const uint OWN_COUNTERS = SLOTS; // of an invocation

// No sum of a histogram's weights overflows with this.
const int MOST_WEIGHT_STOPS = 80;

// Shares of the weight that is kept, as fixed point: adding them atomically is quicker than a second scan.
const float ALL_KEPT = 1 << 30;
shared uvec2 kept_sums;

const bool HAS_SMALL_WEIGHTS = WEIGHT_SIZE - 1 < 2;

// A counter's count, and the three limbs that a sum of small weights can reach. Taking them from the tally leaves
// that clear for the next frame.
uvec4 take_counter(uint at, uint counter)
{
    uvec3 limbs = results.state + counter * WEIGHT_WORDS(KIND_UNSIGNED) + uvec3(0, 1, 2);
    if ((mode & MODE_TALLY) == 0)
        return uvec4(counts[results.counts + at],
                     HAS_SMALL_WEIGHTS ? uvec3(counts[limbs.x], counts[limbs.y], counts[limbs.z]) : uvec3(0));
    uvec4 taken = uvec4(tally[p.tally + at], 0, 0, 0);
    if (HAS_SMALL_WEIGHTS) {
        taken.yzw = uvec3(tally[limbs.x], tally[limbs.y], tally[limbs.z]);
        UP_TO_FOUR(i, 3, if (taken.yzwx[i] != 0) tally[limbs[i % 3]] = 0)
    }
    tally[p.tally + at] = 0;
    counts[results.counts + at] = taken.x;
    return taken;
}

// In a vkhist_sums, as words. The double is at 0.
const uint EXACT_SUM = 4;

// All but those two. Neighbouring invocations write neighbouring words, which is several times as fast.
void clear_other_sums()
{
    uint words = HISTOGRAMS * (results.bins + OUTSIDE_COUNTERS) * SUMS_WORDS;
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < words; i += gl_WorkGroupSize.x) {
        uint pair = i % SUMS_WORDS / 2 * 2;
        if (pair != 0 && pair != EXACT_SUM)
            counts[p.sums + i] = 0;
    }
}

// Writes a counter's sum into its vkhist_sums. The sum is under 2^48, so its double is exact.
float write_sums(uint at, uvec3 limbs)
{
    uvec2 sum = u64_sum(uvec2(limbs.x, int(limbs.x) >> 31), uvec2(limbs.y << LIMB_BITS, int(limbs.y) >> 32 - LIMB_BITS));
    sum.y += limbs.z << 2 * LIMB_BITS - 32;
    int top = sum.y != 0 ? 32 + findMSB(sum.y) : findMSB(sum.x);
    uvec2 bits = uvec2(u64_scaled(sum, 52 - top), u64_scaled(sum, 20 - top) + (uint(top) + 1022 << 20));
    write_u64(at, top >= 0 ? bits : uvec2(0));
    write_u64(at + EXACT_SUM, sum);
    return sum.y * 4294967296.0 + sum.x;
}

float height_in(uint histogram, uint bin, bool is_taken)
{
    uint at = histogram * results.stride + bin;
    uint counter = histogram * (results.bins + OUTSIDE_COUNTERS) + bin;
    uint sums = p.sums + counter * SUMS_WORDS;
    if (WEIGHT_SIZE == 0)
        return is_taken ? counts[results.counts + at] : take_counter(at, counter).x;
    if (HAS_SMALL_WEIGHTS && !is_taken)
        return write_sums(sums, take_counter(at, counter).yzw);
    return max(narrowed(sums, MOST_WEIGHT_STOPS), 0);
}

float height_of(uint bin, bool is_taken)
{
    float height = 0;
    [[dont_unroll]] for (uint i = 0; i < HISTOGRAMS && bin < results.bins + OUTSIDE_COUNTERS; i++)
        height += height_in(i, bin, is_taken);
    return bin < results.bins || bin == results.bins + COUNTER_ABOVE ? height : 0;
}

// The weight between the percentiles, and the sum of its bins, on one scale.
vec2 metered_part()
{
    uint first = gl_LocalInvocationIndex * OWN_COUNTERS;
    float own = 0;
    [[dont_unroll]] for (uint i = 0; i < OWN_COUNTERS; i++)
        own += height_of(first + i, false);
    if (gl_LocalInvocationIndex == 0)
        kept_sums = uvec2(0);
    float total;
    float so_far = scan(own, total);
    float low = p.metering.low * total;
    float high = p.metering.high * total;
    vec2 kept = vec2(0);
    [[dont_unroll]] for (uint i = 0; i < OWN_COUNTERS; i++) {
        float height = OWN_COUNTERS == 1 ? own : height_of(first + i, true);
        // What is above the range counts as the top bin.
        uint bin = min(first + i, results.bins - 1);
        kept += (clamp(so_far + height, low, high) - clamp(so_far, low, high)) * vec2(results.bins, bin);
        so_far += height;
    }
    if (high > low) {
        uvec2 shares = uvec2(kept * (ALL_KEPT / ((high - low) * results.bins)) + 0.5);
        atomicAdd(kept_sums.x, shares.x);
        atomicAdd(kept_sums.y, shares.y);
    }
    barrier();
    return vec2(kept_sums) * vec2(1, results.bins);
}

bool is_finite(uint bits)
{
    return bits << 1 < 0xff000000u;
}

// The share of the way that a step of so many stops covers: all of it down to the transition, and from there
// exponentially less.
float share_of_step(float way, float step, float transition)
{
    float straight = min(max(way - transition, 0), step);
    float left = (way - straight) * exp(-min((step - straight) / transition, 100));
    return way > 0 ? (way - left) / way : 0;
}

vec2 curve_point(uint index)
{
    uint word = p.metering.curve[index];
    return (vec2(word & 0xffff, word >> 16) - CURVE_ZERO) / CURVE_STEPS_A_STOP;
}

// One invocation runs this while the frame waits: on an H100 the divisions take 0.7 us.
float curve_at(float stops)
{
    [[dont_flatten]] if (p.metering.curve_points == 0)
        return 0;
    float compensation = curve_point(0).y;
    [[unroll]] for (uint i = 1; i < CURVE_POINTS; i++) {
        vec2 rise = curve_point(i) - curve_point(i - 1);
        if (i < p.metering.curve_points)
            compensation += rise.y * clamp((stops - curve_point(i - 1).x) / rise.x, 0, 1);
    }
    return compensation;
}

void main()
{
    float last_scale = uintBitsToFloat(pre_exposure_of(exposure[p.exposure]));
    uvec3 before = uvec3(exposure[p.exposure + 1], exposure[p.exposure + 2], exposure[p.exposure + 3]);
    if (HAS_SMALL_WEIGHTS)
        clear_other_sums();
    vec2 part = metered_part();
    if (gl_LocalInvocationIndex != 0)
        return;
    metering_params settings = p.metering;
    if (settings.reset != 0 || before.z == 0 || !is_finite(before.x) || !is_finite(before.y))
        before = uvec3(floatBitsToUint(vec2(MIDDLE_GREY_STOPS)), 0);
    float adapted = uintBitsToFloat(before.x);
    float metered = uintBitsToFloat(before.y);
    uint frames = before.z;
    if (part.x > 0) {
        metered = p.first_stop + part.y / part.x * p.bin_stops;
        float goal = clamp(metered, settings.darkest, settings.brightest);
        float share = goal < adapted ? settings.brighten : settings.darken;
        [[dont_flatten]] if (settings.transition != 0)
            share = share_of_step(abs(goal - adapted), share, settings.transition);
        adapted = frames == 0 || share == 1 ? goal : adapted + (goal - adapted) * share;
        frames = max(frames + 1, frames);
    }
    adapted = clamp(adapted, settings.darkest, settings.brightest);
    float stops = MIDDLE_GREY_STOPS + settings.compensation + curve_at(adapted) - adapted;
    float scale = exp2(clamp(stops, -MAX_SCALE_STOPS, MAX_SCALE_STOPS));
    float gain = scale / (settings.pre_exposure < 0 ? last_scale : settings.pre_exposure);
    counts[p.gain] = clamp(floatBitsToUint(gain), MIN_SCALE_BITS, MAX_SCALE_BITS);
    exposure[p.exposure] = floatBitsToUint(scale);
    exposure[p.exposure + 1] = floatBitsToUint(adapted);
    exposure[p.exposure + 2] = floatBitsToUint(metered);
    exposure[p.exposure + 3] = frames;
}
