#include "cpu/light.h"

#include "base/numbers.h"
#include "cpu/reference/video.h"
#include "desc/transfer.h"

#include <math.h>

size_t vkhist_light_entries(const struct problem *problem)
{
    if (decodes_whole_pixels(problem))
        return vkhist_light_lut_length(problem);
    return is_float(problem->type) && problem->stored.size <= 2 ? (size_t)1 << 8 * problem->stored.size : 0;
}

static float undecoded(const struct problem *problem, size_t channel, uint32_t code)
{
    return (float)min_u32(code, max_code_of(problem)) * problem->colour.params.units[channel];
}

static float light_of(const struct problem *problem, uint32_t code)
{
    if (problem->colour.reading & READ_DECODING)
        return vkhist_light_lut_entry(
            problem, decodes_whole_pixels(problem) ? code : min_u32(code, max_code_of(problem)));
    if (!is_float(problem->stored))
        return undecoded(problem, 0, code);
    double half = 0;
    vkhist_read_values(problem->stored, (const unsigned char *)&(uint16_t){(uint16_t)code}, 0, 1, &half);
    return (float)half;
}

void vkhist_light_write(const struct problem *problem, float *light)
{
    for (size_t code = 0; code < vkhist_light_entries(problem); code++)
        light[code] = light_of(problem, (uint32_t)code);
}

static void read_block_component(const struct problem *problem, const float *light, const struct block *block,
                                 size_t index, float *restrict to)
{
    const size_t size = problem->stored.size;
    const size_t step = pixel_size(problem);
    const size_t pixels = block->pixels;
    const unsigned char *from = block->samples + index * size;
    if (size == sizeof *to) {
        EACH_PADDED (pixels)
            memcpy(&to[i], from + i * step, sizeof *to);
    } else if (problem->colour.reading & READ_LINEAR && has_alpha(problem) &&
               index + 1 == problem->channels) {
        EACH_PADDED (pixels)
            to[i] = undecoded(problem, index, unsigned_at(size, from + i * step));
    } else {
        EACH_PADDED (pixels)
            to[i] = light[unsigned_at(size, from + i * step)];
    }
}

/* Each product is rounded in a statement of its own, so that no compiler fuses it with a sum. */
static void mix_light(const struct mix_params *mix, float (*restrict colours)[BLOCK_PIXELS], size_t pixels,
                      float *restrict to)
{
    const float weights[3] = {float_of(mix->weights[0]), float_of(mix->weights[1]),
                              float_of(mix->weights[2])};
    EACH_PADDED (pixels) {
        const float red = colours[0][i] * weights[0];
        const float green = colours[1][i] * weights[1];
        const float blue = colours[2][i] * weights[2];
        to[i] = red + green + blue;
    }
}

static inline float greater_of(float a, float b)
{
    return b > a || isnan(b) ? b : a;
}

static inline float lesser_of(float a, float b)
{
    return b < a || isnan(b) ? b : a;
}

/* sRGB's curve, by vectors and to 3 parts in a million. Newton's method, with a second term, finds r =
 * x^(-1/12) from a guess in the float's bits, and x^(5/12) is x * r^7. */
static void encode(float *restrict colour, size_t pixels)
{
    float roots[BLOCK_PIXELS];
    EACH_PADDED (pixels)
        roots[i] = float_of(
            (uint32_t)(int32_t)(0x1.131p30F - (float)(int32_t)(bits_of(colour[i]) & INT32_MAX) / 12));
    for (int round = 0; round < 2; round++) {
        EACH_PADDED (pixels) {
            const float cube = roots[i] * roots[i] * roots[i];
            const float error = 1 - colour[i] * (cube * cube) * (cube * cube);
            roots[i] += roots[i] * error * (1.0F / 12 + error * (13.0F / 288));
        }
    }
    EACH_PADDED (pixels) {
        const float cube = roots[i] * roots[i] * roots[i];
        const uint32_t curved = bits_of(1.055F * (colour[i] * (cube * cube) * roots[i]) - 0.055F);
        const uint32_t is_curved =
            0 - (uint32_t)(bits_of(colour[i]) - bits_of(SRGB_KNEE) < bits_of(INFINITY) - bits_of(SRGB_KNEE));
        colour[i] = float_of((curved & is_curved) | (bits_of(SRGB_SLOPE * colour[i]) & ~is_curved));
    }
}

