/* vkhist_count and vkhist_find_extremes: checks the arrays, finds the automatic ranges, and hands over. */
#include "api/blocking.h"

#include "api/arguments.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "desc/check.h"
#include "desc/flags.h"
#include "results/arrays.h"
#include "results/stats.h"

static vkhist_status check_inputs(const struct problem *problem, const struct geometry *geometry,
                                  const vkhist_arrays *arrays)
{
    const struct {
        const char *name;
        const void *array;
        size_t size;
    } inputs[PLANES] = {
        {"samples", arrays->samples, arrays->samples_size},
        {"mask", arrays->mask, arrays->mask_size},
        {"weights", arrays->weights, arrays->weights_size},
    };
    TRY(vkhist_flags_check(arrays->flags, FLAGS_OF_ARRAYS, "arrays"));
    if (arrays->flags & VKHIST_ACCUMULATE && has_automatic_range(problem))
        return INVALID("arrays.flags has VKHIST_ACCUMULATE, which needs a range that is not automatic");
    TRY(vkhist_check_wanted(problem, "arrays", arrays->mask, arrays->weights));
    for (enum plane_name plane = 0; plane < PLANES; plane++) {
        const uint64_t needed = plane == SAMPLES && is_planar(problem)
                                    ? vkhist_samples_reach(problem, geometry)
                                    : vkhist_view_reach(&geometry->view, plane);
        if (!inputs[plane].array && needed != 0)
            return INVALID("arrays.%s is NULL", inputs[plane].name);
        if (inputs[plane].size < needed)
            return INVALID("arrays.%s_size is %zu; the description spans %" PRIu64 " bytes",
                           inputs[plane].name, inputs[plane].size, needed);
    }
    return SUCCESS;
}

/* Afterwards arrays.chroma has the start of Cb and of Cr, wherever they lie. */
static vkhist_status find_chroma(const struct problem *problem, const struct geometry *geometry,
                                 vkhist_arrays *arrays)
{
    const uint64_t needed = vkhist_view_chroma_reach(&geometry->view);
    const bool has_pairs = problem->chroma & CHROMA_PAIRS;
    const bool lies_apart = arrays->chroma[0] || arrays->chroma[1];
    if (lies_apart &&
        (!(problem->chroma & (CHROMA_PAIRS | CHROMA_PLANES)) || geometry->view.size[IMAGES] > 1))
        return INVALID("arrays.chroma is set, but it is only for one frame of a desc.ycbcr with chroma");
    if (lies_apart && (!arrays->chroma[0] || has_pairs == (arrays->chroma[1] != NULL)))
        return INVALID("arrays.chroma needs %s, for this desc.ycbcr",
                       has_pairs ? "its first pointer alone" : "both its pointers");
    if (needed == 0)
        return SUCCESS;
    if (lies_apart && arrays->chroma_size < needed)
        return INVALID("arrays.chroma_size is %zu; the description spans %" PRIu64 " bytes",
                       arrays->chroma_size, needed);
    if (!lies_apart && arrays->samples_size < vkhist_samples_reach(problem, geometry))
        return INVALID("arrays.samples_size is %zu; with its chroma the description spans %" PRIu64 " bytes",
                       arrays->samples_size, vkhist_samples_reach(problem, geometry));
    for (size_t i = 0; i < 2 && !lies_apart; i++)
        arrays->chroma[i] = (const char *)arrays->samples + geometry->chroma_starts[i];
    if (has_pairs)
        arrays->chroma[1] = (const char *)arrays->chroma[0] + problem->stored.size;
    return SUCCESS;
}

vkhist_status vkhist_check_queue(const vkhist_context *context)
{
    if (context->device && !context->device->queue)
        return UNSUPPORTED("a blocking call needs vulkan.queue, and the device was imported without one");
    return SUCCESS;
}

vkhist_status vkhist_blocking_begin(const vkhist_context *context, struct problem *problem,
                                    const struct geometry *geometry, const vkhist_arrays *arrays,
                                    vkhist_arrays *own)
{
    if (reads_image(problem))
        return INVALID("desc.format is for a plan; host memory has desc.type and desc.channels");
    TRY(vkhist_check_queue(context));
    problem->fraction_count = 0;
    problem->flags &= only_counts(problem) ? ~VKHIST_COUNTS_64 : ~VKHIST_STATS;
    if (!corrects(problem))
        problem->flags &= ~(VKHIST_CUMULATIVE | VKHIST_OTSU);
    TRY(CHECK_STRUCT(arrays));
    *own = *arrays;
    TRY(check_inputs(problem, geometry, own));
    return find_chroma(problem, geometry, own);
}

