#include "commands/colour/view.h"

#include "common/strided.h"

#include <string.h>

bool can_derive(const struct source *source, bool chroma)
{
    const char *name = source->input.name;
    if (!has_colours(source))
        return false;
    if (chroma && source->meaning.colours < 3)
        return FAILED("%s: is grey, so it has no chroma", name);
    /* The luma of a single channel is that channel, so there any float will do. */
    return types[source->type].is_colour || (source->channels == 1 && type_is_float(source->type)) ||
           FAILED("%s: holds %s samples; colours are u8, u16, f16 or f32", name, types[source->type].name);
}

vkhist_desc describe_samples(const struct options *options, const struct source *source)
{
    vkhist_desc desc = *VKHIST_DESC(.type = source->type, .channels = source->channels, .bits = source->bits,
                                    .luma = options->luma);
    const bool gives_light = options->flags & VKHIST_LINEAR || options->command->operation == VKHIST_EXPOSURE;
    if (!options->has_coefficients && find_hdr(options, source) && (gives_light || source->ycbcr))
        desc.luma = VKHIST_BT2020;
    memcpy(desc.coefficients, options->coefficients, sizeof desc.coefficients);
    if (source->ycbcr) {
        desc.ycbcr = piece_ycbcr(source);
        desc.channels = 0;
        desc.flags = source->meaning.is_limited ? 0 : VKHIST_FULL_RANGE;
    }
    return desc;
}

bool viewer_open(struct viewer *viewer, const struct options *options, const struct source *source,
                 bool gives_light)
{
    *viewer = (struct viewer){.options = options, .source = source, .gives_light = gives_light};
    return !gives_light || (can_derive(source, false) && light_open(&viewer->light, options, source));
}

void viewer_close(struct viewer *viewer)
{
    light_close(&viewer->light);
    for (size_t i = 0; i < COUNT_OF(viewer->tables); i++)
        free(viewer->tables[i]);
    free(viewer->copy.bytes);
    *viewer = (struct viewer){0};
}

/* Returns the slot's place in the view: VKHIST_MAX_CHANNELS if there is none left. */
static uint8_t slot_for(struct view *view, struct slot slot)
{
    uint8_t place = 0;
    while (place < view->copied &&
           (view->slots[place].channel != slot.channel || view->slots[place].is_inverted != slot.is_inverted))
        place++;
    if (place == view->copied && place < VKHIST_MAX_CHANNELS)
        view->slots[view->copied++] = slot;
    return place;
}

/* A plain count of white-is-zero is as stored; luma and light have black at 0. */
static bool describe_copy(const struct viewer *viewer, const struct pick *picks, struct view *view)
{
    const struct source *source = viewer->source;
    const struct meaning *meaning = &source->meaning;
    vkhist_desc *desc = &view->desc;
    for (uint32_t i = 0; i < desc->selected && meaning->colours == 3; i++) {
        for (uint32_t colour = 0; picks[i].derived && colour < 3; colour++)
            slot_for(view, (struct slot){colour, false});
    }
    for (uint32_t i = 0; i < desc->selected; i++) {
        const bool is_inverted =
            meaning->zero_is_white && picks[i].channel == 0 && (picks[i].derived || viewer->gives_light);
        if (!picks[i].derived || meaning->colours == 1)
            desc->select[i] = slot_for(view, (struct slot){picks[i].channel, is_inverted});
        if (desc->select[i] == VKHIST_MAX_CHANNELS)
            return FAILED("%s: --joint: what --select names is made of more than %d channels",
                          source->input.name, VKHIST_MAX_CHANNELS);
    }
    desc->channels = view->copied;
    if (viewer->gives_light && source->type != VKHIST_F64) {
        desc->type = VKHIST_F32;
        desc->bits = 0;
    }
    return true;
}

