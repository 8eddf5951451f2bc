#version 450
// The private strategy for bytes.
// Reads one piece of the input, by vectors. Writes the counts, by atomics.
// The 256 values are counted raw in shared memory, and only folded into bins when the workgroup flushes.
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"

const uint LOADS_IN_FLIGHT = 4;

#include "bin/bin.glsl"
#include "count/counts.glsl"
#include "load/vectors.glsl"

// A row for each value, of COPIES columns; a column lives in one bank, and column c counts channel
// c % CHANNELS. Neighbouring lanes always count different channels, so each lane has a bank to itself
// although a channel has only COPIES / CHANNELS columns.
// Two indices, and bitfieldExtract, let NVIDIA's compiler count a byte in three instructions instead of five.
shared uint lds[256][COPIES];

const uint CHANNEL_COPIES = COPIES / CHANNELS;

uint byte_of(uint word, uint index)
{
    return bitfieldExtract(word, int(8 * index), 8);
}

void count_in_column(uint value, uint column)
{
    atomicAdd(lds[value][column], 1);
}

// One, two or four channels: each lane turns its words by its index, and so starts at another byte.
void count_turned(uvec4 vector, uint channel)
{
    uint lane = gl_LocalInvocationIndex % COPIES;
    uint turn = (lane - channel) % CHANNELS * 8;
    [[unroll]] for (uint w = 0; w < 4; w++) {
        uint word = vector[w] >> turn | vector[w] << ((32 - turn) % 32);
        [[unroll]] for (uint b = 0; b < 4; b++)
            count_in_column(byte_of(word, b), lane - lane % CHANNELS + (lane + b) % CHANNELS);
    }
}

// Three channels: 16 bytes are five pixels and a third, so neighbouring lanes start at different channels.
void count_rgb(uvec4 vector, uint channel)
{
    uint copy = gl_LocalInvocationIndex % COPIES / 3 % CHANNEL_COPIES;
    uvec3 order = channel == 0 ? uvec3(0, 1, 2) : channel == 1 ? uvec3(1, 2, 0) : uvec3(2, 0, 1);
    uvec3 columns = 3 * copy + order;
    [[unroll]] for (uint i = 0; i < VECTOR_SIZE; i++)
        count_in_column(byte_of(vector[i / 4], i % 4), columns[i % 3]);
}

void count_vector(uvec4 vector, uint channel, bool quick)
{
    if (CHANNELS == 3)
        count_rgb(vector, channel);
    else
        count_turned(vector, channel);
}

void count_single(uint value, uint channel)
{
    count_in_column(value, gl_LocalInvocationIndex / CHANNELS % CHANNEL_COPIES * CHANNELS + channel);
}

void main()
{
    [[unroll]] for (uint value = 0; value < 256; value += gl_WorkGroupSize.x / COPIES)
        lds[value + gl_LocalInvocationIndex / COPIES][gl_LocalInvocationIndex % COPIES] = 0;
    barrier();

    load_vectors(false);
    load_singles();
    barrier();

    for (uint i = gl_LocalInvocationIndex; i < 256 * CHANNELS; i += gl_WorkGroupSize.x) {
        uint value = i / CHANNELS;
        uint channel = i % CHANNELS;
        uint sum = 0;
        // Each value starts at another copy, to read from another bank.
        [[unroll]] for (uint copy = 0; copy < CHANNEL_COPIES; copy++)
            sum += lds[value][(copy + value) % CHANNEL_COPIES * CHANNELS + channel];
        if (sum != 0)
            add_to_counts(channel, counter_of(value), sum);
    }
}
