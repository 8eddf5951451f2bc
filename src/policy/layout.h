/* Where each result, and the state behind it, lies in the counts' buffer. */
#pragma once

#include "desc/problem.h"

/* Offsets in bytes, in their order. The 64-bit counts, if there are any, are at 0. */
struct layout {
    uint32_t stride; /* counters from one histogram to the next */
    uint64_t counts; /* the 32-bit ones, which the kernels add to */
    uint64_t ranges;
    uint64_t stats;
    uint64_t sums;
    uint64_t cumulative;
    uint64_t quantiles;
    uint64_t otsu;
    uint64_t luts;
    uint64_t range_state; /* the results end here */
    uint64_t stats_state;
    uint64_t target; /* its cumulative counts */
    uint64_t limbs;
    uint64_t codes; /* the counts of the codes of bytes, where those are folded afterwards */
    uint64_t size;  /* of all that a recording clears */
    /* An accumulating recording sets its 32-bit counts aside at `size`. */
    uint64_t gain; /* of an exposure, which accumulates nothing */
    uint64_t buffer_size;
};

/* `line_size` is the bytes in the device's cache line. */
struct layout vkhist_layout_for(const struct problem *problem, uint32_t line_size, bool folds_codes);

/* That of a correction: words from one LUT to the next. */
uint32_t vkhist_lut_stride(const struct problem *problem);

/* Bytes in one image's LUTs. */
static inline uint64_t kept_table_size(const struct problem *problem)
{
    return corrects(problem) ? image_luts(problem) * vkhist_lut_stride(problem) * WORD_SIZE : 0;
}

/* Words from the first count of a recording's target to the end of its last. */
static inline uint64_t target_words(const struct problem *problem)
{
    return (uint64_t)(cell_luts(problem) - 1) * vkhist_lut_stride(problem) + problem->bins;
}
