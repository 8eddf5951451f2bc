#include "fuzz/descriptions.h"

/* Edges and fractions are the caller's to keep as long as the description says. */
#define MAX_ARRAY_LENGTH 300

/* 0, a small number, one near a power of two, or any. */
static uint64_t number(struct bytes *bytes)
{
    const uint64_t kind = take(bytes, 1);
    if (kind < 224)
        return kind < 128 ? 0 : kind - 128;
    return kind < 248 ? (UINT64_C(1) << take(bytes, 1) % 64) + kind % 8 - 4 : take(bytes, 8);
}

static uint32_t word(struct bytes *bytes)
{
    return (uint32_t)number(bytes);
}

static double real(struct bytes *bytes)
{
    const uint64_t kind = take(bytes, 1);
    const uint64_t bits = kind < 224 ? 0 : take(bytes, 8);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return kind < 128 || kind >= 224 ? value : ((double)kind - 150) / 2;
}

static const double *array(struct bytes *bytes, struct description *description, uint64_t length)
{
    if (take(bytes, 1) < 128 || length > MAX_ARRAY_LENGTH)
        return NULL;
    double *values = exactly((size_t)length * sizeof *values);
    for (size_t i = 0; i < length; i++)
        values[i] = (double)i / 512 + real(bytes);
    return description->arrays[description->array_count++] = values;
}

static vkhist_axis axis(struct bytes *bytes, struct description *description)
{
    vkhist_axis axis = {.bins = word(bytes)};
    axis.flags = word(bytes);
    axis.lo = real(bytes);
    axis.hi = real(bytes);
    axis.edges = array(bytes, description, axis.bins + UINT64_C(1));
    return axis;
}

static const char *mosaic(struct bytes *bytes, struct description *description)
{
    static const char *const usual[] = {NULL, "RGGB", "0132", "RGB/GBR",
                                        "GGRGGBGGBGGRBRGRBGGGBGGRGGRGGBRBGBRG"};
    const uint64_t kind = number(bytes);
    if (kind < sizeof usual / sizeof usual[0])
        return usual[kind];
    for (size_t i = 0; i < kind % sizeof description->mosaic; i++)
        description->mosaic[i] = "RGB/0123/x"[take(bytes, 1) % 10];
    return description->mosaic;
}

static const vkhist_transform *transform(struct bytes *bytes, vkhist_transform *transform)
{
    const uint32_t kind = word(bytes);
    *transform = (vkhist_transform){sizeof *transform, .encoding = (vkhist_encoding)(kind / 2)};
    for (size_t i = 0; kind % 2 && i < 3; i++) {
        transform->gains[i] = (float)real(bytes);
        transform->offsets[i] = (float)real(bytes);
        for (size_t j = 0; j < 3; j++)
            transform->matrix[i][j] = (float)real(bytes);
    }
    return kind ? transform : NULL;
}

void description_take(struct bytes *bytes, struct description *description)
{
    *description = (struct description){.desc.struct_size = sizeof(vkhist_desc)};
    vkhist_desc *desc = &description->desc;
    uint64_t *const numbers[] = {&desc->width,
                                 &desc->height,
                                 &desc->images,
                                 &desc->pitch,
                                 &desc->image_pitch,
                                 &desc->mask_pitch,
                                 &desc->mask_image_pitch,
                                 &desc->weights_pitch,
                                 &desc->weights_image_pitch,
                                 &desc->region.x,
                                 &desc->region.y,
                                 &desc->region.width,
                                 &desc->region.height,
                                 &desc->chroma_pitch,
                                 &desc->chroma_offsets[0],
                                 &desc->chroma_offsets[1],
                                 &desc->plane_pitch};
    uint32_t *const words[] = {
        &desc->channels,         &desc->selected,       &desc->tile_columns, &desc->tile_rows,
        &desc->max_scratch_size, &desc->fraction_count, &desc->format,       &desc->level,
        &desc->first_layer,      &desc->step,           &desc->bits,         &desc->mask_format};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        *numbers[i] = number(bytes);
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
        *words[i] = word(bytes);
    desc->type = (vkhist_type)word(bytes);
    desc->strategy = (vkhist_strategy)word(bytes);
    desc->weights = (vkhist_weights)word(bytes);
    desc->operation = (vkhist_operation)word(bytes);
    desc->luma = (vkhist_luma)word(bytes);
    desc->ycbcr = (vkhist_ycbcr)word(bytes);
    desc->layout = (vkhist_layout)word(bytes);
    desc->mosaic = mosaic(bytes, description);
    desc->transform = transform(bytes, &description->transform);
    desc->flags = (uint32_t)take(bytes, 2) << 8;
    desc->flags |= take(bytes, 1) < 128 ? 0 : VKHIST_PER_CHANNEL;
    for (size_t i = 0; i < VKHIST_MAX_CHANNELS; i++)
        desc->select[i] = (uint8_t)word(bytes);
    for (size_t i = 0; i < 3; i++)
        desc->coefficients[i] = (float)(real(bytes) / 32);
    const vkhist_axis shared = axis(bytes, description);
    desc->bins = shared.bins;
    desc->flags |= shared.flags;
    desc->lo = shared.lo;
    desc->hi = shared.hi;
    desc->edges = shared.edges;
    desc->fractions = array(bytes, description, desc->fraction_count);
    desc->axes = take(bytes, 1) < 128 ? NULL : description->axes;
    for (size_t i = 0; desc->axes && i < VKHIST_MAX_CHANNELS; i++)
        description->axes[i] = axis(bytes, description);
}

void description_free(struct description *description)
{
    while (description->array_count != 0)
        free(description->arrays[--description->array_count]);
}
