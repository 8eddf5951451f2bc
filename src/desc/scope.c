#include "desc/scope.h"

#include "base/status.h"
#include "desc/colour.h"
#include "desc/video.h"

#include <string.h>

#define WAVEFORM_COLUMNS 512
#define PARADE_COLUMNS 256
#define DEFAULT_BINS 256
#define MAX_VECTORSCOPE_BINS 1024
#define MAX_GAIN 1e6F

/* Video's colour bars, which the targets mark, are at three quarters of full strength. */
#define BAR_LEVEL 0.75

#define TINT(red, green, blue) ((red) | (green) << 8 | (blue) << 16)

static void select_by_default(vkhist_desc *desc, uint32_t kind)
{
    static const uint8_t colours[] = {VKHIST_RED, VKHIST_GREEN, VKHIST_BLUE};
    static const uint8_t chromas[] = {VKHIST_CR, VKHIST_CB};
    if (desc->mosaic || has_selection(desc))
        return;
    desc->selected = kind == SCOPE_VECTORSCOPE ? 2 : kind == SCOPE_WAVEFORM || desc->channels < 3 ? 1 : 3;
    desc->select[0] = VKHIST_LUMA;
    if (desc->selected > 1)
        memcpy(desc->select, kind == SCOPE_VECTORSCOPE ? chromas : colours, desc->selected);
}

vkhist_status vkhist_scope_complete(vkhist_desc *desc, uint32_t kind)
{
    const bool has_columns = kind == SCOPE_WAVEFORM || kind == SCOPE_PARADE;
    if (desc->weights != VKHIST_UNWEIGHTED || desc->axes || desc->images > 1 || desc->tile_rows > 1 ||
        desc->flags & (VKHIST_STATS_ONLY | VKHIST_COUNTS_64) ||
        (desc->flags & VKHIST_JOINT && kind != SCOPE_VECTORSCOPE))
        return INVALID("desc.operation draws a scope, which cannot go with desc.weights, axes, images or "
                       "tile_rows, VKHIST_JOINT, VKHIST_STATS_ONLY or VKHIST_COUNTS_64");
    if (!has_columns && desc->tile_columns > 1)
        return INVALID("desc.tile_columns is for no scope but a waveform or a parade");
    if (desc->mosaic && kind != SCOPE_HISTOGRAM)
        return INVALID("desc.mosaic is for no scope but a histogram");
    if (kind == SCOPE_VECTORSCOPE && (desc->channels < 3 || desc->selected != 0 || desc->edges ||
                                      desc->flags & (VKHIST_LOG | VKHIST_STOPS | VKHIST_AUTO_RANGE)))
        return INVALID("a vectorscope needs colours and even bins over a range that is not automatic, and "
                       "takes no desc.select");
    CHECK_LIMIT(desc, tile_columns, VKHIST_MAX_SCOPE_BINS);
    CHECK_LIMIT(desc, bins, (kind == SCOPE_VECTORSCOPE ? MAX_VECTORSCOPE_BINS : VKHIST_MAX_SCOPE_BINS));
    select_by_default(desc, kind);
    if (has_columns) {
        const uint64_t width =
            divide_up(desc->region.width ? desc->region.width : desc->width, max_u32(desc->step, 1));
        const uint32_t wanted = desc->tile_columns     ? desc->tile_columns
                                : kind == SCOPE_PARADE ? PARADE_COLUMNS
                                                       : WAVEFORM_COLUMNS;
        desc->tile_columns = (uint32_t)min_u64(wanted, width);
    }
    return SUCCESS;
}

void vkhist_scope_default_axis(const struct problem *problem, vkhist_axis *axis)
{
    const bool is_linear = !axis->edges && !(axis->flags & (VKHIST_LOG | VKHIST_STOPS | VKHIST_AUTO_RANGE));
    axis->flags |= VKHIST_CLAMP;
    if (is_linear && axis->lo == 0 && axis->hi == 0) {
        axis->hi = is_float(problem->type);
        axis->flags |= is_float(problem->type) ? 0 : VKHIST_AUTO_RANGE;
    }
    if (axis->bins != 0 || axis->edges)
        return;
    axis->bins = DEFAULT_BINS;
    /* Bins that hold now one integer and now two would draw stripes. So they get a whole width, and the range
     * grows to fit. */
    const double values = axis->hi - axis->lo;
    if (!is_float(problem->type) && is_linear && values > 0 && isfinite(values)) {
        const double width = ceil(values / DEFAULT_BINS);
        axis->bins = (uint32_t)ceil(values / width);
        axis->hi = axis->lo + axis->bins * width;
    }
}

