#version 450
// The partition strategy's second half, for weights.
// Reads the sorted batches in scratch memory. Writes the counts and the superaccumulators, by atomics.
// It sums one bucket at a time in shared memory. The work of all the buckets is laid end to end, and each workgroup
// takes an equal stretch. So a crowded bucket is shared by many workgroups, and a long span by all the invocations
// of one.
#extension GL_GOOGLE_include_directive : require
#define PARAMS drain_params
#include "kernel.glsl"
#include "math/values.glsl"
#include "count/counts.glsl"

// The listed spans make one sequence of samples. Each has its end there, and its distance to its place.
const uint COSTS = 0;
const uint ENDS = COSTS + BUCKETS;
const uint DISTANCES = ENDS + gl_WorkGroupSize.x;
const uint CURSOR = DISTANCES + gl_WorkGroupSize.x;
const uint WINDOW = LIST_WORDS(gl_WorkGroupSize.x, BUCKETS);

#include "weights/window.glsl"
#define SORTED_ACCESS readonly
#include "weights/sorted.glsl"

// The cursor counts the listed spans in its low bits, and their samples above. A full list would carry.
const uint LIST_BITS = 10;
const uint LISTED_BATCHES = gl_WorkGroupSize.x - 1;

// Looking at a span costs about as much as this many samples.
const uint SPAN_COST = 3;

// Invocations that read neighbouring samples.
const uint TEAM = 32;
const uint LOADS_IN_FLIGHT = 4;

uint bucket;
uint cursor = 0;

uint slot_of(uint key)
{
    return entry_of(key) - 1;
}

uint key_in(uint slot)
{
    return key_from(bucket, slot + 1);
}

void add_listed(uint spans_listed, uint samples)
{
    uint share = (samples + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x * TEAM;
    uint at = gl_LocalInvocationIndex / TEAM * share + gl_LocalInvocationIndex % TEAM;
    uint end = min((gl_LocalInvocationIndex / TEAM + 1) * share, samples);
    if (at >= end)
        return;
    uint span = 0;
    [[unroll]] for (uint step = gl_WorkGroupSize.x / 2; step != 0; step /= 2)
        span += span + step < spans_listed && lds[ENDS + span + step - 1] <= at ? step : 0;

    for (; at < end; at += LOADS_IN_FLIGHT * TEAM) {
        uint places[LOADS_IN_FLIGHT];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++) {
            uint next = min(at + k * TEAM, end - 1);
            [[dont_unroll]] while (lds[ENDS + span] <= next)
                span++;
            places[k] = next + lds[DISTANCES + span];
        }
        uvec2 loaded[LOADS_IN_FLIGHT];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
            loaded[k] = sorted[places[k]];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++) {
            if (at + k * TEAM < end)
                add_weight(loaded[k].x, loaded[k].y);
        }
    }
}

void add_batches(uint first, uint end)
{
    for (; first < end; first += LISTED_BATCHES) {
        uint batch = first + gl_LocalInvocationIndex;
        uint span = batch < min(first + LISTED_BATCHES, end) ? spans[span_index(batch, bucket)] : 0;
        if (span >> 16 != 0) {
            uint before = atomicAdd(lds[CURSOR], span >> 16 << LIST_BITS | 1) - cursor;
            lds[ENDS + before % (1 << LIST_BITS)] = (before >> LIST_BITS) + (span >> 16);
            lds[DISTANCES + before % (1 << LIST_BITS)] = batch_start(batch) + (span & 0xffff) - (before >> LIST_BITS);
        }
        barrier();
        uint listed = lds[CURSOR] - cursor;
        cursor += listed;
        add_listed(listed % (1 << LIST_BITS), listed >> LIST_BITS);
        barrier();
    }
}

// Sets each bucket's cost for one batch, on average, and returns that of all the work.
uint find_costs()
{
    uint batches = p.queues.blocks;
    uint own = gl_LocalInvocationIndex % BUCKETS;
    if (gl_LocalInvocationIndex == own)
        lds[COSTS + own] = 0;
    if (gl_LocalInvocationIndex == 0)
        lds[CURSOR] = 0;
    barrier();
    uint total = 0;
    for (uint group = gl_LocalInvocationIndex / BUCKETS; group < p.queues.groups; group += gl_WorkGroupSize.x / BUCKETS)
        total += spans[total_index(group, own)];
    atomicAdd(lds[COSTS + own], total);
    barrier();
    if (gl_LocalInvocationIndex == own && lds[COSTS + own] != 0) {
        lds[COSTS + own] = lds[COSTS + own] / batches + SPAN_COST;
        atomicAdd(lds[CURSOR], lds[COSTS + own]);
    }
    barrier();
    cursor = lds[CURSOR];
    return cursor * batches;
}

void main()
{
    uint batches = p.queues.blocks;
    uint slots = entry_of(key_count() - 1);
    uint stretch = (find_costs() + gl_NumWorkGroups.x - 1) / gl_NumWorkGroups.x;
    uvec2 own = (gl_WorkGroupID.x + uvec2(0, 1)) * stretch;
    uint start = 0;
    for (bucket = 0; bucket < BUCKETS && start < own.y; bucket++) {
        uint cost = lds[COSTS + bucket];
        if (cost != 0 && start + cost * batches > own.x) {
            uvec2 taken = min((max(own, start) - start + cost - 1) / cost, batches);
            open_window(slots);
            add_batches(taken.x, taken.y);
            close_window(slots);
            barrier();
        }
        start += cost * batches;
    }
}
