#include "results/exposure.h"

#include "results/arrays.h"

#include <math.h>

static double within(double value, double lowest, double highest)
{
    return fmin(fmax(value, lowest), highest);
}

static double metered_weight(const struct problem *problem, const vkhist_arrays *results, uint32_t counter)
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
    return metered_weight(problem, results, bin) +
           (bin + 1 == problem->bins ? metered_weight(problem, results, problem->bins + COUNTER_ABOVE) : 0);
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

/* The share of the way that a step of so many stops covers: all of it down to the transition, and from there
 * exponentially less. */
static double share_of_step(double way, double step, double transition)
{
    const double straight = within(way - transition, 0, step);
    return way > 0 ? 1 - (way - straight) * exp((straight - step) / transition) / way : 0;
}

static double curve_at(const struct metering_params *settings, double stops)
{
    double compensation = 0;
    double before = 0;
    for (uint32_t i = 0; i < settings->curve_points; i++) {
        const double at = ((settings->curve[i] & UINT16_MAX) - (double)CURVE_ZERO) / CURVE_STEPS_A_STOP;
        const double height = ((settings->curve[i] >> 16) - (double)CURVE_ZERO) / CURVE_STEPS_A_STOP;
        if (i == 0 || stops > before)
            compensation +=
                (height - compensation) * (i == 0 ? 1 : fmin((stops - before) / (at - before), 1));
        before = at;
    }
    return compensation;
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
        double share = goal < adapted ? settings->brighten : settings->darken;
        if (settings->transition != 0)
            share = share_of_step(fabs(goal - adapted), share, settings->transition);
        adapted = exposure->frames == 0 || share == 1 ? goal : adapted + (goal - adapted) * share;
        exposure->frames += exposure->frames != UINT32_MAX;
    }
    exposure->adapted = (float)within(adapted, settings->darkest, settings->brightest);
    const double stops = (double)MIDDLE_GREY_STOPS + settings->compensation +
                         curve_at(settings, exposure->adapted) - exposure->adapted;
    exposure->scale = (float)exp2(within(stops, -MAX_SCALE_STOPS, MAX_SCALE_STOPS));
}
