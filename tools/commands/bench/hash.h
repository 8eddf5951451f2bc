/* The hash that the benchmarks make their inputs from. */
#pragma once

#include <stdint.h>

/* MurmurHash3's finalizer. */
static inline uint32_t mix(uint32_t x)
{
    x = (x ^ x >> 16) * 0x85ebca6bU;
    x = (x ^ x >> 13) * 0xc2b2ae35U;
    return x ^ x >> 16;
}
