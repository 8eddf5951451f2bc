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

// Whether a pixel is a word in memory already.
const bool HAS_WORDS = TEXELS + CHROMA == 0;

uvec4 with_code(uvec4 words, four_pixels at, uint axis)
{
    if (!HAS_WORDS)
        return words + (values_of(at.stored, axis) << 8 * axis);
    if (source_of(axis) == SOURCE_FIRST + axis)
        return words;
    return bitfieldInsert(words, values_of(at.stored, axis), int(8 * axis), 8);
}

// Each pixel's codes, a byte for each channel. What is past the channels is counted too, and never flushed.
uvec4 codes_in_words(four_pixels at)
{
    uvec4 words = HAS_WORDS ? at.first_words : uvec4(0);
    UP_TO_FOUR(axis, CHANNELS, words = with_code(words, at, axis))
    return PLACES == 2 ? bitfieldInsert(words, words, 16, 16) : words;
}

// The column of this invocation's first byte.
uint own_column;

uint column_of(uint place)
{
    return (own_column + place * CHANNEL_COPIES) % COPIES;
}

void count_codes(uvec4 words, uint place)
{
    uvec4 codes = PLACES == 1 ? words : bitfieldExtract(words, int(8 * place), 8);
    UP_TO_FOUR(i, 4, atomicAdd(lds[codes[i]][column_of(place)], 1))
}

// A pixel that is left out is counted as black, and taken away again at the end. On NVIDIA's GPUs that is
// much faster than a branch around each addition, or than adding a variable.
uint left_out = 0;

// A lane turns the words, and so starts at another channel.
void take_pixels(four_pixels at)
{
    uint turn = own_column / CHANNEL_COPIES * 8;
    uvec4 words = PLACES == 1 ? values_of(at.stored, 0) : codes_in_words(at);
    [[dont_flatten]] if (!all(at.present)) {
        uvec4 absent = uvec4(not(at.present));
        left_out += absent.x + absent.y + absent.z + absent.w;
        words &= absent - 1;
    }
    if ((OPTIONS & OPTION_FAST_PRODUCTS) != 0)
        words = (words >> turn) + words * (turn == 0 ? 0 : 1u << 32 - turn);
    else
        words = words >> turn | words << (32 - turn) % 32;
    UP_TO_FOUR(place, PLACES, count_codes(words, place))
}

uint count_in_copy(uint code, uint channel, uint copy)
{
    return lds[code][channel * CHANNEL_COPIES + copy];
}

void flush_sum(uint code, uint channel, uint sum)
{
    uint counter = code;
    if ((OPTIONS & OPTION_CODES) == 0)
        counter = counters_of(bins_of(channel), four(unscaled(values_of_codes(uvec4(code), channel)), uvec4(0))).x;
    add_to_counts(channel, counter, sum);
}

void main()
{
    begin_input();
    own_column = gl_LocalInvocationIndex / tile_copies() % PLACES * CHANNEL_COPIES + lane_copy();
    [[unroll]] for (uint code = 0; code < BYTE_CODES; code += gl_WorkGroupSize.x / COPIES)
        lds[code + gl_LocalInvocationIndex / COPIES][gl_LocalInvocationIndex % COPIES] = 0;
    open_copies();
    read_input();
    [[dont_unroll]] for (uint place = 0; place < PLACES && left_out != 0; place++)
        atomicAdd(lds[0][column_of(place)], -left_out);
    flush_copies(BYTE_CODES);
}
