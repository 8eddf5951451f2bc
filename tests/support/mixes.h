/* Seeded mixes of every feature of a count, with their inputs. */
#pragma once

#include "support/values.h"

#include <stdbool.h>

#define MOST_BINS 3000

struct mix {
    vkhist_desc desc;
    vkhist_axis axes[VKHIST_MAX_CHANNELS];
    double edges[VKHIST_MAX_CHANNELS][MOST_BINS + 1];
    uint32_t bins[VKHIST_MAX_CHANNELS]; /* of those edges */
    unsigned char *samples, *mask, *weights;
};

struct mix *new_mix(struct random *random, uint32_t most_width, uint32_t most_height);
void free_mix(struct mix *mix);

bool one_in(struct random *random, uint32_t times);
