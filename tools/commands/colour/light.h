/* The transfer curve that turns a file's samples into light. */
#pragma once

#include "read/source.h"

struct light {
    void *curves[3]; /* of lcms2, for each colour */
    /* Whether the curves are those that the library knows. */
    bool is_srgb, is_linear;
    uint32_t hdr; /* VKHIST_PQ or VKHIST_HLG, with no curves: only the library decodes those */
};

/* VKHIST_PQ or VKHIST_HLG, if --transfer or else the file names one; else 0. */
uint32_t find_hdr(const struct options *options, const struct source *source);

/* Goes by --transfer; else by the first that the file has of cICP, an ICC profile, sRGB, gAMA and TIFF's
 * TransferFunction; else integers are sRGB, and floats linear. Reports its own failure. Close it either way.
 */
bool light_open(struct light *light, const struct options *options, const struct source *source);
void light_close(struct light *light);

/* `value` is 0 for black and 1 for white. */
float light_of(const struct light *light, uint32_t colour, double value);
