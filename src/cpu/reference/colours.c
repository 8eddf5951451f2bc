#include "cpu/reference/colours.h"

#include "base/numbers.h"
#include "cpu/reference/values.h"
#include "cpu/reference/video.h"
#include "desc/transfer.h"

#include <math.h>

uint32_t vkhist_code_in(const struct problem *problem, const unsigned char *pixel, uint32_t index)
{
    if (problem->stored.size == 1)
        return pixel[index];
    uint16_t code = 0;
    memcpy(&code, pixel + sizeof code * index, sizeof code);
    return code;
}

/* R, G or B, of Y'CbCr too. */
static uint32_t colour_in(const struct problem *problem, const unsigned char *pixel, uint32_t index)
{
    if (!reads_ycbcr(problem))
        return vkhist_code_in(problem, pixel, index);
    uint32_t ycbcr[3];
    for (uint32_t i = 0; i < 3; i++)
        ycbcr[i] = min_u32(vkhist_code_in(problem, pixel, i), max_code_of(problem));
    return primary_of(&problem->colour.params.ycbcr, ycbcr, index);
}

uint32_t vkhist_code_value(const struct problem *problem, const unsigned char *pixel, uint32_t axis)
{
    const uint32_t source = source_of(problem, axis);
    if (!is_derived(problem, axis))
        return vkhist_code_in(problem, pixel, source - SOURCE_FIRST);
    if (source >= SOURCE_RED)
        return colour_in(problem, pixel, source - SOURCE_RED);
    const struct mix_params *mix = &problem->colour.params.mixes[axis];
    uint32_t sum = mix->bias;
    uint32_t most = 0;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t code = colour_in(problem, pixel, i);
        sum += min_u32(code, max_code_of(problem)) * mix->weights[i];
        most = max_u32(code, most);
        least = min_u32(code, least);
    }
    return source == SOURCE_MAX   ? most
           : source == SOURCE_MIN ? least
                                  : min_u32(sum >> MIX_BITS, max_code_of(problem));
}

uint32_t vkhist_corrected_value(const struct problem *problem, const unsigned char *pixel)
{
    const struct colour_params *params = &problem->colour.params;
    const uint32_t code = vkhist_code_value(problem, pixel, 0) >> params->padding;
    return min_u32(max_u32(code, params->black) - params->black, max_code_of(problem));
}

/* A double holds the product of two floats exactly, and enough of their sum to round it once more. So the
 * casts round as f32 arithmetic does, and leave a compiler nothing to fuse. */
static double with_term(double sum, double component, uint32_t weight)
{
    return (float)(sum + (float)(component * float_of(weight)));
}

static float decoded(const struct problem *problem, const float *light_lut, const unsigned char *pixel,
                     uint32_t index)
{
    return light_lut[min_u32(colour_in(problem, pixel, index), max_light_code(problem))];
}

static float light_in(const struct problem *problem, const float *light_lut, const unsigned char *pixel,
                      uint32_t index)
{
    const float light = decoded(problem, light_lut, pixel, index);
    if (!(problem->colour.reading & READ_HLG))
        return light;
    double luminance = 0;
    for (uint32_t i = 0; i < 3; i++)
        luminance = with_term(luminance, decoded(problem, light_lut, pixel, i),
                              problem->colour.params.hlg_luminance.weights[i]);
    return light * light_lut[hlg_entry(problem, (float)luminance)];
}

static void read_component(const struct problem *problem, const float *light_lut, const unsigned char *from,
                           uint32_t index, size_t count, double *values)
{
    const size_t step = pixel_size(problem);
    vkhist_read_values(problem->stored, from + (size_t)index * problem->stored.size, step, count, values);
    const bool decodes = light_lut && !(has_alpha(problem) && index + 1 == problem->channels);
    for (size_t i = 0; i < count && problem->colour.reading & READ_LINEAR; i++) {
        const uint32_t code = min_u32((uint32_t)values[i], max_code_of(problem));
        values[i] = decodes ? light_in(problem, light_lut, from + i * step, index)
                            : (float)((double)code * problem->colour.params.units[index]);
    }
}

/* The same, as the viewer sees it. */
static void read_seen(const struct problem *problem, const float *light_lut, const unsigned char *from,
                      uint32_t index, size_t count, double *values)
{
    const uint32_t colours = colour_count(problem);
    if (!transforms(problem) || index >= colours) {
        read_component(problem, light_lut, from, index, count, values);
        return;
    }
    const float *row = problem->transform.rows[index];
    for (size_t i = 0; i < count; i++)
        values[i] = row[3];
    for (uint32_t colour = 0; colour < colours; colour++) {
        double light[BLOCK_PIXELS];
        read_component(problem, light_lut, from, colour, count, light);
        for (size_t i = 0; i < count; i++)
            values[i] = with_term(values[i], light[i], bits_of(row[colour]));
    }
    for (size_t i = 0; i < count && problem->transform.knee == SRGB_KNEE; i++)
        values[i] =
            (float)(values[i] > SRGB_KNEE ? 1.055 * pow(values[i], 1 / 2.4) - 0.055 : 12.92 * values[i]);
}

void vkhist_read_colours(const struct problem *problem, const float *light_lut, const unsigned char *from,
                         uint32_t axis, size_t count, double *values)
{
    const uint32_t source = source_of(problem, axis);
    if (!is_derived(problem, axis)) {
        read_seen(problem, light_lut, from, source - SOURCE_FIRST, count, values);
        return;
    }
    const size_t step = pixel_size(problem);
    for (size_t i = 0; i < count; i++)
        values[i] = !is_float(problem->type) ? vkhist_code_value(problem, from + i * step, axis)
                    : source == SOURCE_MAX   ? -(double)INFINITY
                    : source == SOURCE_MIN   ? (double)INFINITY
                                             : -0.0;
    for (uint32_t index = 0; index < 3 && is_float(problem->type); index++) {
        const uint32_t weight = problem->colour.params.mixes[axis].weights[index];
        double component[BLOCK_PIXELS];
        read_seen(problem, light_lut, from, index, count, component);
        for (size_t i = 0; i < count; i++) {
            if (source == SOURCE_MIX)
                values[i] = with_term(values[i], component[i], weight);
            else if ((source == SOURCE_MAX ? component[i] > values[i] : component[i] < values[i]) ||
                     isnan(component[i]))
                values[i] = component[i];
        }
    }
}

void vkhist_find_visible(const struct problem *problem, const unsigned char *from, const unsigned char *mask,
                         size_t count, unsigned char *visible)
{
    double alpha[BLOCK_PIXELS];
    read_component(problem, NULL, from, problem->channels - 1, count, alpha);
    for (size_t i = 0; i < count; i++)
        visible[i] = alpha[i] != 0 && (!mask || mask[i] != 0);
}
