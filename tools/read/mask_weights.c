/* Reads a mask or weights: a file with one value for each pixel of the input. */
#include "common/paths.h"
#include "common/report.h"
#include "read/read.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double value_at(const struct source *source, size_t index)
{
    return sample_value(source->type, source->buffer, index);
}

static void replace_samples(struct source *source, void *samples, vkhist_type type)
{
    free(source->buffer);
    source->buffer = samples;
    source->type = type;
    source->channels = 1;
    source->size = source_pixels(source) * vkhist_type_size(type);
}

/* Editors save a black and white mask as RGB or RGBA too. An alpha channel that hides something may be meant
 * as the mask, or not. */
static bool flatten_mask(const struct source *mask, uint8_t *flat)
{
    const bool has_alpha = source_has_alpha(mask);
    for (size_t pixel = 0; pixel < source_pixels(mask); pixel++) {
        for (uint32_t channel = 0; channel < mask->channels; channel++) {
            const double value = value_at(mask, pixel * mask->channels + channel);
            const bool is_alpha = has_alpha && channel + 1 == mask->channels;
            flat[pixel] = channel == 0 ? value != 0 : flat[pixel];
            if (isnan(value))
                return FAILED("--mask: %s: value %zu is NaN", mask->input.name, pixel);
            if ((value != 0) != flat[pixel] && !(is_alpha && value != 0))
                return FAILED("--mask: %s: is ambiguous: at pixel %" PRIu64 ",%" PRIu64
                              " only some channels are 0; save it as grey",
                              mask->input.name, pixel % mask->width, pixel / mask->width);
        }
    }
    return true;
}

bool mask_open(struct source *mask, const struct options *options)
{
    const struct read_as as = {.has_type =
                                   has_extension(options->mask, "raw") || has_extension(options->mask, "bin"),
                               .encoding = options->input_as.encoding,
                               .type_flag = "the extension .raw, with a byte for each pixel,",
                               .column_flag = "a file of one column"};
    if (!source_open(mask, options->mask, &as) || !source_make_whole(mask))
        return false;
    if (mask->type == VKHIST_U8 && mask->channels == 1)
        return true;
    uint8_t *flat = malloc((size_t)source_pixels(mask) + 1);
    bool flattened = flat ? flatten_mask(mask, flat) : FAILED("--mask: out of memory");
    replace_samples(mask, flat, VKHIST_U8);
    return flattened;
}

vkhist_weights weights_type(const struct source *weights)
{
    return weights->buffer ? types[weights->type].weights : VKHIST_UNWEIGHTED;
}

static bool fit_u32(const struct source *weights)
{
    for (size_t i = 0; i < source_pixels(weights); i++) {
        const double value = value_at(weights, i);
        if (!(value >= 0 && value <= UINT32_MAX && value == floor(value)))
            return false;
    }
    return true;
}

static bool round_to_f32(const struct source *weights, float *rounded)
{
    for (size_t i = 0; i < source_pixels(weights); i++) {
        const double value = value_at(weights, i);
        if (isfinite(value) && value != 0 && (fabs(value) > FLT_MAX || fabs(value) < FLT_MIN))
            return FAILED("--weights: %s: weight %zu is %g, outside the range of f32", weights->input.name, i,
                          value);
        rounded[i] = (float)value;
    }
    return true;
}

bool weights_open(struct source *weights, const struct options *options)
{
    if (!source_open(weights, options->weights, &options->weights_as) || !source_make_whole(weights))
        return false;
    if (weights->channels != 1)
        return FAILED("--weights: %s: has %" PRIu32 " channels, not one", weights->input.name,
                      weights->channels);
    if (weights_type(weights) != VKHIST_UNWEIGHTED)
        return true;
    void *converted = calloc((size_t)source_pixels(weights) + 1, sizeof(uint32_t));
    if (!converted)
        return FAILED("--weights: out of memory");
    const bool whole = fit_u32(weights);
    for (size_t i = 0; whole && i < source_pixels(weights); i++)
        ((uint32_t *)converted)[i] = (uint32_t)value_at(weights, i);
    const bool good = whole || round_to_f32(weights, converted);
    replace_samples(weights, converted, whole ? VKHIST_U32 : VKHIST_F32);
    return good;
}

static bool is_flat(const struct source *source)
{
    return source->width == source_pixels(source) || source->width == 1;
}

bool shapes_match(const struct source *per_pixel, const struct source *source)
{
    if (!per_pixel->buffer)
        return true;
    const bool same_image = per_pixel->width == source->width && per_pixel->height == source->height;
    if (source_pixels(per_pixel) == source_pixels(source)
            ? same_image || is_flat(per_pixel) || is_flat(source)
            : same_image && per_pixel->images == 1)
        return true;
    return FAILED("%s: has %" PRIu64 " values in rows of %" PRIu64 ", but %s has %" PRIu64
                  " pixels in rows of %" PRIu64,
                  per_pixel->input.name, source_pixels(per_pixel), per_pixel->width, source->input.name,
                  source_pixels(source), source->width);
}
