#include "desc/settings.h"

#include "base/numbers.h"
#include "base/status.h"

#include <inttypes.h>
#include <math.h>

#define DEFAULT_BRIGHTEN_SPEED 1
#define DEFAULT_DARKEN_SPEED 3
#define MAX_COMPENSATION 64
#define DEFAULT_CLIP 2

/* Past the log2 of any double, and far from where a difference overflows. */
#define ENDLESS_STOPS 2048.0F

static float share_of_way(float speed, float seconds)
{
    return isinf(speed) ? 1 : (float)-expm1(-(double)speed * seconds);
}

static float within_stops(float stops)
{
    return fminf(fmaxf(stops, -ENDLESS_STOPS), ENDLESS_STOPS);
}

vkhist_status vkhist_metering_check(const vkhist_metering *metering, struct settings_params *settings)
{
    const float high = metering->high != 0 ? metering->high : 1;
    const float brighten = metering->brighten_speed != 0 ? metering->brighten_speed : DEFAULT_BRIGHTEN_SPEED;
    const float darken = metering->darken_speed != 0 ? metering->darken_speed : DEFAULT_DARKEN_SPEED;
    const bool limited = metering->darkest != 0 || metering->brightest != 0;
    if (metering->flags & ~VKHIST_RESET)
        return FAIL(VKHIST_INVALID, "metering.flags is %#x; it must be 0 or VKHIST_RESET",
                    (unsigned)metering->flags);
    if (!(metering->seconds >= 0))
        return FAIL(VKHIST_INVALID, "metering.seconds is %g; it must be 0 or more", metering->seconds);
    if (!(metering->low >= 0 && metering->low < high && high <= 1))
        return FAIL(VKHIST_INVALID, "metering.low is %g and high is %g; they need 0 <= low < high <= 1",
                    metering->low, high);
    if (!(brighten > 0 && darken > 0))
        return FAIL(VKHIST_INVALID,
                    "metering.brighten_speed is %g and darken_speed is %g; both must be above 0", brighten,
                    darken);
    if (!(metering->darkest <= metering->brightest))
        return FAIL(VKHIST_INVALID, "metering.darkest is %g; it must be at most metering.brightest, %g",
                    metering->darkest, metering->brightest);
    if (!(fabsf(metering->compensation) <= MAX_COMPENSATION))
        return FAIL(VKHIST_INVALID, "metering.compensation is %g; it must be from -%d to %d",
                    metering->compensation, MAX_COMPENSATION, MAX_COMPENSATION);
    *settings = (struct settings_params){
        .low = metering->low,
        .high = high,
        .darkest = limited ? within_stops(metering->darkest) : -ENDLESS_STOPS,
        .brightest = limited ? within_stops(metering->brightest) : ENDLESS_STOPS,
        .compensation = metering->compensation,
        .brighten = share_of_way(brighten, metering->seconds),
        .darken = share_of_way(darken, metering->seconds),
        .reset = metering->flags & VKHIST_RESET,
    };
    return SUCCESS;
}

/* Rounded up, so that a tenth of ten pixels is one. */
static uint32_t as_fixed(double share)
{
    return (uint32_t)fmin(ceil(ldexp(share, 32)), UINT32_MAX);
}

vkhist_status vkhist_correction_check(const vkhist_correction *correction, uint64_t tile_pixels,
                                      uint32_t bins, struct settings_params *settings)
{
    const double clip = correction->clip != 0 ? correction->clip : DEFAULT_CLIP;
    if (!(correction->shadows >= 0 && correction->highlights >= 0 &&
          correction->shadows + correction->highlights < 1))
        return FAIL(VKHIST_INVALID,
                    "correction.shadows is %g and highlights is %g; each must be 0 or more, and both under 1",
                    correction->shadows, correction->highlights);
    if (!(clip > 0))
        return FAIL(VKHIST_INVALID, "correction.clip is %g; it must be above 0", clip);
    *settings = (struct settings_params){
        .shadows = as_fixed(correction->shadows),
        .highlights = as_fixed(correction->highlights),
        .clip = (uint32_t)fmin(fmax(clip * (double)tile_pixels / bins, 1), UINT32_MAX),
    };
    return SUCCESS;
}

struct post_params vkhist_post_of(const struct problem *problem)
{
    struct post_params post = {.histograms = (uint32_t)histogram_count(problem),
                               .fractions = problem->fraction_count};
    for (uint32_t i = 0; i < problem->axes; i++) {
        const vkhist_axis *axis = &problem->axis[i];
        post.axis_flags |= ((is_float(problem->type) ? 0 : EDGES_WHOLE) | (is_even(axis) ? 0 : EDGES_LOG) |
                            (is_automatic(axis) ? EDGES_AUTOMATIC : 0))
                           << 8 * i;
    }
    if (problem->operation == VKHIST_EXPOSURE) {
        const double lo = log2(problem->axis[0].lo);
        const double bin_stops = (log2(problem->axis[0].hi) - lo) / problem->bins;
        post.first_stop = (float)(lo + bin_stops / 2);
        post.bin_stops = (float)bin_stops;
    }
    post.lut_scale = (float)(problem->bins - 1) / (float)max_u64(vkhist_cell_pixels(problem), 1);
    return post;
}

static float tiles_a_pixel(const struct problem *problem, enum dimension d)
{
    return 1 / (float)max_u64(tile_size(problem, d), 1);
}

struct apply_params vkhist_apply_of(const struct problem *problem)
{
    return (struct apply_params){
        .width = (uint32_t)problem->view.size[ACROSS],
        .height = (uint32_t)problem->view.size[DOWN],
        .tiles_across = tiles_a_pixel(problem, ACROSS),
        .tiles_down = tiles_a_pixel(problem, DOWN),
    };
}
