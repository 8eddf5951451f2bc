#include "policy/loaders.h"

#include "binning/table.h"
#include "policy/features.h"

/* No choice goes by an image's size, so its tiles are taken to be those of a 4K frame. */
static uint64_t assumed_tile_size(const struct policy_input *in, enum dimension d)
{
    static const uint32_t frame[] = {[ACROSS] = 3840, [DOWN] = 2160};
    return size_is_fixed(in) ? tile_size(in->problem, in->geometry, d)
                             : divide_up(frame[d], in->problem->tiles[d]);
}

/* A strip must be tall enough to give each invocation a few rounds. */
#define MIN_STRIP_HEIGHT 512

#define MIN_ROW_BUNDLES 4

bool vkhist_has_narrow_tiles(const struct policy_input *in)
{
    return in->problem->tiles[ACROSS] > 1 && !(in->problem->colour.reading & READ_MIRRORED) &&
           assumed_tile_size(in, ACROSS) <= PATCH_INVOCATIONS &&
           assumed_tile_size(in, DOWN) >= MIN_STRIP_HEIGHT;
}

bool vkhist_has_small_cells(const struct policy_input *in)
{
    return in->problem->cells > 1 && !vkhist_has_narrow_tiles(in) &&
           assumed_tile_size(in, ACROSS) * assumed_tile_size(in, DOWN) <= in->tuning->small_cell_pixels;
}

void vkhist_fit_colours(const struct problem *problem, struct variant *variant)
{
    variant->texels = problem->format.texels;
    variant->reading |=
        (problem->layered ? READ_LAYERS : 0) | (problem->colour.chroma_axes ? READ_CHROMA : 0);
    variant->sources = problem->colour.sources;
    /* The second of an image's two channels is a colour, so it is read as if it had a blue. */
    variant->components = problem->channels + (problem->channels == 2 && !has_alpha(problem));
    variant->stored_size = problem->stored.size;
}

static uint32_t fours_of_patch(const struct policy_input *in, struct variant *variant)
{
    const bool gathers = variant->texels == FLOAT_TEXELS && variant->components == 1 && variant->strip == 0 &&
                         variant->weight_size == 0 && !(variant->reading & READ_MIRRORED);
    variant->reading |= gathers ? READ_GATHER : 0;
    return gathers ? in->tuning->round_squares : in->tuning->round_columns;
}

/* Whether rows have bundles at all, and enough that the singles at their ends are the exception. */
static bool loads_bundles(const struct policy_input *in, const struct variant *variant)
{
    const uint32_t size = pixel_size(in->problem);
    const uint32_t vectors = BUNDLE_VECTORS(size);
    const struct view *view = &in->geometry->view;
    const uint64_t row_size = tile_size(in->problem, in->geometry, ACROSS) * size;
    const uint64_t pitch = view->planes[SAMPLES].steps[DOWN];
    if (LOAD_PIXELS * size > ROUND_VECTORS * VECTOR_SIZE || vectors * variant->weight_size > size)
        return false;
    if (view->size[DOWN] == 1 && in->problem->cells == 1)
        return true;
    return pitch % (size / vectors) == 0 && row_size >= (uint64_t)MIN_ROW_BUNDLES * vectors * VECTOR_SIZE;
}

/* In about so many vectors, and never less than one bundle. */
static uint32_t fours_in(uint32_t size, uint32_t vectors)
{
    vectors = BUNDLE_VECTORS(size) == 1 ? vectors : BUNDLE_VECTORS(size);
    return (uint32_t)divide_up((uint64_t)vectors * VECTOR_SIZE / LOAD_PIXELS, size);
}

static uint32_t round_vectors(const struct policy_input *in, const struct variant *variant,
                              enum effort effort)
{
    const uint32_t size = pixel_size(in->problem);
    if (effort == HEAVY || vkhist_has_small_cells(in) || (effort == CACHING && size < WORD_SIZE))
        return 1;
    /* A plain array of words leaves the kernel so little to do that only its loads count. */
    const bool is_lightest =
        effort == LIGHT && variant->reading & READ_PLAIN && variant->channels == 1 && size == WORD_SIZE;
    return is_lightest ? ROUND_VECTORS : in->tuning->round_vectors;
}

void vkhist_fit_rounds(const struct policy_input *in, struct variant *variant, enum effort effort)
{
    const struct tuning *tuning = in->tuning;
    const bool in_patches = reads_patches(variant);
    const bool is_plain = variant->reading & READ_PLAIN;
    if (in_patches) {
        variant->fours = fours_of_patch(in, variant);
        variant->fours = effort == HEAVY || vkhist_has_small_cells(in)
                             ? 1
                             : min_u32(variant->fours, effort == CACHING ? tuning->unrolled_caching : 4);
    } else if (loads_bundles(in, variant)) {
        variant->fours = fours_in(pixel_size(in->problem), round_vectors(in, variant, effort));
    }
    const uint32_t most_fours =
        effort == LIGHT     ? (is_plain || in_patches ? tuning->unrolled_plain : tuning->unrolled_other)
        : effort == CACHING ? tuning->unrolled_caching
                            : 0;
    const bool unrolls_channels = effort == LIGHT && tuning->unrolls && variant->reading & READ_ALIKE;
    const bool reads_ahead =
        in_patches ? tuning->ahead_patches >> (variant->stored_size == 4 ? 0 : 1) & 1 : tuning->reads_ahead;
    variant->reading |= (reads_ahead ? READ_AHEAD : 0) | (unrolls_channels ? READ_UNROLLED_CHANNELS : 0) |
                        (tuning->unrolls && variant->fours <= most_fours ? READ_UNROLLED_ROUND : 0);
}

/* Whether the push constants have room for all that says where the pixels are, and what they are. */
static bool is_plain(const struct problem *problem)
{
    return problem->cells == 1 && !has_tiles(problem) && !(problem->flags & VKHIST_MASKED) &&
           !problem->colour.whole;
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
    vkhist_fit_colours(problem, &variant);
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
        vkhist_fit_colours(problem, &variant);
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