bool view_describe(const struct viewer *viewer, const struct pick *picks, uint32_t count, struct view *view)
{
    const struct source *source = viewer->source;
    const struct light *light = &viewer->light;
    *view = (struct view){.desc = describe_samples(viewer->options, source)};
    vkhist_desc *desc = &view->desc;
    bool needs_black = viewer->gives_light;
    for (desc->selected = 0; desc->selected < count; desc->selected++) {
        const struct pick *pick = &picks[desc->selected];
        if (pick->derived && !can_derive(source, pick->derived->is_chroma))
            return false;
        /* With light, an index would stand for R, G or B. */
        const uint8_t stored = source->ycbcr
                                   ? (uint8_t[]){VKHIST_LUMA, VKHIST_CB, VKHIST_CR}[pick->channel % 3]
                                   : (uint8_t)pick->channel;
        desc->select[desc->selected] = pick->derived ? pick->derived->select : stored;
        needs_black = needs_black || pick->derived;
    }
    const bool has_own_curve = viewer->gives_light && !light->is_linear && !light->hdr &&
                               !(light->is_srgb && source_codes(source) != 0);
    if (source->channels > VKHIST_MAX_CHANNELS || has_own_curve ||
        (needs_black && source->meaning.zero_is_white))
        return describe_copy(viewer, picks, view);
    if (viewer->gives_light && source_codes(source) != 0) {
        desc->flags |= VKHIST_LINEAR | (light->hdr       ? light->hdr
                                        : light->is_srgb ? VKHIST_SRGB
                                                         : VKHIST_LINEAR_CODES);
        desc->bits = source->bits ? source->bits : source->meaning.packed_bits;
    }
    return true;
}

static bool make_table(struct viewer *viewer, uint32_t colour)
{
    const uint32_t codes = source_codes(viewer->source);
    viewer->tables[colour] = malloc((codes + 1) * sizeof(float));
    for (uint32_t code = 0; viewer->tables[colour] && code < codes; code++)
        viewer->tables[colour][code] = light_of(&viewer->light, colour, code / (codes - 1.0));
    return viewer->tables[colour] || FAILED("out of memory");
}

static bool convert_channel(struct viewer *viewer, const struct view *view, uint32_t place)
{
    const struct source *source = viewer->source;
    const struct slot slot = view->slots[place];
    const double white = source_highest(source);
    const bool has_codes = source_codes(source) != 0;
    const bool has_curve =
        viewer->gives_light && slot.channel < source->meaning.colours && !viewer->light.is_linear;
    if (has_curve && has_codes && !viewer->tables[slot.channel] && !make_table(viewer, slot.channel))
        return false;
    double values[VALUES_AT_ONCE];
    for (size_t first = 0, count = 0; (count = piece_values(source, slot.channel, first, values)) != 0;
         first += count) {
        for (size_t i = 0; i < count; i++) {
            double value = has_codes && values[i] > white ? white : values[i];
            value = slot.is_inverted ? white - value : value;
            if (has_curve)
                value = has_codes ? viewer->tables[slot.channel][(size_t)value]
                                  : light_of(&viewer->light, slot.channel, value);
            else if (viewer->gives_light)
                value /= white;
            set_sample(view->desc.type, viewer->copy.bytes, (first + i) * view->copied + place, value);
        }
    }
    return true;
}

bool view_fill(struct viewer *viewer, const struct view *view, vkhist_arrays *arrays)
{
    const struct source *source = viewer->source;
    const size_t pixels = piece_pixels(&source->piece);
    const size_t size = vkhist_type_size(view->desc.type);
    arrays->samples_size = view->copied ? pixels * view->copied * size : piece_size(source);
    arrays->samples = view->copied ? reserve(&viewer->copy, arrays->samples_size) : source->piece.samples;
    bool filled = arrays->samples;
    for (uint32_t place = 0; filled && place < view->copied; place++) {
        if (viewer->gives_light || view->slots[place].is_inverted)
            filled = convert_channel(viewer, view, place);
        else
            copy_strided((char *)viewer->copy.bytes + place * size, (ptrdiff_t)(view->copied * size),
                         source->piece.samples + view->slots[place].channel * size, source_pixel_size(source),
                         pixels, size);
    }
    return filled;
}
