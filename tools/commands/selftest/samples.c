/* Makes the self-test's inputs, which are the same on every machine. */
#include "commands/selftest/checks.h"
#include "common/types.h"

#include <stdlib.h>
#include <string.h>

#define STRETCHES 11

static uint64_t scrambled(uint64_t value)
{
    value = (value + 1) * 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 32) * 0xd6e8feb86659fd93U;
    return value ^ value >> 32;
}

static uint64_t bits_at(size_t index, size_t count)
{
    const size_t stretch = index / (count / STRETCHES + 1);
    const uint64_t noise = scrambled(index);
    switch (stretch % 5) {
    case 1:
        return scrambled(stretch);
    case 2:
        return noise % 3 ? scrambled(noise % 7 + stretch) : noise;
    case 3:
        return scrambled(index / 6);
    default:
        return noise;
    }
}

/* Every f16, and one other float in 16, keeps random bits, to get NaN, huge values and denormals. */
static uint64_t as_float(vkhist_type type, uint64_t bits)
{
    const double value = (double)(bits >> 11) * 0x1p-53 * 2.5 - 0.5;
    const float narrow = (float)value;
    uint32_t word = 0;
    if (bits % 16 == 0 || type == VKHIST_F16)
        return bits % 64 == 0 ? bits >> 20 & 0x807fffff : scrambled(bits);
    memcpy(&word, &narrow, sizeof word);
    memcpy(&bits, &value, sizeof bits);
    return type == VKHIST_F32 ? word : bits;
}

void *make_samples(vkhist_type type, size_t count)
{
    const size_t size = vkhist_type_size(type);
    const size_t skipped = host_is_little_endian() ? 0 : sizeof(uint64_t) - size;
    const bool is_float = type_is_float(type);
    char *samples = malloc(count * size);
    for (size_t i = 0; samples && i < count; i++) {
        const uint64_t bits = is_float ? as_float(type, bits_at(i, count)) : bits_at(i, count);
        memcpy(samples + i * size, (const char *)&bits + skipped, size);
    }
    return samples;
}

/* Their sums are exact in doubles, so the CPU's are the device's to the bit. */
void *make_weights(vkhist_weights type, size_t count)
{
    if (type != VKHIST_WEIGHTS_F32)
        return make_samples(VKHIST_U32, count);
    float *weights = malloc(count * sizeof *weights);
    for (size_t i = 0; weights && i < count; i++)
        weights[i] = ((float)(scrambled(~i) % 2048) - 500) / 64;
    return weights;
}
