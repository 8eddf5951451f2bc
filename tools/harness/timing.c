#include "harness/timing.h"

#include <stdlib.h>

static int by_time(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

struct timing timing_of(double *times, uint32_t runs)
{
    qsort(times, runs, sizeof *times, by_time);
    double median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
    return (struct timing){median, median > 0 ? (times[runs - 1] - times[0]) / median : 0};
}
