#include "desc/check.h"

#include "base/numbers.h"
#include "base/status.h"
#include "desc/colour.h"
#include "desc/flags.h"
#include "desc/image.h"
#include "desc/layout.h"
#include "desc/mosaic.h"
#include "desc/operation.h"
#include "desc/scope.h"
#include "desc/transfer.h"
#include "desc/transform.h"
#include "desc/video.h"

#include <math.h>
#include <stdio.h>

#define DEFAULT_MAX_SCRATCH_SIZE (256 << 20)

/* Less than a code's least distance from an edge of CLAHE's bins, unless it is on one. It then goes above. */
#define TIE_MARGIN 0x1p-10

static vkhist_status check_choices(const vkhist_desc *desc)
{
    if (vkhist_type_of(desc->type).size == 0)
        return INVALID("desc.type is %d; it must be a vkhist_type", (int)desc->type);
    if (desc->weights != VKHIST_UNWEIGHTED && vkhist_type_of_weights(desc->weights).size == 0)
        return INVALID("desc.weights is %d; it must be a vkhist_weights", (int)desc->weights);
    CHECK_LIMIT(desc, channels, VKHIST_MAX_CHANNELS);
    CHECK_LIMIT(desc, selected, VKHIST_MAX_CHANNELS);
    CHECK_LIMIT(desc, tile_columns, VKHIST_MAX_TILES);
    CHECK_LIMIT(desc, tile_rows, VKHIST_MAX_TILES);
    CHECK_LIMIT(desc, images, VKHIST_MAX_COUNTERS);
    CHECK_LIMIT(desc, fraction_count, VKHIST_MAX_FRACTIONS);
    return vkhist_flags_check(desc->flags, FLAGS_OF_DESC | FLAGS_OF_AXIS, "desc");
}

/* A bin for each code would make a waveform or a vectorscope of deep pixels far too large to draw. */
static bool is_deep_scope(const struct problem *problem, double codes)
{
    if (problem->flags & VKHIST_JOINT)
        return problem->colour.chroma_axes != 0 && pow(codes, problem->axes) >= VKHIST_MAX_BINS;
    return reads_image(problem) &&
           codes * problem->axes * problem->tiles[ACROSS] * problem->tiles[DOWN] >= VKHIST_MAX_BINS;
}

/* The defaults that depend on more than the type. */
static void default_to_colours(const struct problem *problem, uint32_t index, vkhist_axis *axis)
{
    if (axis->lo != 0 || axis->hi != 0 || axis->edges ||
        axis->flags & (VKHIST_LOG | VKHIST_STOPS | VKHIST_AUTO_RANGE))
        return;
    if (is_float(problem->type) && problem->colour.chroma_axes >> index & 1)
        *axis = (vkhist_axis){axis->bins, axis->flags | VKHIST_CLOSED, -0.5, 0.5, NULL};
    else if (transforms(problem))
        *axis = (vkhist_axis){axis->bins, axis->flags | VKHIST_CLAMP, 0, 1, NULL};
    if (!has_codes(problem->type))
        return;
    const uint32_t *max_codes = problem->colour.params.max_codes;
    axis->hi = (double)max_u64(max_codes[0], max_codes[1]) + 1;
    if (problem->operation->blends_tiles && axis->hi > BYTE_CODES) {
        /* A bin for the codes that round to each byte. */
        const double half = 0.5 * max_codes[0] / (BYTE_CODES - 1);
        *axis = (vkhist_axis){BYTE_CODES, axis->flags, -half - TIE_MARGIN, max_codes[0] + half - TIE_MARGIN,
                              NULL};
    } else if (axis->bins == 0 && is_deep_scope(problem, axis->hi)) {
        axis->bins = (uint32_t)fmin(axis->hi, BYTE_CODES);
    }
    if (corrects(problem) && problem->colour.is_shallow)
        axis->flags |= VKHIST_CLAMP;
    axis->lo += problem->colour.params.black;
    axis->hi += problem->colour.params.black;
}

