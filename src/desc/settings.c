#include "desc/settings.h"

#include "base/numbers.h"
#include "base/status.h"
#include "desc/flags.h"

#include <math.h>

#define DEFAULT_BRIGHTEN_SPEED 1
#define DEFAULT_DARKEN_SPEED 3
#define MAX_COMPENSATION 64
#define DEFAULT_CLIP 2

/* CLAHE clips and deals out whole counts, which is too coarse where a mask leaves a tile few pixels. Its
 * counts are then multiplied, up to this. */
#define AMPLE_TILE_COUNT 4096

/* Past the log2 of any double, and far from where a difference overflows. */
#define ENDLESS_STOPS 2048.0F

static float share_of_way(float speed, float seconds)
{
    return isinf(speed) ? 1 : (float)-expm1(-(double)speed * seconds);
}

static float limit_of(float stops, float none)
{
    if (stops == 0)
        return none;
    return stops == VKHIST_ZERO_STOPS ? 0 : stops;
}

static float within_stops(float stops)
{
    return fminf(fmaxf(stops, -ENDLESS_STOPS), ENDLESS_STOPS);
}

vkhist_status vkhist_metering_check(const vkhist_metering *metering, struct metering_params *params)
{
    const float high = metering->high != 0 ? metering->high : 1;
    const float brighten = metering->brighten_speed != 0 ? metering->brighten_speed : DEFAULT_BRIGHTEN_SPEED;
    const float darken = metering->darken_speed != 0 ? metering->darken_speed : DEFAULT_DARKEN_SPEED;
    const float darkest = limit_of(metering->darkest, -INFINITY);
    const float brightest = limit_of(metering->brightest, INFINITY);
    TRY(vkhist_flags_check(metering->flags, FLAGS_OF_METERING, "metering"));
    if (!(metering->seconds >= 0))
        return INVALID("metering.seconds is %s; it must be 0 or more", NUMBER(metering->seconds));
    if (!(metering->low >= 0 && metering->low < high && high <= 1))
        return INVALID("metering.low is %s and high is %s; they need 0 <= low < high <= 1",
                       NUMBER(metering->low), NUMBER(high));
    if (!(brighten > 0 && darken > 0))
        return INVALID("metering.brighten_speed is %s and darken_speed is %s; both must be above 0",
                       NUMBER(brighten), NUMBER(darken));
    if (!(darkest <= brightest))
        return INVALID("metering.darkest is %s; it must be at most metering.brightest, %s", NUMBER(darkest),
                       NUMBER(brightest));
    if (!(fabsf(metering->compensation) <= MAX_COMPENSATION))
        return INVALID("metering.compensation is %s; it must be from -%d to %d",
                       NUMBER(metering->compensation), MAX_COMPENSATION, MAX_COMPENSATION);
    *params = (struct metering_params){
        .low = metering->low,
        .high = high,
        .darkest = within_stops(darkest),
        .brightest = within_stops(brightest),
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

/* The clip limit as a share of what a tile counts. It is nudged, so that a whole tile gets the very count
 * that OpenCV works out in doubles. */
static uint32_t clip_share(double clip, uint32_t bins, uint64_t pixels)
{
    const uint64_t limit = (uint64_t)fmin(clip * (double)pixels / bins, (double)pixels);
    const uint64_t share = (uint64_t)ldexp(fmin(clip / bins, 1), CLIP_BITS);
    return (uint32_t)max_u64(share, divide_up(limit << CLIP_BITS, pixels));
}

vkhist_status vkhist_correction_check(const vkhist_correction *correction, const struct problem *problem,
                                      const struct geometry *geometry, struct correction_params *params)
{
    const double clip = correction->clip != 0 ? correction->clip : DEFAULT_CLIP;
    if (!(correction->shadows >= 0 && correction->highlights >= 0 &&
          correction->shadows + correction->highlights < 1))
        return INVALID(
            "correction.shadows is %s and highlights is %s; each must be 0 or more, and both under 1",
            NUMBER(correction->shadows), NUMBER(correction->highlights));
    if (!(clip > 0))
        return INVALID("correction.clip is %s; it must be above 0", NUMBER(clip));
    const uint64_t pixels = max_u64(tile_pixels(problem, geometry), 1);
    *params = (struct correction_params){
        .shadows = as_fixed(correction->shadows),
        .highlights = as_fixed(correction->highlights),
        .clip = clip_share(clip, problem->bins, pixels),
        .ample = (uint32_t)min_u64(pixels, AMPLE_TILE_COUNT),
        .white = interpolates(problem) ? UINT16_MAX : max_code_of(problem),
    };
    return SUCCESS;
}

struct exposure_params vkhist_exposure_of(const struct problem *problem)
{
    const double lo = log2(problem->axis[0].lo);
    const double bin_stops = (log2(problem->axis[0].hi) - lo) / problem->bins;
    return (struct exposure_params){.first_stop = (float)(lo + bin_stops / 2), .bin_stops = (float)bin_stops};
}

struct apply_params vkhist_apply_of(const struct problem *problem, const struct geometry *geometry)
{
    return (struct apply_params){
        .texels = geometry->texels,
        .width = (uint32_t)geometry->view.size[ACROSS],
        .height = (uint32_t)geometry->view.size[DOWN],
        .columns = problem->tiles[ACROSS],
        .rows = problem->tiles[DOWN],
        .tiles_across = 1 / (float)max_u64(tile_size(problem, geometry, ACROSS), 1),
        .tiles_down = 1 / (float)max_u64(tile_size(problem, geometry, DOWN), 1),
        .level_scale = (float)max_code_of(problem) / UINT16_MAX,
    };
}
