#include "desc/colour.h"

#include "base/numbers.h"
#include "base/status.h"
#include "desc/transfer.h"
#include "desc/video.h"

#include <math.h>

#define MIX_ONE (1 << MIX_BITS)

/* Y'CbCr becomes light by way of R'G'B' with so many more bits. Without them, PQ would lose 0.5% on the way.
 */
#define EXTRA_LIGHT_BITS 4U

/* The values that desc.select can derive from R, G and B. */
static const struct derived {
    uint8_t select;
    bool is_chroma;
    uint32_t source;
    int primary;      /* of a chroma: the component whose difference from the luma it is */
    uint32_t channel; /* of Y'CbCr that has it, if the source is a mix */
} derived_values[] = {
    {VKHIST_LUMA, .source = SOURCE_MIX},
    {VKHIST_MAX_RGB, .source = SOURCE_MAX},
    {VKHIST_MIN_RGB, .source = SOURCE_MIN},
    {VKHIST_CB, .source = SOURCE_MIX, .is_chroma = true, .primary = 2, .channel = 1},
    {VKHIST_CR, .source = SOURCE_MIX, .is_chroma = true, .primary = 0, .channel = 2},
    {VKHIST_RED, .source = SOURCE_RED},
    {VKHIST_GREEN, .source = SOURCE_RED + 1},
    {VKHIST_BLUE, .source = SOURCE_RED + 2},
};

static const double standards[][3] = {
    [VKHIST_BT709] = {0.2126, 0.7152, 0.0722},
    [VKHIST_BT601] = {0.299, 0.587, 0.114},
    [VKHIST_BT2020] = {0.2627, 0.678, 0.0593},
};

static const struct derived *find_derived(uint8_t select)
{
    for (size_t i = 0; i < COUNT_OF(derived_values); i++) {
        if (derived_values[i].select == select)
            return &derived_values[i];
    }
    return NULL;
}

vkhist_status vkhist_luma_weights(const vkhist_desc *desc, const struct problem *problem, double *luma)
{
    const float *own = desc->coefficients;
    const bool has_own = own[0] != 0 || own[1] != 0 || own[2] != 0;
    if ((unsigned)desc->luma >= COUNT_OF(standards))
        return INVALID("desc.luma is %d; it must be a vkhist_luma", (int)desc->luma);
    if (has_own && desc->luma != 0)
        return INVALID("desc.coefficients cannot go with desc.luma");
    for (int i = 0; i < 3; i++) {
        luma[i] = has_own ? own[i] : standards[desc->luma][i];
        if (!isfinite(luma[i]) || (luma[i] < 0 && !is_float(problem->type)))
            return INVALID("desc.coefficients[%d] is %s; it must be finite, and for integers not negative", i,
                           NUMBER(luma[i]));
    }
    const double sum = luma[0] + luma[1] + luma[2];
    if (!is_float(problem->type) && lround(sum * MIX_ONE) > MIX_ONE)
        return INVALID("desc.coefficients add up to %s; for integers the limit is 1", NUMBER(sum));
    return SUCCESS;
}

/* Blue takes up the rounding, so that grey stays what it is; unless it has too little weight for that. */
static void round_weights(const double *weights, uint32_t *rounded)
{
    const long total = lround((weights[0] + weights[1] + weights[2]) * MIX_ONE);
    long whole[3] = {lround(weights[0] * MIX_ONE), lround(weights[1] * MIX_ONE)};
    whole[2] = total - whole[0] - whole[1];
    if (whole[2] < 0 && weights[2] >= 0) {
        whole[1] += whole[2];
        whole[2] = 0;
    }
    for (int i = 0; i < 3; i++)
        rounded[i] = (uint32_t)whole[i];
}

