#include "policy/rounds.h"

/* A strip must be tall enough to give each invocation a few rounds. */
#define MIN_STRIP_HEIGHT 512

/* With fewer, the singles at a row's ends are no longer the exception. */
#define MIN_ROW_BUNDLES 4

/* A kernel with a cache has so much code for each four that more would be slow to compile, and no faster. One
 * that converts Y'CbCr is 8% slower with more, on an H200. */
#define MAX_CACHING_FOURS 2

/* No choice goes by an image's size, so its tiles are taken to be those of a 4K frame. */
static uint64_t assumed_tile_size(const struct policy_input *in, enum dimension d)
{
    static const uint32_t frame[] = {[ACROSS] = 3840, [DOWN] = 2160};
    return size_is_fixed(in) ? tile_size(in->problem, in->geometry, d)
                             : divide_up(frame[d], in->problem->tiles[d]);
}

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

uint32_t vkhist_most_copies(const struct policy_input *in)
{
    return vkhist_has_small_cells(in) ? in->tuning->small_cell_copies : in->tuning->max_copies;
}

/* Loading ahead pays only for wide texels with little to do, or with a transform. Others lose up to 10% on an
 * H100. */
static void fit_patches(const struct policy_input *in, struct variant *variant, enum effort effort)
{
    const bool is_narrow = variant->texels == FLOAT_TEXELS && own_components(variant) == 1 &&
                           variant->strip == 0 && variant->weight_size == 0 &&
                           !(variant->reading & READ_MIRRORED);
    /* A gather reads neighbours, and only from the first level. */
    const bool gathers = is_narrow && !in->problem->is_scaled_down && !(variant->reading & READ_ROWS_APART);
    const bool reads_ahead = in->tuning->reads_ahead && variant->stored_size == WORD_SIZE &&
                             ((variant->channels <= 1 && !transform_fills_registers(in)) ||
                              (transforms(in->problem) && effort == LIGHT));
    /* With chroma, a second four of metered pixels would not fit in the registers of AMD's GPUs. */
    const bool is_full = variant->chroma != 0 && variant->reading & READ_METERED;
    variant->fours = 1;
    if (is_narrow && effort != HEAVY && !is_full && !vkhist_has_small_cells(in))
        variant->fours =
            effort == CACHING || variant->chroma != 0 ? MAX_CACHING_FOURS : in->tuning->round_squares;
    variant->reading |= (gathers ? READ_GATHER : 0) | (reads_ahead ? READ_AHEAD : 0);
}

/* Alignment is left to the recording, so that another offset or pitch needs no pipeline. */
static bool has_bundles(const struct policy_input *in, const struct variant *variant)
{
    const uint32_t size = loaded_size(in->problem);
    const uint32_t vectors = BUNDLE_VECTORS(size);
    const struct view *view = &in->geometry->view;
    if (LOAD_PIXELS * size > ROUND_VECTORS * VECTOR_SIZE || vectors * variant->weight_size > size)
        return false;
    if (view->size[DOWN] == 1 && in->problem->cells == 1)
        return true;
    return tile_size(in->problem, in->geometry, ACROSS) * size >=
           (uint64_t)MIN_ROW_BUNDLES * vectors * VECTOR_SIZE;
}

/* In about so many vectors, and never less than one bundle. */
static uint32_t fours_in(uint32_t size, uint32_t vectors)
{
    vectors = BUNDLE_VECTORS(size) == 1 ? vectors : BUNDLE_VECTORS(size);
    return (uint32_t)divide_up((uint64_t)vectors * VECTOR_SIZE / LOAD_PIXELS, size);
}

static void fit_bundles(const struct policy_input *in, struct variant *variant, enum effort effort)
{
    const uint32_t size = loaded_size(in->problem);
    /* On an H100, a longer round makes a mosaic of 16 bits up to 8% faster. */
    const bool is_long_mosaic = variant->mosaic != 0 && size == 2 && in->tuning->has_spare_registers;
    uint32_t vectors = in->tuning->round_vectors;
    if (effort == HEAVY || variant->chroma != 0 || vkhist_has_small_cells(in) ||
        (effort == CACHING && size < WORD_SIZE && !is_long_mosaic))
        vectors = 1;
    /* A plain array of words leaves so little to do that only the loads count: on an H100 this gains 2%. */
    else if (effort == LIGHT && (is_long_mosaic || (variant->reading & READ_PLAIN && variant->channels == 1 &&
                                                    size == WORD_SIZE)))
        vectors = ROUND_VECTORS;
    variant->fours = fours_in(size, vectors);
    /* Twice four of the largest pixels would not fit in the registers of Intel's GPUs. */
    variant->reading |= in->tuning->reads_ahead && size < VECTOR_SIZE ? READ_AHEAD : 0;
}

/* With a mask, tiles or colours to mix, unrolling gains nothing on an H100, and takes longer to compile. With
 * planes of chroma it gains 4%, and with a mosaic over 10%. */
static bool unrolling_pays(const struct variant *variant, enum effort effort)
{
    const bool is_plain = variant->reading & READ_PLAIN;
    if (variant->mosaic != 0)
        return effort != HEAVY;
    if (effort == LIGHT)
        return is_plain || reads_patches(variant) || variant->chroma != 0;
    return effort == CACHING && is_plain && variant->fours <= MAX_CACHING_FOURS;
}

/* The largest pixels are not loaded ahead. With a cache, a loop over their channels then costs an H100 6%. */
static bool unrolling_channels_pays(const struct variant *variant, enum effort effort)
{
    const bool fills_vector = variant->channels * variant->stored_size == VECTOR_SIZE;
    return variant->reading & READ_ALIKE &&
           (effort == LIGHT || (effort == CACHING && variant->reading & READ_PLAIN && fills_vector));
}

void vkhist_fit_rounds(const struct policy_input *in, struct variant *variant, enum effort effort)
{
    if (reads_patches(variant))
        fit_patches(in, variant, effort);
    else if (has_bundles(in, variant))
        fit_bundles(in, variant, effort);
    if (in->tuning->unrolls && unrolling_pays(variant, effort))
        variant->reading |= READ_UNROLLED_ROUND;
    if (in->tuning->unrolls && unrolling_channels_pays(variant, effort))
        variant->reading |= READ_UNROLLED_CHANNELS;
}

uint32_t vkhist_fours_at_once(const struct variant *variant)
{
    if (variant->fours == 0 || reads_patches(variant))
        return (uint32_t)max_u64(variant->fours, 1);
    return fours_in(own_size(variant), 1);
}