static void set_ranges(struct problem *problem, const vkhist_stats *stats, uint64_t count)
{
    vkhist_stats pooled[MAX_AXES] = {{0}};
    for (size_t i = 0; i < count; i++)
        vkhist_stats_merge(&pooled[problem->shares_axis ? 0 : i % problem->axes], &stats[i]);
    for (uint32_t i = 0; i < problem->axes; i++) {
        vkhist_axis *axis = &problem->axis[i];
        if (is_automatic(axis))
            *axis = with_range(*axis, vkhist_stats_range(&pooled[problem->shares_axis ? 0 : i], axis->flags));
    }
}

/* The input streams through, so the range takes a pass of its own over all of it. */
static vkhist_status find_ranges(vkhist_context *context, struct problem *problem, struct geometry geometry,
                                 vkhist_arrays arrays)
{
    struct problem for_stats = *problem;
    vkhist_keep_only_extremes(&for_stats, &geometry);
    vkhist_status status = vkhist_results_create(&for_stats, &arrays);
    if (status.code == VKHIST_OK)
        status = vkhist_route(context, &(struct call){&for_stats, &geometry, &arrays, NULL}, NULL);
    if (status.code == VKHIST_OK)
        set_ranges(problem, arrays.stats, stats_count(&for_stats));
    vkhist_results_destroy(&arrays);
    return status;
}

vkhist_status vkhist_blocking_count(vkhist_context *context, struct problem *problem,
                                    const struct geometry *geometry, const vkhist_arrays *arrays)
{
    if (has_automatic_range(problem))
        TRY(find_ranges(context, problem, *geometry, *arrays));
    TRY(vkhist_route(context, &(struct call){problem, geometry, arrays, NULL}, arrays->strategy));
    for (uint32_t i = 0; arrays->ranges && problem->histograms != 0 && i < problem->axes; i++)
        arrays->ranges[i] = (vkhist_range){problem->axis[i].lo, problem->axis[i].hi};
    return SUCCESS;
}

static vkhist_status count(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays)
{
    REQUIRE_POINTER(context);
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_read_desc(desc, &problem, &geometry));
    if (!only_counts(&problem))
        return INVALID("desc.operation is for %s, not vkhist_count", problem.operation->blocking_call);
    vkhist_arrays own;
    TRY(vkhist_blocking_begin(context, &problem, &geometry, arrays, &own));
    TRY(vkhist_results_check(&problem, &own, "arrays"));

    return vkhist_blocking_count(context, &problem, &geometry, &own);
}

vkhist_status vkhist_count(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, count(context, desc, arrays));
}

static vkhist_status find_extremes(vkhist_context *context, const vkhist_desc *desc,
                                   const vkhist_arrays *arrays)
{
    REQUIRE_POINTER(context);
    TRY(CHECK_STRUCT(desc));
    vkhist_desc for_stats = *desc;
    for_stats.flags |= VKHIST_STATS_ONLY;
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_read_desc(&for_stats, &problem, &geometry));
    if (!only_counts(&problem) || problem.cells != geometry.view.size[IMAGES])
        return INVALID("vkhist_find_extremes takes no desc.operation, and no tiles");
    vkhist_arrays own;
    TRY(vkhist_blocking_begin(context, &problem, &geometry, arrays, &own));
    TRY(vkhist_results_check(&problem, &own, "arrays"));
    vkhist_keep_only_extremes(&problem, &geometry);
    TRY(vkhist_route(context, &(struct call){&problem, &geometry, &own, NULL}, own.strategy));
    for (vkhist_stats *stats = own.stats; stats < own.stats + stats_count(&problem); stats++)
        stats->mean = stats->variance = stats->mean_low = 0;
    return SUCCESS;
}

vkhist_status vkhist_find_extremes(vkhist_context *context, const vkhist_desc *desc,
                                   const vkhist_arrays *arrays)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, find_extremes(context, desc, arrays));
}
