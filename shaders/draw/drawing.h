/* The colour of one pixel of a scope. It is both C and GLSL, so that the CPU and the devices draw alike.
 *
 * A pixel takes the mean of the counts under a box filter. The box is as wide as the pixel or as a bin,
 * whichever is wider: that averages when it shrinks the counts, and interpolates when it enlarges them. Its
 * weights are integers, since near black a rounding error in one would show. */
#ifndef VKHIST_DRAWING_H
#define VKHIST_DRAWING_H

#include "interface/scope.h"

#ifdef VULKAN
#define FUNCTION
#define COUNTS uint /* the word where they start */
#define COUNT_AT(source, index) counts[(source) + (index)]
#define TO_FLOAT float
#define min_u32 min
#define max_u32 max
#define fminf min
#define fmaxf max
#define fabsf abs
#define sqrtf sqrt
#else
#include "base/numbers.h"

#include <math.h>

#define FUNCTION static inline
#define COUNTS const uint64_t *
#define COUNT_AT(source, index) (source)[index]
#define TO_FLOAT(number) ((float)(number))
#endif

/* A box covers no more bins or columns than this, which bounds the work for a tiny drawing. */
#define MAX_BOX_CELLS 64U

/* A trace is at 71% of full brightness where it is this much denser than samples that are spread evenly. */
#define WAVEFORM_KNEE 8.0F
#define VECTORSCOPE_KNEE 40.0F

#define BAR_BRIGHTNESS 0.62F
#define GRATICULE 0.16F
#define TARGET_SIZE 0.028F /* from its middle to its side, over the radius */

struct colour_sum {
    float rgb[3];
};

/* In units that make a cell, which is a bin or a column, `cell` wide. */
struct box {
    uint32_t start;
    uint32_t end;
    uint32_t cell;
};

FUNCTION STRUCT box box_of(uint32_t pixel, uint32_t pixels, uint32_t cells)
{
    const uint32_t centre = (2U * pixel + 1U) * cells;
    const uint32_t radius = min_u32(max_u32(cells, pixels), MAX_BOX_CELLS * pixels);
    STRUCT box area;
    area.start = max_u32(centre, radius) - radius;
    area.end = min_u32(centre + radius, 2U * pixels * cells);
    area.cell = 2U * pixels;
    return area;
}

FUNCTION float weight_in(STRUCT box area, uint32_t cell)
{
    return TO_FLOAT(min_u32(area.end, (cell + 1U) * area.cell) - max_u32(area.start, cell * area.cell)) /
           TO_FLOAT(area.end - area.start);
}

/* Of the bins that follow `first`. */
FUNCTION float mean_count(COUNTS source, uint32_t first, STRUCT box bins)
{
    float sum = 0.0F;
    for (uint32_t bin = bins.start / bins.cell; bin * bins.cell < bins.end; bin++)
        sum += TO_FLOAT(COUNT_AT(source, first + bin)) * weight_in(bins, bin);
    return sum;
}

/* Steep at first, so that a few pixels still show. */
FUNCTION float brightness_of(float density)
{
    return sqrtf(density / (density + 1.0F));
}

FUNCTION STRUCT colour_sum with_tint(STRUCT colour_sum sum, uint32_t tint, float strength)
{
    sum.rgb[0] += strength * TO_FLOAT(tint & 0xffU);
    sum.rgb[1] += strength * TO_FLOAT(tint >> 8 & 0xffU);
    sum.rgb[2] += strength * TO_FLOAT(tint >> 16);
    return sum;
}

FUNCTION STRUCT colour_sum grey_of(float strength)
{
    STRUCT colour_sum sum;
    sum.rgb[0] = sum.rgb[1] = sum.rgb[2] = 255.0F * strength;
    return sum;
}

/* Lines at the ends, and at each quarter between. */
FUNCTION STRUCT colour_sum graticule_at(uint32_t pixel, uint32_t pixels)
{
    const uint32_t quarter = (4U * pixel + 3U) / pixels;
    return grey_of(quarter * pixels / 4U == pixel || pixel + 1U == pixels ? GRATICULE : 0.0F);
}

/* Of a histogram's bars, the one whose height sets the scale: its rank from 1, where `used` are not empty. */
FUNCTION uint32_t rank_under_spikes(STRUCT scope_params scope, uint32_t used)
{
    return 1U + min_u32(scope.channels * (scope.bins / 64U + 1U), used / 2U);
}

/* The count at a histogram's top. */
FUNCTION float full_count(uint32_t tallest, uint32_t under_spikes)
{
    return 1.05F * fmaxf(fminf(TO_FLOAT(tallest), 2.0F * TO_FLOAT(under_spikes)), 1.0F);
}

/* Here and below, y counts up from the bottom. */
FUNCTION STRUCT colour_sum histogram_at(STRUCT scope_params scope, COUNTS source, float full, uint32_t x,
                                        uint32_t y)
{
    const STRUCT box bins = box_of(x, scope.width, scope.bins);
    STRUCT colour_sum sum = graticule_at(x, scope.width);
    for (uint32_t channel = 0U; channel < scope.channels; channel++) {
        const float bar =
            mean_count(source, channel * scope.stride, bins) / full * scope.gain * TO_FLOAT(scope.height);
        sum = with_tint(sum, scope.tints[channel],
                        BAR_BRIGHTNESS * fminf(fmaxf(bar - TO_FLOAT(y), 0.0F), 1.0F));
    }
    return sum;
}

