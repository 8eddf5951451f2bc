#include "policy/loaders.h"

#include "binning/table.h"
#include "policy/features.h"
#include "policy/rounds.h"

void vkhist_fit_colours(const struct policy_input *in, struct variant *variant)
{
    const struct problem *problem = in->problem;
    variant->texels = problem->format.texels;
    variant->reading |=
        (problem->layered ? READ_LAYERS : 0) | (problem->colour.chroma_axes ? READ_CHROMA : 0);
    variant->sources = problem->colour.sources;
    /* The second of an image's two channels is a colour, so it is read as if it had a blue. */
    variant->components = problem->channels + (problem->channels == 2 && !has_alpha(problem));
    variant->stored_size = input_type(problem).size;
    variant->chroma = !loads_planes(problem) ? 0 : is_planar(problem) ? CHROMA_PLANES : problem->chroma;
    variant->mosaic = problem->mosaic.size[ACROSS] | problem->mosaic.size[DOWN] << 8;
    /* On aarch64, lavapipe with LLVM 15 aborts when it compiles unpackHalf2x16. */
    if (in->facts->kind == VKHIST_DEVICE_SOFTWARE && is_float(input_type(problem)) &&
        (variant->stored_size == 2 || variant->applying & APPLY_HALVES))
        variant->reading |= READ_HALVES_BY_BITS;
}

/* Whether the push constants have room for all that says where the pixels are, and what they are. */
static bool is_plain(const struct problem *problem)
{
    return problem->cells == 1 && !has_tiles(problem) && !(problem->flags & VKHIST_MASKED) &&
           !problem->colour.whole && !is_mosaic(problem) && !(problem->colour.reading & READ_METERED);
}

static struct variant loading_variant(const struct policy_input *in, bool plain)
{
    const struct problem *problem = in->problem;
    const uint32_t size = workgroup_size(in);
    struct variant variant = {
        .reads_input = true,
        .workgroup_size = vkhist_has_small_cells(in) ? min_u32(size, in->tuning->small_workgroup_size) : size,
        .sample_size = problem->type.size,
        .kind = problem->type.kind,
        .axes = problem->axes,
        .split = 1,
        .reading = problem->colour.reading | (problem->flags & VKHIST_MASKED ? READ_MASK : 0) |
                   (has_tiles(problem) ? READ_TILES : 0) | (plain ? READ_PLAIN : 0),
    };
    if (problem->mask_texels != NO_TEXELS)
        variant.reading |= problem->mask_texels == FLOAT_TEXELS ? READ_FLOAT_MASK : READ_UINT_MASK;
    vkhist_fit_colours(in, &variant);
    return variant;
}

static void fit_bins(const struct problem *problem, struct variant *variant)
{
    variant->binning = vkhist_binning_of(problem);
    for (uint32_t i = 0; i < problem->axes && variant->binning == BIN_BY_SCALE; i++)
        variant->closed |= (problem->axis[i].flags & VKHIST_CLOSED) != 0;
}

struct variant vkhist_counting_variant(const struct policy_input *in)
{
    const struct problem *problem = in->problem;
    const bool has_known_axis =
        problem->histograms == 0 || (problem->shares_axis && !has_automatic_range(problem));
    struct variant variant =
        loading_variant(in, is_plain(problem) && has_known_axis && !is_weighted(problem));
    variant.channels = problem->histograms;
    variant.weight_size = problem->weights.size;
    variant.weight_kind = problem->weights.kind;
    variant.reading |= problem->shares_axis || problem->repeats_axis ? READ_ALIKE : 0;
    fit_bins(problem, &variant);
    return variant;
}

static struct variant fold_variant(const struct policy_input *in)
{
    const struct problem *problem = in->problem;
    struct variant variant = {
        .kernel = "fold",
        .workgroup_size = min_u32(workgroup_size(in), BYTE_CODES),
        .sample_size = problem->type.size,
        .kind = problem->type.kind,
        .axes = problem->axes,
    };
    if (problem->colour.reading & READ_LINEAR) {
        variant.reading = problem->colour.reading & (READ_LINEAR | READ_DECODING | READ_SHALLOW);
        vkhist_fit_colours(in, &variant);
    }
    fit_bins(problem, &variant);
    return variant;
}

struct variant vkhist_reduce_variant(const struct policy_input *in, bool from_codes)
{
    const struct problem *problem = in->problem;
    const bool has_moments = problem->flags & VKHIST_STATS;
    const uint32_t limbs = MOMENT_LIMBS(problem->type.kind, problem->type.size);
    struct variant variant = from_codes ? fold_variant(in) : loading_variant(in, is_plain(problem));
    if (!from_codes) {
        variant.kernel = "reduce";
        variant.split = problem->axes;
        variant.features = vkhist_reduces_by_subgroup(in) ? FEATURE_SUBGROUPS : 0;
        vkhist_fit_rounds(in, &variant, has_moments && problem->type.size != WORD_SIZE ? HEAVY : LIGHT);
    }
    variant.options = has_moments ? OPTION_MOMENTS : 0;
    variant.copies =
        power_of_two_below(min_u32(in->tuning->max_copies, (budget_words(in) - EXTREMES) / limbs));
    variant.shared_words = EXTREMES + (has_moments ? limbs * variant.copies : 0);
    return variant;
}
