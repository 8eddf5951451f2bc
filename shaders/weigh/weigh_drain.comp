#version 450
// The partition strategy's second half, for weights: a workgroup adds up one bucket of some of the tiles.
#extension GL_GOOGLE_include_directive : require
#define TASK
#include "kernel.glsl"
#include "number/values.glsl"
#include "count/counts.glsl"
#include "weigh/window.glsl"
#define SORTED_ACCESS readonly
#include "weigh/sorted.glsl"

// Invocations that read one span together.
const uint CREW = DRAIN_CREW;
const uint LOADS_IN_FLIGHT = 4;

uint slot_of(uint key)
{
    return entry_of(key) - 1;
}

uint key_in(uint slot)
{
    return key_from(gl_WorkGroupID.x, slot + 1);
}

void add_span(uint start, uint length)
{
    for (uint first = gl_LocalInvocationIndex % CREW; first < length; first += LOADS_IN_FLIGHT * CREW) {
        uvec2 loaded[LOADS_IN_FLIGHT];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
            loaded[k] = sorted[start + min(first + k * CREW, length - 1)];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++) {
            if (first + k * CREW < length)
                add_weight(loaded[k].x, loaded[k].y);
        }
    }
}

void main()
{
    uint slots = entry_of(key_count() - 1);
    open_window(slots);
    uint crews = gl_WorkGroupSize.x / CREW;
    for (uint tile = gl_WorkGroupID.y * crews + gl_LocalInvocationIndex / CREW; tile < p.queues.groups;
         tile += gl_NumWorkGroups.y * crews) {
        uint span = spans[span_index(tile, gl_WorkGroupID.x)];
        add_span(tile_start(tile) + (span & 0xffff), span >> 16);
    }
    close_window(slots);
}
