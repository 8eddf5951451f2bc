/* What a file says of its samples. All zero says nothing. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>

/* What the stored values stand for. */
struct meaning {
    uint32_t colours; /* the first channels: 1 for grey, 3 for R, G and B, and 0 if they are neither */
    uint32_t alpha;   /* its channel; 0 if there is none */
    bool is_premultiplied;
    bool has_key; /* the one colour that is transparent */
    uint16_t key[3];
    bool zero_is_white;
    bool is_limited; /* the codes have video's limited range */
    bool is_lossy;
    bool holds_integers;       /* of 64 bits, which become f64 */
    unsigned packed_bits;      /* of an unsigned sample, if they are fewer than its type's */
    unsigned significant_bits; /* of 16, if the file says */
    bool has_nodata;
    double nodata;     /* the value of a missing sample; of a palette, the index */
    bool has_validity; /* a piece then says which of its pixels are missing */
};

/* How the picture is to be shown. The fields are those of PNG's chunks. */
struct look {
    unsigned char *profile; /* ICC */
    size_t profile_size;
    uint32_t gamma; /* of the encoding, times 100000 */
    bool has_srgb, has_chromaticities, has_cicp;
    uint8_t srgb_intent;
    uint32_t chromaticities[8];
    uint8_t cicp[4];
    uint32_t resolution[2]; /* pixels in a metre or in no unit, across and down the upright picture */
    bool is_in_metres;
    uint16_t *transfer_table; /* TIFF's: the light of each code of each colour in turn, up to 65535 */
    size_t transfer_codes;
};

struct palette {
    uint8_t (*colours)[4]; /* RGBA; NULL if there is no palette */
    uint32_t size;
    bool has_alpha, has_wide_indices; /* u16, not u8 */
};
