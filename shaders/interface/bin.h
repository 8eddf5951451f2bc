/* How an axis's samples are binned, and the binding's table, which holds that for every axis. */
#ifndef VKHIST_INTERFACE_BIN_H
#define VKHIST_INTERFACE_BIN_H

#include "interface/colour.h"
#include "interface/load.h"

/* How a pipeline bins. That follows from the kinds of axis, and never from a range. The last three use
 * thresholds, and can search any axis that has no estimate. */
#define BIN_BY_SCALE 0
#define BIN_BY_SEARCH 1
#define BIN_BY_ESTIMATE 2
#define BIN_BY_LOGARITHM 3

/* An ordinal is an unsigned integer that orders the samples; f16 has those of f32. Of an f64's, these are the
 * high words. If no sample can be inside, `first` is past `last`. */
struct ends_params {
    uint32_t first;
    uint32_t last;
    uint32_t below; /* the counters for samples outside */
    uint32_t above;
    uint32_t last_bin; /* that of `last` */
};

/* A number with 32 bits before the point and 64 after. */
struct fixed96 {
    uint32_t low;
    uint32_t high;
    uint32_t whole;
};

/* For d = ordinal - first in 0..span, the counter is the whole part of d * slope + offset.
 * docs/exactness.md shows why that is exact. The span leaves out a sample on a closed top edge. */
struct fixed_scale_params {
    uint32_t span;
    uint32_t shift; /* d >> shift gives the same counter, if d is under shifted_end */
    uint32_t shifted_end;
    STRUCT fixed96 slope;
    STRUCT fixed96 offset;
};

/* An estimated position is at most so many units above the true one, and so many below. */
#define ESTIMATE_OVER 2
#define ESTIMATE_UNDER 4
#define ESTIMATE_ERROR (ESTIMATE_OVER + ESTIMATE_UNDER)
#define MAX_POSITION 0x80000000U

/* Floats are scaled by a float multiplication, which needs a normal factor that leaves denormals under 1. */
#define MAX_FLOAT_SCALE 100

/* How a search gets near a sample's bin. */
#define BY_ORDINAL 0   /* the key is ordinal - first, shifted by `scale`: up for 32 bits, down for 64 */
#define BY_VALUE 1     /* the key is trunc((x - origin) * 2^scale) - base */
#define BY_LOGARITHM 2 /* no key: the position is log2(x) * base + origin, where both are f32 */

/* Each sample gets a monotone key: 32 bits that never fall as the samples rise. From the key, even bins
 * estimate the sample's position, and others look in a search index. Either names a bin near the sample's,
 * and comparing the sample with exact thresholds settles it. */
struct search_params {
    uint32_t first_low; /* the low words of an f64's ends */
    uint32_t last_low;
    uint32_t by; /* one of the three above */
    int32_t scale;
    uint32_t origin; /* an f32; f64 needs none */
    uint32_t base;
    uint32_t slope; /* the position is key * slope / 2^32; 0 if there is no estimate */
    uint32_t shift; /* bits after the position's point; or, bits of the key that the index or an exact
                       estimate ignores */
    uint32_t index; /* the search index's first entry in the table; 0 if there is none */
    /* The binary search's first step, a power of two or 0. With an estimate: how near an edge a position must
     * be to need a threshold; 0 if the estimate is exact. */
    uint32_t reach;
    /* The entry of bin 0. A bin's threshold is the ordinal of its lowest sample: less `first` for integers,
     * and as the low and the high word for f64. */
    uint32_t thresholds;
};

struct bin_params {
    STRUCT ends_params ends;
#ifdef VULKAN
    uint method[11];
#else
    union {
        struct search_params search;
        struct fixed_scale_params scale;
    };
#endif
};

#ifndef VULKAN
static_assert(sizeof(struct search_params) == 11 * sizeof(uint32_t), "the size of bin_params.method");
#endif

/* The table starts with this, and its 32-bit entries follow. Only `chroma` depends on where the pixels lie:
 * the push constants have no room for it. */
struct table_head {
    uint32_t bins[MAX_AXES];
    STRUCT bin_params axes[MAX_AXES];
    STRUCT colour_params colour;
    STRUCT chroma_params chroma;
    STRUCT transform_params transform;        /* each recording writes it */
    STRUCT window_params window;              /* and this */
    uint32_t mosaic[MAX_MOSAIC * MAX_MOSAIC]; /* from each place in the pattern, its row: 2 bits a colour */
    /* The entry where quantiles find each fraction, as 64 bits after the point, and then each axis's edges as
     * f32, the most bins + 1 apart. */
    uint32_t fractions;
};

#endif
