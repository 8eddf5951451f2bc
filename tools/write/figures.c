#include "write/figures.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const figure_names[FIGURES] = {"count", "sumw", "sumw2", "cumulative"};
const char *const outside_names[OUTSIDE_TALLIES] = {"below", "above", "nan"};

static struct number whole_text(uint64_t low, uint64_t high)
{
    struct number number = {.is_finite = true};
    char *digit = number.text + sizeof number.text - 1;
    uint64_t words[] = {high >> 32, high & UINT32_MAX, low >> 32, low & UINT32_MAX};
    while (words[0] | words[1]) {
        uint64_t rest = 0;
        for (size_t i = 0; i < 4; i++) {
            rest = rest << 32 | words[i];
            words[i] = rest / 10;
            rest %= 10;
        }
        *--digit = (char)('0' + rest);
    }
    low = words[2] << 32 | words[3];
    do {
        *--digit = (char)('0' + low % 10);
        low /= 10;
    } while (low != 0);
    memmove(number.text, digit, (size_t)(number.text + sizeof number.text - digit));
    return number;
}

struct number number_text(double value)
{
    if (!signbit(value) && value < 1e15 && value == floor(value))
        return whole_text((uint64_t)value, 0);
    struct number number = {"nan", isfinite(value)};
    for (int digits = DBL_DIG; !isnan(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

bool has_figure(const struct histograms *result, enum figure figure)
{
    return figure == COUNT ||
           (figure == CUMULATIVE ? result->options->cumulative : result->weights != VKHIST_UNWEIGHTED);
}

struct tally tally_at(const struct histogram *histogram, uint32_t counter)
{
    static const vkhist_outside_sums none;
    if (counter < histogram->bins)
        return (struct tally){histogram->counts[counter],
                              histogram->sums ? histogram->sums[counter] : none.nan};
    const vkhist_outside *counts = histogram->outside;
    const vkhist_outside_sums *sums = histogram->sums ? histogram->outside_sums : &none;
    const struct tally outside[] = {
        {counts->below, sums->below}, {counts->above, sums->above}, {counts->nan, sums->nan}};
    return outside[counter - histogram->bins];
}

void tally_add(struct tally *total, struct tally part)
{
    uint64_t *exact = total->sums.exact_sumw;
    total->count += part.count;
    total->sums.sumw += part.sums.sumw;
    exact[0] += part.sums.exact_sumw[0];
    exact[1] += part.sums.exact_sumw[1] + (exact[0] < part.sums.exact_sumw[0]);
}

struct number figure_text(const struct histograms *result, const struct tally *tally, enum figure figure)
{
    if (figure == COUNT || result->weights == VKHIST_UNWEIGHTED)
        return whole_text(tally->count, 0);
    if (weights_are_floats(result->weights))
        return number_text(figure == SUMW2 ? tally->sums.sumw2 : tally->sums.sumw);
    const uint64_t *exact = figure == SUMW2 ? tally->sums.exact_sumw2 : tally->sums.exact_sumw;
    return whole_text(exact[0], exact[1]);
}

struct shape shape_of(const struct histograms *result)
{
    const struct options *options = result->options;
    struct shape shape = {""};
    char *end = shape.text;
    if (options->batch)
        end += sprintf(end, "%zu, ", place_of(result, result->cells).image);
    if (options->tile_columns)
        end += sprintf(end, "%" PRIu32 ", %" PRIu32 ", ", options->tile_rows, options->tile_columns);
    if (result->channels > 1 && !is_joint(result))
        end += sprintf(end, "%" PRIu32 ", ", result->channels);
    for (uint32_t i = 0; i < dimensions_of(result); i++)
        end +=
            sprintf(end, "%s%" PRIu32, i ? ", " : "", is_joint(result) ? result->axes[i].bins : result->bins);
    return shape;
}
