#include "cpu/reference/colours.h"

#include "base/numbers.h"
#include "cpu/reference/values.h"

#include <math.h>

uint32_t vkhist_code_in(const struct problem *problem, const unsigned char *pixel, uint32_t index)
{
    if (problem->stored.size == 1)
        return pixel[index];
    uint16_t code = 0;
    memcpy(&code, pixel + sizeof code * index, sizeof code);
    return code;
}

uint32_t vkhist_code_value(const struct problem *problem, const unsigned char *pixel, uint32_t axis)
{
    const uint32_t source = source_of(problem, axis);
    if (!is_derived(problem, axis))
        return vkhist_code_in(problem, pixel, source - SOURCE_FIRST);
    const struct mix_params *mix = &problem->colour.params.mixes[axis];
    uint32_t sum = mix->bias;
    uint32_t most = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t code = vkhist_code_in(problem, pixel, i);
        sum += min_u32(code, max_code_of(problem)) * mix->weights[i];
        most = code > most ? code : most;
    }
    return source == SOURCE_MAX ? most : min_u32(sum >> MIX_BITS, max_code_of(problem));
}

uint32_t vkhist_corrected_value(const struct problem *problem, const unsigned char *pixel)
{
    return min_u32(vkhist_code_value(problem, pixel, 0), max_code_of(problem));
}

static void read_component(const struct problem *problem, const float *srgb_lut, const unsigned char *from,
                           uint32_t index, size_t count, double *values)
{
    vkhist_read_values(problem->stored, from + (size_t)index * problem->stored.size, pixel_size(problem),
                       count, values);
    const bool decodes = srgb_lut && !(has_alpha(problem) && index + 1 == problem->channels);
    for (size_t i = 0; i < count && problem->colour.reading & READ_LINEAR; i++) {
        const uint32_t code = min_u32((uint32_t)values[i], max_code_of(problem));
        values[i] = decodes ? srgb_lut[code] : (float)((double)code * problem->colour.params.units[index]);
    }
}

/* A double holds the product of two floats exactly, and enough of their sum to round it once more. So the
 * casts round as f32 arithmetic does, and leave a compiler nothing to fuse. */
static double with_term(double sum, double component, uint32_t weight)
{
    return (float)(sum + (float)(component * float_of(weight)));
}

void vkhist_read_colours(const struct problem *problem, const float *srgb_lut, const unsigned char *from,
                         uint32_t axis, size_t count, double *values)
{
    const uint32_t source = source_of(problem, axis);
    if (!is_derived(problem, axis)) {
        read_component(problem, srgb_lut, from, source - SOURCE_FIRST, count, values);
        return;
    }
    const size_t step = pixel_size(problem);
    for (size_t i = 0; i < count; i++)
        values[i] = !is_float(problem->type) ? vkhist_code_value(problem, from + i * step, axis)
                    : source == SOURCE_MAX   ? -(double)INFINITY
                                             : -0.0;
    for (uint32_t index = 0; index < 3 && is_float(problem->type); index++) {
        const uint32_t weight = problem->colour.params.mixes[axis].weights[index];
        double component[BLOCK_PIXELS];
        read_component(problem, srgb_lut, from, index, count, component);
        for (size_t i = 0; i < count; i++) {
            if (source == SOURCE_MIX)
                values[i] = with_term(values[i], component[i], weight);
            else if (component[i] > values[i] || isnan(component[i]))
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
