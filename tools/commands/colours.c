#include "commands/colours.h"

#include "args/values.h"
#include "common/report.h"

#include <string.h>

static const char *const derived_names[] = {"luma", "max", "Cb", "Cr"};

const char *selected_name(const struct source *source, uint8_t selected)
{
    return selected >= VKHIST_LUMA ? derived_names[selected - VKHIST_LUMA] : source->names[selected];
}

uint8_t derived_by_name(const char *name)
{
    const int index = find_name(derived_names, COUNT_OF(derived_names), name);
    return index < 0 ? 0 : (uint8_t)(VKHIST_LUMA + index);
}

static bool check_colours(const struct source *source, const vkhist_desc *desc)
{
    const char *name = source->input.name;
    uint8_t highest = desc->operation == VKHIST_COUNT_ONLY ? 0 : VKHIST_LUMA;
    for (uint32_t i = 0; i < desc->selected; i++)
        highest = desc->select[i] > highest ? desc->select[i] : highest;
    if (highest < VKHIST_LUMA && !(desc->flags & (VKHIST_LINEAR | VKHIST_SKIP_TRANSPARENT)))
        return true;
    const bool is_rgb = source->channels < 3 ? source->channels == 1 || source_has_alpha(source)
                                             : strcmp(source->names[0], "R") == 0;
    if (source->is_picture && !is_rgb)
        return FAILED("%s: its channels, %s to %s, are not grey or RGB", name, source->names[0],
                      source->names[source->channels - 1]);
    if (highest >= VKHIST_CB && source->channels < 3)
        return FAILED("%s: is grey, so it has no chroma", name);
    const bool has_codes = source->type <= VKHIST_U16;
    if (!has_codes && source->type != VKHIST_F16 && source->type != VKHIST_F32 &&
        (source->channels > 1 || !type_is_float(source->type)))
        return FAILED("%s: holds %s samples; colours are u8, u16, f16 or f32", name, type_name(source->type));
    return true;
}

bool describe_colours(const struct options *options, const struct source *source, vkhist_desc *desc)
{
    desc->luma = options->luma;
    memcpy(desc->coefficients, options->coefficients, sizeof desc->coefficients);
    desc->flags |= options->flags & (VKHIST_LINEAR | VKHIST_SKIP_TRANSPARENT);
    if (source->type <= VKHIST_U16 && !options->is_linear)
        desc->flags |= VKHIST_SRGB;
    if (desc->flags & VKHIST_LINEAR && (source->look.bits != 0 || source->look.zero_is_white))
        return FAILED("%s: --linear needs 8 or 16 bits, with black at 0", source->input.name);
    return check_colours(source, desc);
}
