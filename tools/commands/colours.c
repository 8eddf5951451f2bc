/* What the flags say of colours, for any command. */
#include "commands/commands.h"
#include "common/report.h"

#include <string.h>

static bool check_colours(const struct source *source, const vkhist_desc *desc)
{
    const char *name = source->input.name;
    bool needs_colour =
        desc->operation != VKHIST_COUNT_ONLY || desc->flags & (VKHIST_LINEAR | VKHIST_SKIP_TRANSPARENT);
    bool needs_chroma = false;
    for (uint32_t i = 0; i < desc->selected; i++) {
        const struct derived_channel *derived = derived_channel_of(desc->select[i]);
        needs_colour = needs_colour || derived;
        needs_chroma = needs_chroma || (derived && derived->is_chroma);
    }
    if (!needs_colour)
        return true;
    const bool is_rgb = source->channels < 3 ? source->channels == 1 || source_has_alpha(source)
                                             : strcmp(source->names[0], "R") == 0;
    if (source->is_picture && !is_rgb)
        return FAILED("%s: its channels, %s to %s, are not grey or RGB", name, source->names[0],
                      source->names[source->channels - 1]);
    if (needs_chroma && source->channels < 3)
        return FAILED("%s: is grey, so it has no chroma", name);
    /* The luma of a single channel is that channel, so there any float will do. */
    if (!types[source->type].is_colour && (source->channels > 1 || !type_is_float(source->type)))
        return FAILED("%s: holds %s samples; colours are u8, u16, f16 or f32", name,
                      types[source->type].name);
    return true;
}

bool describe_colours(const struct options *options, const struct source *source, vkhist_desc *desc)
{
    desc->luma = options->luma;
    memcpy(desc->coefficients, options->coefficients, sizeof desc->coefficients);
    desc->flags |= options->flags & (VKHIST_LINEAR | VKHIST_SKIP_TRANSPARENT);
    desc->bits = source->bits;
    if (types[source->type].codes != 0)
        desc->flags |= options->transfer == TRANSFER_SRGB ? VKHIST_SRGB : VKHIST_LINEAR_CODES;
    if (desc->flags & VKHIST_LINEAR && (source->appearance.bits != 0 || source->appearance.zero_is_white))
        return FAILED("%s: --linear needs 8 or 16 bits, with black at 0", source->input.name);
    return check_colours(source, desc);
}