static uint32_t tint_of(const vkhist_desc *desc, const struct problem *problem, uint32_t axis)
{
    static const uint32_t primaries[] = {TINT(255, 56, 48), TINT(56, 255, 72), TINT(72, 112, 255)};
    uint32_t colour = is_mosaic(problem) ? axis : (uint32_t)desc->select[axis] - VKHIST_RED;
    if (!is_mosaic(problem) && desc->select[axis] < 3 && !counts_ycbcr(problem))
        colour = desc->flags & VKHIST_BGR ? 2U - desc->select[axis] : desc->select[axis];
    return colour < 3 && (problem->channels >= 3 || is_mosaic(problem)) ? primaries[colour]
                                                                        : TINT(216, 236, 228);
}

static vkhist_status place_targets(const vkhist_desc *desc, struct problem *problem)
{
    double luma[3];
    TRY(vkhist_luma_weights(desc, problem, luma));
    const bool is_limited = problem->is_video && !(desc->flags & VKHIST_FULL_RANGE);
    const double span = is_float(problem->type) ? 1
                        : is_limited            ? limited_chroma_span(max_code_of(problem))
                                                : max_code_of(problem);
    const double scale = BAR_LEVEL * span / (problem->axis[0].hi - problem->axis[0].lo);
    for (int i = 0; i < 3; i++) {
        problem->scope.targets[i][0] = (float)(scale * (i == 2 ? 1 : -luma[i] / (luma[0] + luma[1])));
        problem->scope.targets[i][1] = (float)(scale * (i == 0 ? 1 : -luma[i] / (luma[1] + luma[2])));
    }
    return SUCCESS;
}

vkhist_status vkhist_scope_check(const vkhist_desc *desc, struct problem *problem)
{
    problem->scope = (struct scope_params){
        .kind = problem->operation->scope, .channels = problem->histograms, .bins = problem->axis[0].bins};
    for (uint32_t i = 0; i < problem->axes; i++)
        problem->scope.tints[i] = tint_of(desc, problem, i);
    return problem->scope.kind == SCOPE_VECTORSCOPE ? place_targets(desc, problem) : SUCCESS;
}

vkhist_status vkhist_drawing_check(const vkhist_scope *scope, const struct problem *problem,
                                   const struct geometry *geometry, struct scope_params *params)
{
    if (scope->width == 0 || scope->height == 0)
        return INVALID("scope.width or scope.height is 0; a drawing needs its size");
    CHECK_LIMIT(scope, width, VKHIST_MAX_SCOPE_SIZE);
    CHECK_LIMIT(scope, height, VKHIST_MAX_SCOPE_SIZE);
    CHECK_LIMIT(scope, x, UINT16_MAX);
    CHECK_LIMIT(scope, y, UINT16_MAX);
    if (!(scope->gain >= 0 && scope->gain <= MAX_GAIN))
        return INVALID("scope.gain is %s; it must be from 0 to %s", NUMBER(scope->gain), NUMBER(MAX_GAIN));
    if (max_u64(geometry->view.size[ACROSS], geometry->view.size[DOWN]) > UINT32_MAX)
        return INVALID("desc.width or desc.height is 2^32 or more; a scope takes less");
    *params = problem->scope;
    params->columns = problem->tiles[ACROSS];
    params->picture_width = (uint32_t)geometry->view.size[ACROSS];
    params->picture_height = (uint32_t)max_u64(geometry->view.size[DOWN], 1);
    params->left = scope->x;
    params->top = scope->y;
    params->width = scope->width;
    params->height = scope->height;
    params->gain = scope->gain != 0 ? scope->gain : 1;
    return SUCCESS;
}