static vkhist_status make_mix(const vkhist_desc *desc, const struct problem *problem,
                              const struct derived *derived, struct mix_params *mix)
{
    double weights[3];
    TRY(vkhist_luma_weights(desc, problem, weights));
    mix->bias = MIX_ONE / 2;
    if (derived->is_chroma) {
        const int primary = derived->primary;
        const double others = weights[1] + weights[2 - primary];
        if (!(others > 0))
            return INVALID("desc.coefficients leave no weight for the chroma to differ from");
        for (int i = 0; i < 3; i++)
            weights[i] = i == primary ? 0.5 : -0.5 * weights[i] / others;
        mix->bias += (problem->colour.params.max_codes[0] / 2 + 1) << MIX_BITS;
    }
    uint32_t *words = mix->weights;
    if (is_float(problem->type)) {
        for (int i = 0; i < 3; i++)
            words[i] = bits_of((float)weights[i]);
    } else {
        round_weights(weights, words);
    }
    if (desc->flags & VKHIST_BGR)
        *mix = (struct mix_params){{words[2], words[1], words[0]}, mix->bias};
    return SUCCESS;
}

static vkhist_status check_derived(const vkhist_desc *desc, struct problem *problem, uint32_t axis,
                                   const struct derived *derived, uint32_t *source)
{
    const uint32_t *max_codes = problem->colour.params.max_codes;
    if (problem->channels < 3 && derived->is_chroma)
        return INVALID("desc.select[%" PRIu32 "] is chroma; a pixel has only %" PRIu32 " channels", axis,
                       problem->channels);
    const bool has_ycbcr = counts_ycbcr(problem);
    problem->colour.chroma_axes |= (uint32_t)derived->is_chroma << axis;
    /* What a pixel has as one of its channels needs no deriving. */
    if (problem->channels < 3 ||
        (has_ycbcr ? derived->source == SOURCE_MIX : derived->source >= SOURCE_RED)) {
        const uint32_t colour = derived->source - SOURCE_RED;
        problem->select[axis] = problem->channels < 3      ? 0
                                : has_ycbcr                ? derived->channel
                                : desc->flags & VKHIST_BGR ? 2 - colour
                                                           : colour;
        *source = SOURCE_FIRST + problem->select[axis];
        return SUCCESS;
    }
    if (!has_codes(problem->stored) && (!is_float(problem->stored) || is_double(problem->stored)))
        return INVALID("desc.select[%" PRIu32 "] is derived, which needs u8, u16, f16 or f32", axis);
    if (max_codes[0] != max_codes[1] && !(desc->flags & VKHIST_LINEAR))
        return INVALID("desc.select[%" PRIu32
                       "] is derived from channels of unlike bits, which needs VKHIST_LINEAR",
                       axis);
    problem->colour.whole = true;
    *source = derived->source;
    return *source == SOURCE_MIX ? make_mix(desc, problem, derived, &problem->colour.params.mixes[axis])
                                 : SUCCESS;
}

static vkhist_status check_selection(const vkhist_desc *desc, struct problem *problem)
{
    problem->axes = desc->selected ? desc->selected : problem->channels;
    for (uint32_t i = 0; i < MAX_AXES; i++) {
        if (i >= desc->selected && desc->select[i] != 0)
            return INVALID("desc.select[%" PRIu32 "] is set, but desc.selected is %" PRIu32, i,
                           desc->selected);
        problem->select[i] = desc->selected ? desc->select[i] : i;
        uint32_t source = SOURCE_FIRST + problem->select[i];
        const struct derived *derived = find_derived(desc->select[i]);
        if (derived)
            TRY(check_derived(desc, problem, i, derived, &source));
        else if (desc->select[i] >= problem->channels)
            return INVALID("desc.select[%" PRIu32 "] is %d; a pixel has %" PRIu32 " channels", i,
                           desc->select[i], problem->channels);
        if (counts_ycbcr(problem) && i < problem->axes &&
            (problem->select[i] == 1 || problem->select[i] == 2))
            problem->colour.chroma_axes |= 1U << i;
        problem->colour.sources |= i < problem->axes ? source << 8 * i : 0;
    }
    return SUCCESS;
}

