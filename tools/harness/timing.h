/* From a series of times to one figure. */
#ifndef TOOLS_HARNESS_TIMING_H
#define TOOLS_HARNESS_TIMING_H

#include <stdint.h>

/* In microseconds. The spread is (slowest - fastest) / median. A median of 0 is no time. */
struct timing {
    double median, spread;
};

/* Sorts the times. */
struct timing timing_of(double *times, uint32_t runs);

#endif