static void transform_colours(const struct problem *problem, float (*restrict colours)[BLOCK_PIXELS],
                              size_t pixels)
{
    const struct transform_params transform = problem->transform;
    const float(*rows)[4] = transform.rows;
    EACH_PADDED (problem->channels < 3 ? pixels : 0)
        colours[0][i] = rows[0][3] + colours[0][i] * rows[0][0];
    EACH_PADDED (problem->channels < 3 ? 0 : pixels) {
        const float light[3] = {colours[0][i], colours[1][i], colours[2][i]};
        colours[0][i] = rows[0][3] + light[0] * rows[0][0] + light[1] * rows[0][1] + light[2] * rows[0][2];
        colours[1][i] = rows[1][3] + light[0] * rows[1][0] + light[1] * rows[1][1] + light[2] * rows[1][2];
        colours[2][i] = rows[2][3] + light[0] * rows[2][0] + light[1] * rows[2][1] + light[2] * rows[2][2];
    }
    for (size_t k = 0; k < colour_count(problem) && transform.knee == SRGB_KNEE; k++)
        encode(colours[k], pixels);
}

/* The light of R, G and B, or of grey. */
static void read_colours(const struct problem *problem, const float *light, const struct block *block,
                         float (*restrict colours)[BLOCK_PIXELS])
{
    const size_t pixels = block->pixels;
    uint16_t codes[3][BLOCK_PIXELS];
    if (reads_ycbcr(problem))
        vkhist_convert_ycbcr(problem, block, 0, 3, codes);
    for (size_t k = 0; k < colour_count(problem); k++) {
        if (!decodes_whole_pixels(problem)) {
            read_block_component(problem, light, block, k, colours[k]);
            continue;
        }
        const size_t size = problem->stored.size;
        EACH_PADDED (reads_ycbcr(problem) ? 0 : pixels)
            codes[k][i] = (uint16_t)min_u32(
                unsigned_at(size, block->samples + (i * problem->channels + k) * size), max_code_of(problem));
        EACH_PADDED (pixels)
            colours[k][i] = light[codes[k][i]];
    }
    if (!(problem->colour.reading & READ_HLG))
        return;
    float luminances[BLOCK_PIXELS];
    mix_light(&problem->colour.params.hlg_luminance, colours, pixels, luminances);
    EACH_PADDED (pixels) {
        const float gain = light[hlg_entry(problem, luminances[i])];
        for (size_t k = 0; k < 3; k++)
            colours[k][i] *= gain;
    }
}

const unsigned char *vkhist_block_floats(const struct problem *problem, const float *light,
                                         const struct block *block, uint32_t axis, struct block_light *room)
{
    const size_t pixels = block->pixels;
    const uint32_t source = source_of(problem, axis);
    const bool stands_alone =
        !is_derived(problem, axis) && (problem->select[axis] >= colour_count(problem) ||
                                       (!decodes_whole_pixels(problem) && !transforms(problem)));
    if (stands_alone && pixel_size(problem) == sizeof(float) && problem->channels == 1)
        return block->samples;
    if (stands_alone) {
        read_block_component(problem, light, block, problem->select[axis], room->values);
        return (const unsigned char *)room->values;
    }
    if (!room->has_colours)
        read_colours(problem, light, block, room->colours);
    if (!room->has_colours && transforms(problem))
        transform_colours(problem, room->colours, pixels);
    room->has_colours = true;
    if (source == SOURCE_MIX)
        mix_light(&problem->colour.params.mixes[axis], room->colours, pixels, room->values);
    EACH_PADDED (source == SOURCE_MAX ? pixels : 0)
        room->values[i] =
            greater_of(greater_of(room->colours[0][i], room->colours[1][i]), room->colours[2][i]);
    EACH_PADDED (source == SOURCE_MIN ? pixels : 0)
        room->values[i] = lesser_of(lesser_of(room->colours[0][i], room->colours[1][i]), room->colours[2][i]);
    return (const unsigned char *)(is_derived(problem, axis) ? room->values
                                                             : room->colours[problem->select[axis]]);
}