static vkhist_status check_transfer(const vkhist_desc *desc, const struct problem *problem)
{
    const uint32_t curves = desc->flags & TRANSFER_FLAGS;
    const char *name = curves & VKHIST_LINEAR_CODES ? "LINEAR_CODES"
                       : curves & VKHIST_PQ         ? "PQ"
                       : curves & VKHIST_HLG        ? "HLG"
                                                    : "SRGB";
    const uint32_t *max_codes = problem->format.max_codes;
    if (curves & (curves - 1))
        return INVALID(
            "desc.flags has VKHIST_%s, which cannot go with VKHIST_SRGB, an sRGB desc.format or another "
            "curve",
            name);
    if (curves & ~VKHIST_LINEAR_CODES && (!has_codes(problem->stored) || max_codes[0] != max_codes[1]))
        return INVALID("desc.flags has VKHIST_%s, which needs u8 or u16 channels of like bits", name);
    return SUCCESS;
}

static vkhist_status check_reading(const vkhist_desc *desc, struct problem *problem)
{
    const struct format *format = &problem->format;
    uint32_t *reading = &problem->colour.reading;
    if (desc->flags & VKHIST_LINEAR && !is_float(problem->stored)) {
        if (!has_codes(problem->stored))
            return INVALID("desc.flags has VKHIST_LINEAR, which needs u8, u16 or floats");
        problem->type = vkhist_type_of(VKHIST_F32);
        const bool decodes = problem->is_video || desc->flags & (VKHIST_SRGB | VKHIST_PQ | VKHIST_HLG);
        *reading |= READ_LINEAR | (decodes ? READ_DECODING : 0) |
                    (desc->flags & VKHIST_HLG && problem->channels >= 3 ? READ_HLG : 0);
    }
    TRY(check_transfer(desc, problem));
    if (desc->flags & VKHIST_SKIP_TRANSPARENT && has_alpha(problem)) {
        if (is_double(problem->stored))
            return INVALID("desc.flags has VKHIST_SKIP_TRANSPARENT, which f64 cannot have");
        *reading |= READ_VISIBLE;
    }
    *reading |= (format->has_codes ? READ_CODES : 0) | (format->is_srgb ? READ_ENCODING : 0) |
                (desc->transform ? READ_TRANSFORMED : 0);
    *reading |= (problem->layout == VKHIST_ALPHA_FIRST ? READ_ALPHA_FIRST : 0) |
                (problem->layout == VKHIST_RGB10_A2 ? READ_PACKED : 0);
    if (has_window(problem))
        *reading |= is_float(problem->window.type) ? READ_FLOAT_WINDOW : READ_SIGNED_WINDOW;
    return SUCCESS;
}

static vkhist_status check_depth(const vkhist_desc *desc, struct problem *problem)
{
    struct colour *colour = &problem->colour;
    const uint32_t type_bits = 8 * problem->stored.size;
    if (desc->bits != 0 && (!has_codes(problem->stored) || desc->bits > type_bits))
        return INVALID("desc.bits is %" PRIu32 "; it must be up to 8 for u8, up to 16 for u16, and else 0",
                       desc->bits);
    if (problem->stored.kind != KIND_UNSIGNED)
        return SUCCESS;
    const uint32_t full = (uint32_t)vkhist_last_ordinal(problem->stored);
    const uint32_t stated = (1U << desc->bits) - 1;
    const uint32_t *of_format = problem->format.max_codes;
    const bool has_own_depth = reads_image(problem) && !has_window(problem) && of_format[0] != full;
    if (has_own_depth && stated != 0 && stated != of_format[0])
        return INVALID("desc.bits is %" PRIu32 ", but desc.format has a depth of its own", desc->bits);
    colour->reading |= has_own_depth && problem->format.has_codes ? READ_OWN_DEPTH : 0;
    const bool is_padded = problem->format.is_padded || (desc->ycbcr == VKHIST_P010 && stated != full);
    colour->is_shallow = !has_own_depth && !is_padded && stated != 0 && stated != full;
    for (size_t i = 0; i < COUNT_OF(colour->params.max_codes); i++) {
        const uint32_t packed = (1U << (i < 3 ? PACKED_COLOUR_BITS : PACKED_ALPHA_BITS)) - 1;
        colour->params.max_codes[i] = has_own_depth                        ? of_format[i]
                                      : problem->layout == VKHIST_RGB10_A2 ? packed
                                      : stated                             ? stated
                                                                           : full;
        colour->params.units[i] = 1 / (float)colour->params.max_codes[i];
    }
    if (is_padded) {
        colour->reading |= READ_PADDED;
        colour->params.padding = type_bits - depth_of(max_code_of(problem));
    }
    return SUCCESS;
}

