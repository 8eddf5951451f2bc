/* What a shader gets from an image of each VkFormat. */
#pragma once

#include "desc/types.h"
#include "interface/load.h"

struct format {
    uint32_t texels;  /* what a shader fetches: FLOAT_TEXELS or its like */
    vkhist_type type; /* of the values that are counted */
    uint32_t channels;
    uint32_t max_codes[4]; /* each channel's highest code, if the type is unsigned */
    bool has_codes;        /* it is UNORM or SRGB */
    bool is_srgb;
    bool is_padded; /* its codes are the high bits of 16 */
    bool is_wide;   /* a channel has 32 bits */
};

/* Has NO_TEXELS if the library cannot read the format. */
struct format vkhist_format_of(uint32_t format);
