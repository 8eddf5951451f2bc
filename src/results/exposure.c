#include "results/exposure.h"

#include "results/arrays.h"

#include <math.h>

static double within(double value, double lowest, double highest)
{
    return fmin(fmax(value, lowest), highest);
}

static double weight_in(const struct problem *problem, const vkhist_arrays *results, uint32_t counter)
{
    double weight = 0;
    for (size_t cell = 0; cell < problem->cells; cell++) {
        const double own = is_weighted(problem) ? vkhist_sums_at(problem, results, cell, counter)->sumw
                                                : (double)*count_at(problem, results, cell, counter);
        weight += isfinite(own) && own > 0 ? own : 0;
    }
    return weight;
}

/* What is above the range counts as the top bin. */
static double height_of(const struct problem *problem, const vkhist_arrays *results, uint32_t bin)
{
    return weight_in(problem, results, bin) +
           (bin + 1 == problem->bins ? weight_in(problem, results, problem->bins + COUNTER_ABOVE) : 0);
}

/* NaN if there is nothing to meter. */
static double mean_bin(const struct problem *problem, const vkhist_arrays *results,
                       const struct metering_params *settings)
{
    double total = 0;
    for (uint32_t bin = 0; bin < problem->bins; bin++)
        total += height_of(problem, results, bin);
    const double low = settings->low * total;
    const double high = settings->high * total;
    double so_far = 0;
    double moment = 0;
    for (uint32_t bin = 0; bin < problem->bins; bin++) {
        const double height = height_of(problem, results, bin);
        moment += (within(so_far + height, low, high) - within(so_far, low, high)) * bin;
        so_far += height;
    }
    return high > low ? moment / (high - low) : NAN;
}

void vkhist_exposure_advance(const struct problem *problem, const vkhist_arrays *results,
                             const struct metering_params *settings, vkhist_exposure *exposure)
{
    if (settings->reset || exposure->frames == 0 || !isfinite(exposure->adapted) ||
        !isfinite(exposure->metered))
        *exposure = (vkhist_exposure){.adapted = MIDDLE_GREY_STOPS, .metered = MIDDLE_GREY_STOPS};
    const double mean = mean_bin(problem, results, settings);
    double adapted = exposure->adapted;
    if (!isnan(mean)) {
        const struct exposure_params axis = vkhist_exposure_of(problem);
        exposure->metered = (float)(axis.first_stop + mean * axis.bin_stops);
        const double goal = within(exposure->metered, settings->darkest, settings->brightest);
        const double share = exposure->frames == 0 ? 1
                             : goal < adapted      ? settings->brighten
                                                   : settings->darken;
        adapted = share == 1 ? goal : adapted + (goal - adapted) * share;
        exposure->frames += exposure->frames != UINT32_MAX;
    }
    exposure->adapted = (float)within(adapted, settings->darkest, settings->brightest);
    const double stops = (double)MIDDLE_GREY_STOPS + settings->compensation - exposure->adapted;
    exposure->scale = (float)exp2(within(stops, -MAX_SCALE_STOPS, MAX_SCALE_STOPS));
}