/* The correction then sees a shallow picture, whose codes count from black. */
static void keep_to_limited_range(struct colour *colour)
{
    const uint32_t max_code = colour->params.max_codes[0];
    colour->is_shallow = true;
    colour->params.black = limited_black(max_code);
    for (size_t i = 0; i < COUNT_OF(colour->params.max_codes); i++) {
        colour->params.max_codes[i] = limited_span(max_code);
        colour->params.units[i] = 1 / (float)limited_span(max_code);
    }
}

/* Where only the luma is counted, the frame is read as a grey picture. */
static vkhist_status check_video(const vkhist_desc *desc, struct problem *problem)
{
    struct colour *colour = &problem->colour;
    double luma[3];
    TRY(vkhist_luma_weights(desc, problem, luma));
    bool needs_chroma = is_float(problem->type);
    for (uint32_t i = 0; i < problem->axes; i++)
        needs_chroma = needs_chroma || source_of(problem, i) != SOURCE_FIRST;
    if (needs_chroma && corrects(problem))
        return INVALID("desc.select[0] is not the luma, which alone a correction of desc.ycbcr takes");
    if (needs_chroma) {
        const uint32_t spare_bits = 16 - depth_of(max_code_of(problem));
        colour->reading |= READ_YCBCR;
        colour->params.ycbcr =
            vkhist_video_matrix(luma, max_code_of(problem), desc->flags & VKHIST_FULL_RANGE,
                                is_float(problem->type) ? min_u32(spare_bits, EXTRA_LIGHT_BITS) : 0);
        return SUCCESS;
    }
    problem->channels = 1;
    if (corrects(problem) && !(desc->flags & VKHIST_FULL_RANGE))
        keep_to_limited_range(colour);
    return SUCCESS;
}

static void set_hlg(const vkhist_desc *desc, struct problem *problem)
{
    struct colour_params *params = &problem->colour.params;
    for (int i = 0; i < 3; i++)
        params->hlg_luminance.weights[desc->flags & VKHIST_BGR ? 2 - i : i] =
            bits_of((float)standards[VKHIST_BT2020][i]);
    params->hlg_gains = max_light_code(problem) + 1;
}

vkhist_status vkhist_colour_check(const vkhist_desc *desc, struct problem *problem)
{
    struct colour *colour = &problem->colour;
    TRY(check_depth(desc, problem));
    problem->type = problem->stored;
    TRY(check_reading(desc, problem));
    TRY(check_selection(desc, problem));
    if (problem->is_video)
        TRY(check_video(desc, problem));
    if (colour->reading & READ_HLG)
        set_hlg(desc, problem);
    colour->whole = colour->whole || colour->reading != 0 || reads_image(problem) || is_planar(problem);
    colour->reading |= colour->whole && colour->is_shallow ? READ_SHALLOW : 0;
    if (colour->whole && is_float(problem->type))
        problem->type = vkhist_type_of(VKHIST_F32);
    colour->reading |= meters(problem) ? READ_METERED : 0;
    return SUCCESS;
}
