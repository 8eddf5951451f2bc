#include "desc/metering.h"

#include "base/status.h"
#include "desc/flags.h"

#include <math.h>

#define DEFAULT_BRIGHTEN_SPEED 1
#define DEFAULT_DARKEN_SPEED 3
#define MAX_COMPENSATION 64
#define MAX_CURVE_STOPS 120

#define DEFAULT_CENTRE_RADIUS 0.5F
#define DEFAULT_SPOT_RADIUS 0.075F
#define MAX_RADIUS 2

/* Past the log2 of any double, and far from where a difference overflows. */
#define ENDLESS_STOPS 2048.0F

/* A shorter transition is as none, and a device could take it as 0. */
#define MIN_TRANSITION 0x1p-20F

static_assert(CURVE_POINTS == VKHIST_MAX_CURVE_POINTS, "the push constants hold them all");

/* What a frame covers: its stops if there is a transition, else its share of the way. */
static float step_of(float speed, const vkhist_metering *metering)
{
    const double step = isinf(speed) ? INFINITY : (double)speed * metering->seconds;
    return (float)(metering->transition != 0 ? fmin(step, 0x1p64) : -expm1(-step));
}

static vkhist_status check_adaptation(const vkhist_metering *metering, struct metering_params *params)
{
    const float brighten = metering->brighten_speed != 0 ? metering->brighten_speed : DEFAULT_BRIGHTEN_SPEED;
    const float darken = metering->darken_speed != 0 ? metering->darken_speed : DEFAULT_DARKEN_SPEED;
    if (!(metering->seconds >= 0))
        return INVALID("metering.seconds is %s; it must be 0 or more", NUMBER(metering->seconds));
    if (!(brighten > 0 && darken > 0))
        return INVALID("metering.brighten_speed is %s and darken_speed is %s; both must be above 0",
                       NUMBER(brighten), NUMBER(darken));
    if (!(metering->transition >= 0 && metering->transition <= ENDLESS_STOPS))
        return INVALID("metering.transition is %s; it must be from 0 to %s stops",
                       NUMBER(metering->transition), NUMBER(ENDLESS_STOPS));
    params->brighten = step_of(brighten, metering);
    params->darken = step_of(darken, metering);
    params->transition = metering->transition != 0 ? fmaxf(metering->transition, MIN_TRANSITION) : 0;
    return SUCCESS;
}

/* What the caller's unit has at 0 stops. */
static float origin_of(const vkhist_metering *metering)
{
    return metering->flags & VKHIST_EV100 ? VKHIST_EV100_OFFSET : 0;
}

static float limit_of(float given, float none)
{
    if (given == 0)
        return none;
    return given == VKHIST_ZERO_STOPS ? 0 : given;
}

static float within_stops(float stops)
{
    return fminf(fmaxf(stops, -ENDLESS_STOPS), ENDLESS_STOPS);
}

static vkhist_status check_limits(const vkhist_metering *metering, struct metering_params *params)
{
    const float high = metering->high != 0 ? metering->high : 1;
    const float darkest = limit_of(metering->darkest, -INFINITY);
    const float brightest = limit_of(metering->brightest, INFINITY);
    if (!(metering->low >= 0 && metering->low < high && high <= 1))
        return INVALID("metering.low is %s and high is %s; they need 0 <= low < high <= 1",
                       NUMBER(metering->low), NUMBER(high));
    if (!(darkest <= brightest))
        return INVALID("metering.darkest is %s; it must be at most metering.brightest, %s", NUMBER(darkest),
                       NUMBER(brightest));
    params->low = metering->low;
    params->high = high;
    params->darkest = within_stops(darkest - origin_of(metering));
    params->brightest = within_stops(brightest - origin_of(metering));
    return SUCCESS;
}

static uint32_t curve_steps(float stops)
{
    return (uint32_t)lround((double)stops * CURVE_STEPS_A_STOP + CURVE_ZERO);
}

static vkhist_status check_compensation(const vkhist_metering *metering, struct metering_params *params)
{
    if (!(fabsf(metering->compensation) <= MAX_COMPENSATION))
        return INVALID("metering.compensation is %s; it must be from -%d to %d",
                       NUMBER(metering->compensation), MAX_COMPENSATION, MAX_COMPENSATION);
    CHECK_LIMIT(metering, curve_points, VKHIST_MAX_CURVE_POINTS);
    if ((metering->curve_points != 0) != (metering->curve != NULL))
        return INVALID("metering.curve and metering.curve_points need each other");
    for (uint32_t i = 0; i < metering->curve_points; i++) {
        const vkhist_curve_point point = metering->curve[i];
        if (!(fabsf(point.stops) <= MAX_CURVE_STOPS && fabsf(point.compensation) <= MAX_CURVE_STOPS))
            return INVALID("metering.curve[%" PRIu32 "] is %s and %s; each must be from -%d to %d", i,
                           NUMBER(point.stops), NUMBER(point.compensation), MAX_CURVE_STOPS, MAX_CURVE_STOPS);
        params->curve[i] = curve_steps(point.stops - origin_of(metering)) | curve_steps(point.compensation)
                                                                                << 16;
        if (i != 0 && (params->curve[i] & UINT16_MAX) <= (params->curve[i - 1] & UINT16_MAX))
            return INVALID("metering.curve[%" PRIu32
                           "].stops is %s; it must be above the one before, by 1/256 or "
                           "more",
                           i, NUMBER(point.stops));
    }
    params->compensation = metering->compensation;
    params->curve_points = metering->curve_points;
    return SUCCESS;
}

