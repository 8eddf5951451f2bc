#include "write/histograms.h"

#include "report.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct number number_text(double value)
{
    struct number number;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

double edge_at(const struct histograms *result, uint32_t bin)
{
    if (bin == 0 || bin >= result->bins)
        return bin == 0 ? result->lo : result->hi;
    long double lo = result->lo;
    long double hi = result->hi;
    long double edge = (lo * (result->bins - bin) + hi * bin) / result->bins;
    /* Where long double is no wider than double, the products can overflow. */
    if (!isfinite(edge))
        edge = lo / result->bins * (result->bins - bin) + hi / result->bins * bin;
    return (double)edge;
}

uint64_t sum_of_bins(const struct histograms *result, uint32_t channel, uint32_t first, uint32_t length)
{
    uint64_t sum = 0;
    for (uint32_t bin = first; bin < first + length && bin < result->bins; bin++)
        sum += result->counts[(size_t)channel * result->bins + bin];
    return sum;
}

uint32_t bins_to_merge(const struct histograms *result, uint32_t most)
{
    return (result->bins + most - 1) / most;
}

uint64_t tallest_group(const struct histograms *result, uint32_t channel, uint32_t merged)
{
    uint64_t tallest = 0;
    for (uint32_t bin = 0; bin < result->bins; bin += merged) {
        uint64_t sum = sum_of_bins(result, channel, bin, merged);
        tallest = sum > tallest ? sum : tallest;
    }
    return tallest;
}

bool any_outside(const struct histograms *result)
{
    for (uint32_t channel = 0; channel < result->channels; channel++) {
        if (result->outside[channel].below || result->outside[channel].above)
            return true;
    }
    return false;
}

struct colour channel_colour(const struct histograms *result, uint32_t channel)
{
    static const struct {
        const char *name, *number;
        struct colour colour;
    } colours[] = {
        {"R", "ch0", {"31", "#d1342f"}}, {"G", "ch1", {"32", "#2b9348"}}, {"B", "ch2", {"34", "#2667d9"}},
        {"C", "", {"36", "#0d9bb5"}},    {"M", "ch3", {"35", "#c2329b"}}, {"Y", "", {"33", "#c49a00"}},
    };
    const char *name = result->names[channel];
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        if (strcmp(name, colours[i].name) == 0 || strcmp(name, colours[i].number) == 0)
            return colours[i].colour;
    }
    return (struct colour){"37", "#555555"};
}
