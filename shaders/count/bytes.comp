#version 450
// The private strategy for bytes.
// Reads one piece of the input. Writes the counts by atomics; or with OPTION_CODES, the counts of the codes.
// The 256 codes are counted raw in shared memory, and only become light and bins when the workgroup flushes.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#define KEEPS_CODES
#include "kernel.glsl"
#include "load/input.glsl"
#include "bin/bin.glsl"
#include "count/counts.glsl"

// A row for each code, of COPIES columns; a column lives in one bank, and the channels share the columns out.
// Lanes with the same copy always count different channels, so each lane has a bank to itself.
// Two indices, and bitfieldExtract, let NVIDIA's compiler count a byte in three instructions instead of five.
shared uint lds[BYTE_CODES][COPIES];

const uint PLACES = BYTE_PLACES(CHANNELS);
const uint CHANNEL_COPIES = COPIES / PLACES;

#include "count/copies.glsl"

// Each pixel's codes, a byte for each channel. What is past the channels is counted too, and never flushed.
uvec4 codes_in_words(four_pixels at)
{
    uvec4 words = at.first_words;
    [[unroll]] for (uint axis = 0; axis < CHANNELS; axis++) {
        if (TEXELS != NO_TEXELS)
            words += values_of(at.stored, axis) << 8 * axis;
        else if (source_of(axis) != SOURCE_FIRST + axis)
            words = bitfieldInsert(words, values_of(at.stored, axis), int(8 * axis), 8);
    }
    return PLACES == 2 ? bitfieldInsert(words, words, 16, 16) : words;
}

// A lane turns the words, and so starts at another channel.
void take_pixels(four_pixels at)
{
    uint lane = gl_LocalInvocationIndex % COPIES;
    uint turn = lane / CHANNEL_COPIES * 8;
    uvec4 words = PLACES == 1 ? values_of(at.stored, 0) : codes_in_words(at);
    words = words >> turn | words << (32 - turn) % 32;
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        [[unroll]] for (uint place = 0; place < PLACES; place++) {
            uint code = PLACES == 1 ? words[i] : bitfieldExtract(words[i], int(8 * place), 8);
            atomicAdd(lds[code][(lane + place * CHANNEL_COPIES) % COPIES], uint(at.present[i]));
        }
    }
}

uint count_in_copy(uint code, uint channel, uint copy)
{
    return lds[code][channel * CHANNEL_COPIES + copy];
}

void flush_sum(uint code, uint channel, uint sum)
{
    uint counter = code;
    if ((OPTIONS & OPTION_CODES) == 0)
        counter = counters_of(bins_of(channel), four(values_of_codes(uvec4(code), channel), uvec4(0))).x;
    add_to_counts(channel, counter, sum);
}

void main()
{
    begin_input();
    [[unroll]] for (uint code = 0; code < BYTE_CODES; code += gl_WorkGroupSize.x / COPIES)
        lds[code + gl_LocalInvocationIndex / COPIES][gl_LocalInvocationIndex % COPIES] = 0;
    open_copies();
    read_input();
    flush_copies(BYTE_CODES);
}
