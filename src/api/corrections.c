/* vkhist_correct and vkhist_measure. */
#include "api/arguments.h"
#include "api/blocking.h"
#include "api/float_mode.h"
#include "base/numbers.h"
#include "base/status.h"
#include "policy/layout.h"

#include <math.h>

/* In a limited range, the target has the codes outside that too. */
static vkhist_status check_target(const vkhist_correction *correction, const struct problem *problem)
{
    const uint32_t bins = 1U << (ilogb(problem->bins - 1) + 1);
    if (!correction->target)
        return INVALID("correction.target is NULL; VKHIST_MATCH needs it");
    const size_t size = sizeof *correction->target * bins * cell_luts(problem);
    if (correction->target_size != size)
        return INVALID("correction.target_size is %zu; a count for each of %" PRIu32
                       " values takes %zu bytes",
                       correction->target_size, bins * cell_luts(problem), size);
    for (size_t lut = 0; lut < cell_luts(problem); lut++) {
        uint64_t total = 0;
        for (uint32_t value = 0; value < bins; value++)
            total += min_u64(correction->target[lut * bins + value], UINT64_C(1) << 32);
        if (total > UINT32_MAX)
            return INVALID("correction.target has 2^32 samples or more; scale it down");
    }
    return SUCCESS;
}

static vkhist_status check_output(const struct problem *problem, const struct geometry *geometry,
                                  const void *samples, const void *output, size_t output_size)
{
    const uint64_t needed = vkhist_samples_reach(problem, geometry);
    if (!output && needed != 0)
        return INVALID("output is NULL");
    if (output_size < needed)
        return INVALID("output_size is %zu; the description spans %" PRIu64 " bytes", output_size, needed);
    const uintptr_t apart = (uintptr_t)output - (uintptr_t)samples;
    if (apart != 0 && needed != 0 &&
        min_u64(apart, 0 - apart) < needed - vkhist_view_start(&geometry->view, SAMPLES))
        return INVALID("output overlaps arrays.samples; it must be the same memory, or apart");
    return SUCCESS;
}

static vkhist_status check_tables(const struct problem *problem, const struct geometry *geometry,
                                  const void *tables, size_t size)
{
    const uint64_t needed = kept_table_size(problem) * geometry->view.size[IMAGES];
    REQUIRE_POINTER(tables);
    return size >= needed ? SUCCESS
                          : INVALID("tables_size is %zu; the tables take %" PRIu64 " bytes", size, needed);
}

static vkhist_status read_settings(const vkhist_correction *correction, const struct problem *problem,
                                   const struct geometry *geometry, struct correction *checked)
{
    vkhist_correction own;
    TRY(vkhist_read_correction(correction, &own));
    TRY(vkhist_correction_check(&own, problem, geometry, &checked->params));
    checked->table = own.table;
    if (own.table && checked->measures)
        return INVALID("correction.table is for vkhist_correct; vkhist_measure makes one");
    if (own.table && own.table_size != kept_table_size(problem))
        return INVALID(
            "correction.table_size is %zu; a table for this operation, depth and tiles has %" PRIu64 " bytes",
            own.table_size, kept_table_size(problem));
    if (problem->operation->has_target && !own.table) {
        TRY(check_target(&own, problem));
        checked->target = own.target + problem->colour.params.black;
    }
    return SUCCESS;
}

/* `checked` comes with the output. */
static vkhist_status correct(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays,
                             const vkhist_correction *correction, struct correction checked,
                             size_t output_size)
{
    REQUIRE_POINTER(context);
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_read_desc(desc, &problem, &geometry));
    if (!corrects(&problem))
        return INVALID("desc.operation is %d; %s needs a correction", (int)desc->operation,
                       checked.measures ? "vkhist_measure" : "vkhist_correct");
    vkhist_arrays inputs;
    checked.inputs = &inputs;
    TRY(vkhist_blocking_begin(context, &problem, &geometry, arrays, &inputs));
    TRY(read_settings(correction, &problem, &geometry, &checked));
    TRY(checked.measures ? check_tables(&problem, &geometry, checked.output, output_size)
                         : check_output(&problem, &geometry, inputs.samples, checked.output, output_size));
    if (view_pixels(&geometry.view) != 0 || checked.measures)
        return vkhist_route(context, &(struct call){&problem, &geometry, &inputs, &checked}, inputs.strategy);
    if (inputs.strategy)
        *inputs.strategy = VKHIST_STRATEGY_CPU;
    return SUCCESS;
}

vkhist_status vkhist_correct(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays,
                             const vkhist_correction *correction, void *output, size_t output_size)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, correct(context, desc, arrays, correction,
                                                (struct correction){.output = output}, output_size));
}

vkhist_status vkhist_measure(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays,
                             const vkhist_correction *correction, void *tables, size_t tables_size)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers,
                              correct(context, desc, arrays, correction,
                                      (struct correction){.output = tables, .measures = true}, tables_size));
}