static vkhist_status check_pre_exposure(float given, struct geometry *geometry,
                                        struct metering_params *params)
{
    const float scale = given != 0 ? given : 1;
    if (scale != VKHIST_LAST_SCALE && !is_scale(scale))
        return INVALID("metering.pre_exposure is %s; it must be from 2^-126 to 2^126, or VKHIST_LAST_SCALE",
                       NUMBER(given));
    params->pre_exposure = scale;
    geometry->unscale = scale == VKHIST_LAST_SCALE ? UNSCALE_FROM_BUFFER
                        : scale == 1               ? 0
                                                   : bits_of(unscale_of(scale));
    return SUCCESS;
}

/* The pixel that has the place. */
static uint32_t centre_in(uint64_t size, float shift)
{
    return (uint32_t)min_u64((uint64_t)((0.5 + shift) * (double)size), max_u64(size, 1) - 1);
}

static vkhist_status check_pattern(const vkhist_metering *metering, const struct problem *problem,
                                   struct geometry *geometry)
{
    const uint64_t *size = geometry->view.size;
    const float *centre = metering->centre;
    const bool is_spot = metering->pattern == VKHIST_SPOT;
    const float radius = metering->radius != 0 ? metering->radius
                         : is_spot             ? DEFAULT_SPOT_RADIUS
                                               : DEFAULT_CENTRE_RADIUS;
    if (!(radius > 0 && radius <= MAX_RADIUS))
        return INVALID("metering.radius is %s; it must be from 0 to %d", NUMBER(radius), MAX_RADIUS);
    if (!(fabsf(centre[0]) <= 0.5F && fabsf(centre[1]) <= 0.5F))
        return INVALID("metering.centre is %s and %s; each must be from -0.5 to 0.5", NUMBER(centre[0]),
                       NUMBER(centre[1]));
    if (metering->pattern == VKHIST_AVERAGE)
        return SUCCESS;
    if (!is_spot && metering->pattern != VKHIST_CENTRE_WEIGHTED)
        return INVALID("metering.pattern is %d; it must be a vkhist_pattern", (int)metering->pattern);
    if (has_tiles(problem))
        return INVALID("metering.pattern cannot go with desc.tile_columns or tile_rows");
    if (max_u64(size[ACROSS], size[DOWN]) > MAX_PATTERN_SIZE)
        return INVALID("metering.pattern is on a region of %" PRIu64 "x%" PRIu64 "; the limit is %d each way",
                       size[ACROSS], size[DOWN], MAX_PATTERN_SIZE);
    const double pixels = radius * (double)(size[ACROSS] + size[DOWN]) / 2;
    geometry->pattern = (struct pattern_params){
        .centre = centre_in(size[ACROSS], centre[0]) | centre_in(size[DOWN], centre[1]) << 16,
        .radius = (uint32_t)fmin(fmax(round(pixels), 1), UINT16_MAX) | (is_spot ? 0xffff0000U : 0),
    };
    return SUCCESS;
}

vkhist_status vkhist_metering_check(const vkhist_metering *metering, const struct problem *problem,
                                    struct geometry *geometry, struct metering_params *params)
{
    *params = (struct metering_params){.reset = metering->flags & VKHIST_RESET};
    TRY(vkhist_flags_check(metering->flags, FLAGS_OF_METERING, "metering"));
    TRY(check_adaptation(metering, params));
    TRY(check_limits(metering, params));
    TRY(check_compensation(metering, params));
    TRY(check_pre_exposure(metering->pre_exposure, geometry, params));
    return check_pattern(metering, problem, geometry);
}

struct exposure_params vkhist_exposure_of(const struct problem *problem)
{
    const double lo = log2(problem->axis[0].lo);
    const double bin_stops = (log2(problem->axis[0].hi) - lo) / problem->bins;
    return (struct exposure_params){.first_stop = (float)(lo + bin_stops / 2), .bin_stops = (float)bin_stops};
}
