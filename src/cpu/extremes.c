#include "cpu/extremes.h"

#include "cpu/blocks.h"
#include "results/stats.h"

#include <math.h>
#include <string.h>

/* Each lane has its own extremes. A lane's sum of 0 * value stays 0 unless a value is not finite. */
#define ADD_EXTREMES(name, real)                                                                             \
    bool name(vkhist_stats *stats, const unsigned char *values, size_t count)                                \
    {                                                                                                        \
        real least[VECTOR_PIXELS], most[VECTOR_PIXELS], positive[VECTOR_PIXELS], zeros[VECTOR_PIXELS];       \
        if (count == 0 || count % VECTOR_PIXELS != 0)                                                        \
            return false;                                                                                    \
        EACH_PADDED (VECTOR_PIXELS) {                                                                        \
            least[i] = positive[i] = INFINITY;                                                               \
            most[i] = -INFINITY;                                                                             \
            zeros[i] = 0;                                                                                    \
        }                                                                                                    \
        EACH_PADDED_OF (count, values, sizeof(real)) {                                                       \
            real value = 0;                                                                                  \
            memcpy(&value, values + i * sizeof value, sizeof value);                                         \
            const real if_positive = value > 0 ? value : INFINITY;                                           \
            least[lane] = least[lane] < value ? least[lane] : value;                                         \
            most[lane] = most[lane] > value ? most[lane] : value;                                            \
            positive[lane] = positive[lane] < if_positive ? positive[lane] : if_positive;                    \
            zeros[lane] += 0 * value;                                                                        \
        }                                                                                                    \
        for (size_t lane = 1; lane < VECTOR_PIXELS; lane++) {                                                \
            least[0] = least[0] < least[lane] ? least[0] : least[lane];                                      \
            most[0] = most[0] > most[lane] ? most[0] : most[lane];                                           \
            positive[0] = positive[0] < positive[lane] ? positive[0] : positive[lane];                       \
            zeros[0] += zeros[lane];                                                                         \
        }                                                                                                    \
        return zeros[0] == 0 && add_block_extremes(stats, count, least[0], most[0], positive[0]);            \
    }

/* -0 becomes 0, as on a device. */
static bool add_block_extremes(vkhist_stats *stats, size_t count, double least, double most, double positive)
{
    vkhist_stats_merge(stats, &(vkhist_stats){count, least + 0.0, most + 0.0,
                                              .least_positive = isinf(positive) ? 0 : positive});
    return true;
}

ADD_EXTREMES(vkhist_add_float_extremes, float)
ADD_EXTREMES(vkhist_add_double_extremes, double)
