#include "support/random.h"

#include "support/support.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct random seeded(uint64_t seed)
{
    const char *moved = getenv("VKHIST_TEST_SEED");
    trying("seed %" PRIu64 " with VKHIST_TEST_SEED=%s", seed, moved ? moved : "0");
    return (struct random){seed + (moved ? strtoull(moved, NULL, 10) : 0)};
}

/* SplitMix64. */
uint64_t next_bits(struct random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

uint32_t next_below(struct random *random, uint64_t limit)
{
    return (uint32_t)(next_bits(random) % limit);
}

/* From 1 to `most`, with small numbers as likely as large ones. */
static uint32_t next_size(struct random *random, uint32_t most)
{
    return 1 +
           next_below(random, (most - 1) / (UINT64_C(1) << next_below(random, (uint64_t)log2(most) + 1)) + 1);
}

void *random_bytes(struct random *random, size_t size)
{
    unsigned char *bytes = allocate(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)next_below(random, 256);
    return bytes;
}

uint32_t type_max(vkhist_type type)
{
    return UINT32_MAX >> (32 - 8 * vkhist_type_size(type));
}

static double random_bound(struct random *random, uint32_t largest)
{
    double whole = next_size(random, largest);
    double sign = next_below(random, 2) ? 1 : -1;
    switch (next_below(random, 12)) {
    case 0:
        return 0;
    case 1:
        return largest + 1.0;
    case 2:
        return -whole;
    case 3:
        return whole + 0.5;
    case 4:
        return whole / 10;
    case 5:
        return nextafter(whole, sign * INFINITY);
    case 6:
        return sign * ldexp(1, -(int)next_below(random, 1075));
    case 7:
        return sign * (next_below(random, 4) ? ldexp(whole, (int)next_below(random, 40)) : DBL_MAX);
    default:
        return whole;
    }
}

void random_range(struct random *random, vkhist_desc *desc)
{
    double a = random_bound(random, type_max(desc->type));
    double b = a;
    /* Bins of a whole width put samples exactly on every edge. */
    if (next_below(random, 4) == 0)
        b = a + (double)desc->bins * next_size(random, 64);
    while (a == b)
        b = random_bound(random, type_max(desc->type));
    desc->lo = fmin(a, b);
    desc->hi = fmax(a, b);
}

vkhist_desc random_desc(struct random *random, uint32_t most_bins, uint32_t most_pixels)
{
    vkhist_desc desc = *VKHIST_DESC(.type = (vkhist_type)next_below(random, 3));
    desc.channels = 1 + next_below(random, VKHIST_MAX_CHANNELS);
    desc.bins = next_size(random, most_bins);
    random_range(random, &desc);
    uint32_t pixels = next_below(random, 2) ? most_pixels - next_below(random, most_pixels / 2)
                                            : next_size(random, most_pixels);
    desc.height = next_below(random, 2) ? 1 : next_size(random, pixels);
    desc.width = pixels / desc.height;

    static const uint64_t alignments[] = {1, 2, 4, 16};
    uint64_t alignment = alignments[next_below(random, COUNT_OF(alignments))];
    uint64_t row_size = desc.width * desc.channels * vkhist_type_size(desc.type);
    desc.pitch = (row_size + next_below(random, 40) + alignment - 1) / alignment * alignment;
    return desc;
}

uint32_t value_near_edge(struct random *random, const vkhist_desc *desc)
{
    double part = (double)next_below(random, desc->bins + 1) / desc->bins;
    double near = round(desc->lo * (1 - part) + desc->hi * part) + next_below(random, 3) - 1;
    return (uint32_t)fmin(fmax(near, 0), type_max(desc->type));
}

void random_samples(struct random *random, const vkhist_desc *desc, unsigned char *samples, size_t size)
{
    const uint32_t step = vkhist_type_size(desc->type);
    const uint32_t repeat_percent = next_below(random, 3) * 49;
    uint32_t value = 0;
    for (size_t at = 0; at < size; at++)
        samples[at] = (unsigned char)next_bits(random);
    for (size_t row = 0; row < size; row += desc->pitch ? desc->pitch : size) {
        size_t end = desc->pitch ? row + desc->width * desc->channels * step : size;
        for (size_t at = row; at < end; at += step) {
            if (next_below(random, 100) >= repeat_percent)
                value = next_below(random, 4) ? value_near_edge(random, desc) : (uint32_t)next_bits(random);
            memcpy(samples + at, &value, step);
        }
    }
}
