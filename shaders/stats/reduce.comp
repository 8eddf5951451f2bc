#version 450
// Finds the extremes and the moments of the finite samples.
// Reads one piece of the input. Writes the state of state.glsl, by atomics.
// Neighbouring workgroups take the axes of the same pixels. Each invocation reduces in registers, and each workgroup in
// shared memory. With no 64-bit atomics, f64 takes two passes: one for the extremes' high words, and one for the low.
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#include "kernel.glsl"
#include "results.glsl"
#include "load/input.glsl"
#include "stats/state.glsl"
#include "stats/moments.glsl"

uvec3 extremes = uvec3(0);
uvec3 high_words; // from the first pass

void note_extremes(four values, bvec4 present)
{
    [[unroll]] for (uint which = 0; which < EXTREMES; which++) {
        four rivals = as_extremes(ordinals_of(values), which);
        if (IS_DOUBLE && (mode & MODE_LOW_WORDS) != 0)
            rivals.high = mix(uvec4(0), rivals.low, equal(rivals.high, uvec4(high_words[which])));
        extremes[which] = max(extremes[which], most_of(mix(uvec4(0), rivals.high, present)));
    }
}

// Floats' extremes without their ordinals. They are among the samples whose bits are the greatest as unsigned, the
// greatest as signed, the least, and the least after 1 is taken away.
uvec4 outer_bits = uvec4(0, SIGN, ~0u, ~0u);

void note_outer_bits(uvec4 bits)
{
    ivec4 as_signed = ivec4(bits);
    outer_bits.x = max(outer_bits.x, most_of(bits));
    outer_bits.y = max(int(outer_bits.y), max(max(as_signed.x, as_signed.y), max(as_signed.z, as_signed.w)));
    outer_bits.z = min(outer_bits.z, least_of(bits));
    outer_bits.w = min(outer_bits.w, least_of(bits - 1));
}

// What is absent counts as a zero in the sums.
void add_moments(four values, bvec4 present)
{
    uvec4 kept = -uvec4(present);
    taken -= kept.x + kept.y + kept.z + kept.w;
    if (IS_DOUBLE)
        add_doubles(four(values.high & kept, values.low & kept));
    else if (IS_FLOAT)
        add_units(in_units(values.high & kept));
    else
        add_wholes((values.high ^ ZERO_ORDINAL) - ZERO_ORDINAL & kept);
}

void take_pixels(four_pixels at)
{
    four values = samples_at(at, own_axis);
    bvec4 present = at.present;
    if (IS_FLOAT && !IS_DOUBLE && all(present) && most_of(values.high & ~SIGN) < (HAS_MOMENTS ? quick_limit : INFINITY)) {
        note_outer_bits(values.high);
        if (HAS_MOMENTS) {
            taken += 4;
            add_units(quickly_in_units(values.high));
        }
        return;
    }
    if (IS_FLOAT)
        present = both(present, lessThan(values.high & ~SIGN, uvec4(INFINITY)));
    note_extremes(values, present);
    if (HAS_MOMENTS && (mode & MODE_MOMENTS) != 0)
        add_moments(values, present);
}

void main()
{
    begin_input();
    uint state = state_of(((mode & MODE_POOLED) != 0 ? 0 : cell) * AXES + own_axis);
    if (IS_DOUBLE && (mode & MODE_LOW_WORDS) != 0)
        high_words = uvec3(counts[state + 1], counts[state + 3], counts[state + 5]);
    clear_lds();
    barrier();

    read_input();
    if (outer_bits.z != ~0u)
        note_extremes(four(outer_bits + uvec4(0, 0, 0, 1), uvec4(0)), bvec4(true));
    bool reports = true;
    if (HAS_SUBGROUPS) {
        extremes = subgroupMax(extremes);
        reports = subgroupElect();
    }
    [[unroll]] for (uint i = 0; i < EXTREMES && reports; i++)
        atomicMax(lds[i], extremes[i]);
    if (HAS_MOMENTS && (mode & MODE_MOMENTS) != 0) {
        add_to_copy(0, taken);
        deposit_sums();
    }
    flush_state(state);
}
