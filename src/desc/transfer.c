/* The curves are those of IEC 61966-2-1 and ITU-R BT.2100. */
#include "desc/transfer.h"

#include "base/numbers.h"

#include <math.h>

#define PQ_PEAK 10000
#define HLG_PEAK 1000
#define HLG_GAMMA 1.2 /* at that peak */

static double from_srgb(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static double from_pq(double encoded)
{
    const double m1 = 2610.0 / 16384;
    const double m2 = 2523.0 / 32;
    const double c2 = 2413.0 / 128;
    const double c3 = 2392.0 / 128;
    const double root = pow(encoded, 1 / m2);
    return PQ_PEAK * pow(fmax(root - (c3 - c2 + 1), 0) / (c2 - c3 * root), 1 / m1);
}

/* The scene's light, from 0 to 1. */
static double from_hlg(double encoded)
{
    const double a = 0.17883277;
    const double c = 0.5 - a * log(4 * a);
    return encoded <= 0.5 ? encoded * encoded / 3 : fmin((exp((encoded - c) / a) + 1 - 4 * a) / 12, 1);
}

/* From the scene's light to the display's. */
static double hlg_gain(double luminance)
{
    return HLG_PEAK * pow(luminance, HLG_GAMMA - 1);
}

size_t vkhist_light_lut_length(const struct problem *problem)
{
    const uint32_t reading = problem->colour.reading;
    return (reading & READ_DECODING ? max_light_code(problem) + 1 : 0) +
           (reading & READ_HLG ? HLG_ENTRY(HLG_BRIGHTEST) + 1 : 0);
}

float vkhist_light_lut_entry(const struct problem *problem, uint32_t index)
{
    const uint32_t max_code = max_light_code(problem);
    if (index > max_code)
        return (float)hlg_gain(float_of(HLG_DARKEST + ((index - max_code - 1) << HLG_DROPPED_BITS)));
    const double encoded = (double)index / max_code;
    if (problem->flags & VKHIST_PQ)
        return (float)from_pq(encoded);
    if (!(problem->flags & VKHIST_HLG))
        return (float)(problem->flags & VKHIST_LINEAR_CODES ? encoded : from_srgb(encoded));
    /* Grey is its own luminance. */
    const double light = from_hlg(encoded);
    return (float)(problem->colour.reading & READ_HLG ? light : light * hlg_gain(light));
}