/* Each column is divided by its own pixels, since one with more than its neighbours must not be a brighter
 * stripe. */
FUNCTION float trace_at(STRUCT scope_params scope, COUNTS source, uint32_t channel, STRUCT box columns,
                        STRUCT box bins)
{
    const uint32_t least = scope.picture_width / scope.columns;
    const uint32_t spare = scope.picture_width % scope.columns;
    float share = 0.0F;
    for (uint32_t column = columns.start / columns.cell; column * columns.cell < columns.end; column++) {
        const uint32_t width =
            max_u32(least + (column * spare % scope.columns + spare >= scope.columns ? 1U : 0U), 1U);
        share += mean_count(source, (column * scope.channels + channel) * scope.stride, bins) *
                 weight_in(columns, column) / TO_FLOAT(width);
    }
    return brightness_of(share * TO_FLOAT(scope.bins) / TO_FLOAT(scope.picture_height) * scope.gain /
                         WAVEFORM_KNEE);
}

FUNCTION STRUCT colour_sum waveform_at(STRUCT scope_params scope, COUNTS source, uint32_t x, uint32_t y)
{
    const uint32_t panels = scope.kind == SCOPE_PARADE ? scope.channels : 1U;
    const uint32_t panel = ((x + 1U) * panels - 1U) / scope.width;
    const uint32_t left = panel * scope.width / panels;
    const STRUCT box columns = box_of(x - left, (panel + 1U) * scope.width / panels - left, scope.columns);
    const STRUCT box bins = box_of(y, scope.height, scope.bins);
    STRUCT colour_sum sum = graticule_at(y, scope.height);
    for (uint32_t channel = panel; channel < (panels == 1U ? scope.channels : panel + 1U); channel++)
        sum = with_tint(sum, scope.tints[channel], trace_at(scope, source, channel, columns, bins));
    return sum;
}

/* A line one pixel wide, from so many pixels away. */
FUNCTION float line_at(float distance)
{
    return fmaxf(1.0F - fabsf(distance), 0.0F);
}

/* It fills the largest square in the middle of the drawing. */
FUNCTION STRUCT colour_sum vectorscope_at(STRUCT scope_params scope, COUNTS source, uint32_t x, uint32_t y)
{
    const uint32_t side = min_u32(scope.width, scope.height);
    x -= (scope.width - side) / 2U;
    y -= (scope.height - side) / 2U;
    if (max_u32(x, y) >= side)
        return grey_of(0.0F);
    const STRUCT box rows = box_of(y, side, scope.bins);
    const STRUCT box bins = box_of(x, side, scope.bins);
    float count = 0.0F;
    for (uint32_t row = rows.start / rows.cell; row * rows.cell < rows.end; row++)
        count += mean_count(source, row * scope.bins, bins) * weight_in(rows, row);
    const float share = count / TO_FLOAT(max_u32(scope.picture_width, 1U)) / TO_FLOAT(scope.picture_height);
    float strength = brightness_of(share * TO_FLOAT(scope.bins * scope.bins) * scope.gain / VECTORSCOPE_KNEE);

    const float radius = TO_FLOAT(side) / 2.0F;
    const float cb = (TO_FLOAT(x) + 0.5F) / radius - 1.0F;
    const float cr = (TO_FLOAT(y) + 0.5F) / radius - 1.0F;
    for (uint32_t i = 0U; i < 6U; i++) {
        const float turn = i < 3U ? 1.0F : -1.0F;
        const float away =
            fmaxf(fabsf(cb - turn * scope.targets[i % 3U][0]), fabsf(cr - turn * scope.targets[i % 3U][1]));
        strength += 0.7F * line_at((away - TARGET_SIZE) * radius);
    }
    const float circle = line_at((sqrtf(cb * cb + cr * cr) - 1.0F) * radius + 1.0F);
    STRUCT colour_sum sum = grey_of(GRATICULE * (x == side / 2U || y == side / 2U ? 1.0F : 2.0F * circle));
    /* Roughly the colour that has this chroma, lightened so that all of them show. */
    const float red = 0.6F + 1.55F * cr;
    const float green = 0.6F - 0.2F * cb - 0.45F * cr;
    const float blue = 0.6F + 1.85F * cb;
    const float most = fmaxf(fmaxf(red, green), blue);
    sum.rgb[0] += 255.0F * strength * fmaxf(red / most, 0.2F);
    sum.rgb[1] += 255.0F * strength * fmaxf(green / most, 0.2F);
    sum.rgb[2] += 255.0F * strength * fmaxf(blue / most, 0.2F);
    return sum;
}

/* Codes, which may pass 255. `row` counts down from the top, and `full` is only for a histogram. */
FUNCTION STRUCT colour_sum scope_at(STRUCT scope_params scope, COUNTS source, float full, uint32_t x,
                                    uint32_t row)
{
    const uint32_t y = scope.height - 1U - row;
    if (scope.kind == SCOPE_HISTOGRAM)
        return histogram_at(scope, source, full, x, y);
    if (scope.kind == SCOPE_VECTORSCOPE)
        return vectorscope_at(scope, source, x, y);
    return waveform_at(scope, source, x, y);
}

#endif
