#include "write/heat.h"

#include "common/report.h"
#include "write/chart.h"

#include <math.h>

#define MAX_SQUARES 64

double write_heat_map(FILE *to, const struct histograms *result, const struct histogram *histogram,
                      uint32_t across, uint32_t up)
{
    const uint32_t bins[] = {result->axes[across].bins, result->axes[up].bins};
    const uint32_t merged[] = {bins_to_merge(bins[0], MAX_SQUARES), bins_to_merge(bins[1], MAX_SQUARES)};
    double heights[MAX_SQUARES * MAX_SQUARES] = {0};
    for (uint32_t bin = 0; bin < histogram->bins; bin++) {
        const struct tally tally = tally_at(histogram, bin);
        heights[bin_along(result, up, bin) / merged[1] * MAX_SQUARES +
                bin_along(result, across, bin) / merged[0]] += bar_height(result, &tally);
    }
    double most = 0;
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        most = fmax(most, fabs(heights[i]));

    fputs("<g shape-rendering='crispEdges'>\n", to);
    for (uint32_t i = 0; i < MAX_SQUARES * MAX_SQUARES; i++) {
        if (heights[i] == 0)
            continue;
        const uint32_t square[] = {i % MAX_SQUARES, i / MAX_SQUARES};
        double from[2];
        double to_edge[2];
        for (int d = 0; d < 2; d++) {
            from[d] = (double)HEAT_SIZE * square[d] * merged[d] / bins[d];
            to_edge[d] = HEAT_SIZE * fmin((square[d] + 1.0) * merged[d] / bins[d], 1);
        }
        /* By the square root, and never quite white, so that sparse bins show. */
        fprintf(to, "<path d='M%.2f %.2fH%.2fV%.2fH%.2fZ' fill='%s' fill-opacity='%.3f'/>\n", from[0],
                HEAT_SIZE - from[1], to_edge[0], HEAT_SIZE - to_edge[1], from[0],
                heights[i] > 0 ? "#14306b" : "#a3201b", 0.06 + 0.94 * sqrt(fabs(heights[i]) / most));
    }
    fputs("</g>\n", to);
    return most;
}
