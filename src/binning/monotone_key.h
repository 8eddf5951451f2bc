/* A key map gives each sample inside a range a 32-bit monotone key, exactly as shaders/bin/monotone_key.glsl
 * does. */
#pragma once

#include "binning/ends.h"

struct key_map {
    struct type type;
    uint64_t first;
    bool linear;
    int scale;
    double origin;
    uint32_t zero;   /* linear: what lo would get if there were no base */
    uint32_t length; /* the key of the range's top: at least 2^29 if it is linear */
};

/* Keys by ordinal, which for floats is nearly by logarithm. There must be a sample inside. */
struct key_map vkhist_ordinal_key_map(struct type type, const struct ends *ends);

/* Keys by value. Returns false if the type is no float, or the range is too wide or too narrow for it. */
bool vkhist_linear_key_map(const vkhist_axis *axis, struct type type, const struct ends *ends,
                           struct key_map *key_map);

uint32_t vkhist_monotone_key(const struct key_map *key_map, uint64_t ordinal);

void vkhist_key_map_write(const struct key_map *key_map, struct search_params *search);
