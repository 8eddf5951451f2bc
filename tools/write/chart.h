/* What the text chart and the plot share: bars of merged bins, titles and colours. */
#pragma once

#include "write/figures.h"

/* The fewest neighbouring bins to merge, so that at most `most` bars are left. */
uint32_t bins_to_merge(uint32_t bins, uint32_t most);

/* `length` bins from `first` on, or as many as there are. */
struct tally bar_at(const struct histogram *histogram, uint32_t first, uint32_t length);

double bar_height(const struct histograms *result, const struct tally *bar);

/* The lowest and the highest finite bar, and 0. */
vkhist_range bar_range(const struct histograms *result, const struct histogram *histogram, uint32_t merged);

/* The channel or channels, and the image and the tile. It may hold any text from a file. */
struct title {
    char text[VKHIST_MAX_CHANNELS * (MAX_NAME_SIZE + 3) + 80];
};
struct title title_of(const struct histograms *result, const struct histogram *histogram);

struct colour {
    const char *terminal, *svg;
};
struct colour channel_colour(const struct histograms *result, uint32_t channel);