static vkhist_status check_axes(const vkhist_desc *desc, struct problem *problem)
{
    if (desc->axes && (desc->bins != 0 || desc->lo != 0 || desc->hi != 0 || desc->edges))
        return INVALID("desc.axes cannot go with desc.bins, lo, hi or edges");
    const bool joint = desc->flags & VKHIST_JOINT;
    problem->shares_axis = problem->axes == 1 || (!desc->axes && !joint);
    problem->histograms = joint ? 1 : problem->axes;
    uint64_t bins = 1;
    for (uint32_t i = 0; i < problem->axes; i++) {
        vkhist_axis *axis = &problem->axis[i];
        char name[32] = "desc";
        if (desc->axes)
            snprintf(name, sizeof name, "desc.axes[%" PRIu32 "]", i);
        *axis = desc->axes ? desc->axes[i] : (vkhist_axis){desc->bins, 0, desc->lo, desc->hi, desc->edges};
        axis->flags |= desc->flags & AXIS_FLAGS;
        default_to_colours(problem, i, axis);
        if (draws(problem))
            vkhist_scope_default_axis(problem, axis);
        TRY(vkhist_axis_complete(axis, problem->type, name));
        /* The chroma of floats has a default of its own. */
        problem->shares_axis &= is_automatic(axis) == is_automatic(&problem->axis[0]);
        bins = joint ? bins * axis->bins : max_u64(bins, axis->bins);
        if (bins > VKHIST_MAX_BINS)
            return INVALID("%s.bins brings the joint histogram to %" PRIu64 " bins; the limit is %d", name,
                           bins, VKHIST_MAX_BINS);
    }
    problem->bins = (uint32_t)bins;
    problem->repeats_axis = joint && !desc->axes && !has_automatic_range(problem);
    return SUCCESS;
}

vkhist_status vkhist_desc_check(const vkhist_desc *given, struct problem *problem, struct geometry *geometry)
{
    vkhist_desc completed = *given;
    const vkhist_desc *desc = &completed;
    struct format format;
    uint32_t chroma = 0;
    struct window window = {0};
    const struct operation *operation = NULL;
    TRY(check_choices(desc));
    TRY(vkhist_layout_complete(&completed));
    TRY(vkhist_image_check(&completed, &format));
    TRY(vkhist_video_complete(&completed, &format, &chroma));
    TRY(vkhist_transform_complete(&completed));
    TRY(vkhist_operation_complete(&completed, &operation, &window));
    *problem = (struct problem){
        .stored = vkhist_type_of(desc->type),
        .weights = vkhist_type_of_weights(desc->weights),
        .format = format,
        .layered = desc->format != 0 &&
                   (desc->flags & VKHIST_ARRAY_VIEW || desc->images > 1 || desc->first_layer != 0),
        .is_scaled_down = desc->step > 1 || desc->level != 0,
        .mask_texels = vkhist_format_of(desc->mask_format).texels,
        .is_video = desc->ycbcr != VKHIST_NOT_YCBCR,
        .chroma = chroma,
        .layout = desc->layout,
        .window = window,
        .flags = desc->flags & ~AXIS_FLAGS,
        .channels = desc->channels ? desc->channels : 1,
        .tiles = {desc->tile_columns ? desc->tile_columns : 1, desc->tile_rows ? desc->tile_rows : 1},
        .operation = operation,
        .strategy = desc->strategy,
        .max_scratch_size = desc->max_scratch_size ? desc->max_scratch_size : DEFAULT_MAX_SCRATCH_SIZE,
    };
    problem->cells = max_u64(desc->images, 1) * problem->tiles[ACROSS] * problem->tiles[DOWN];
    TRY(vkhist_colour_check(desc, problem));
    if (desc->transform)
        TRY(vkhist_transform_check(desc->transform, "desc.transform", problem));
    if (desc->mosaic)
        TRY(vkhist_mosaic_check(desc, problem));
    TRY(check_axes(desc, problem));
    TRY(vkhist_operation_check(desc, problem));
    TRY(vkhist_geometry_check(desc, problem, geometry));
    if (desc->flags & VKHIST_STATS_ONLY)
        vkhist_keep_only_stats(problem, geometry);
    uint64_t cell_counters = max_u64((uint64_t)problem->histograms * counter_count(problem), problem->axes);
    if (problem->cells > VKHIST_MAX_COUNTERS / cell_counters)
        return INVALID("desc.images and the tiles make %" PRIu64 " sets of %" PRIu64
                       " counters; the limit is %d in all",
                       problem->cells, cell_counters, VKHIST_MAX_COUNTERS);
    return SUCCESS;
}

void vkhist_keep_only_stats(struct problem *problem, struct geometry *geometry)
{
    problem->flags = (problem->flags & (VKHIST_MASKED | TRANSFER_FLAGS)) | VKHIST_STATS | VKHIST_STATS_ONLY;
    problem->histograms = 0;
    problem->bins = 0;
    problem->weights = (struct type){0};
    problem->strategy = VKHIST_STRATEGY_AUTO;
    memset(problem->axis, 0, sizeof problem->axis);
    geometry->view.planes[WEIGHTS] = (struct plane){0};
}

void vkhist_keep_only_extremes(struct problem *problem, struct geometry *geometry)
{
    vkhist_keep_only_stats(problem, geometry);
    problem->finds_range = true;
    problem->tiles[ACROSS] = problem->tiles[DOWN] = 1;
    problem->cells = geometry->view.size[IMAGES];
    memcpy(geometry->extent, geometry->view.size, sizeof geometry->extent);
}
