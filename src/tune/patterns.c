#include "tune/patterns.h"

#include "base/numbers.h"
#include "interface/common.h"

static uint32_t scrambled(uint32_t value)
{
    value = (value ^ value >> 15) * 0x2c1b3c6dU;
    value = (value ^ value >> 12) * 0x297a2d39U;
    return value ^ value >> 15;
}

/* In the skewed spread, the nth most frequent value comes about 1/n times as often as the first. */
void vkhist_pattern_fill(uint32_t *pattern, uint32_t spread)
{
    for (uint32_t i = 0; i < PATTERN_WORDS; i++) {
        const uint32_t bits = scrambled(~i);
        const uint32_t bell = (bits >> 5) + (scrambled(bits) >> 5) + (scrambled(~bits) >> 5);
        pattern[i] = spread == SPREAD_EVEN   ? bits
                     : spread == SPREAD_BELL ? bell
                                             : scrambled(1 + (bits >> (8 + bits % 24)));
    }
}

static uint64_t hash_of(uint32_t channel, uint32_t bin)
{
    return scrambled(1 + bin * VKHIST_MAX_CHANNELS + channel);
}

bool vkhist_pattern_matches(const uint32_t *pattern, struct trial trial, const uint32_t *counts,
                            uint32_t stride)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < min_u32(trial.words, PATTERN_WORDS); i++) {
        const uint64_t repeats = trial.words / PATTERN_WORDS + (i < trial.words % PATTERN_WORDS);
        if (trial.bins != 0)
            sum += repeats * hash_of(i % trial.channels, (uint32_t)((uint64_t)pattern[i] * trial.bins >> 32));
        for (uint32_t byte = 0; trial.bins == 0 && byte < WORD_SIZE; byte++)
            sum += repeats * hash_of(byte, ((const uint8_t *)&pattern[i])[byte]);
    }
    for (uint32_t channel = 0; channel < trial.channels; channel++) {
        for (uint32_t bin = 0; bin < (trial.bins ? trial.bins : 256); bin++)
            sum -= counts[channel * stride + bin] * hash_of(channel, bin);
    }
    return sum == 0;
}
