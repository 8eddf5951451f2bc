/* vkhist_draw. Wherever the input is counted, the CPU draws: the counts are smaller than the drawing. */
#include "cpu/draw.h"

#include "api/arguments.h"
#include "api/blocking.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "desc/operation.h"
#include "desc/scope.h"
#include "results/arrays.h"

static vkhist_status check_pixels(const vkhist_scope *scope, const void *pixels, size_t size, size_t *pitch)
{
    REQUIRE_POINTER(pixels);
    const uint64_t row_size = 4 * ((uint64_t)scope->x + scope->width);
    const uint64_t given = scope->pitch ? scope->pitch : row_size;
    if (given < row_size || given > UINT32_MAX)
        return INVALID("scope.pitch is %" PRIu64 "; it must be at least a row's %" PRIu64
                       " bytes, and under 2^32",
                       given, row_size);
    const uint64_t needed = (scope->y + scope->height - 1) * given + row_size;
    *pitch = (size_t)given;
    return size >= needed ? SUCCESS
                          : INVALID("pixels_size is %zu; the drawing spans %" PRIu64 " bytes", size, needed);
}

static vkhist_status draw(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays,
                          const vkhist_scope *scope, void *pixels, size_t pixels_size)
{
    REQUIRE_POINTER(context);
    struct problem problem;
    struct geometry geometry;
    TRY(vkhist_read_desc(desc, &problem, &geometry));
    if (!draws(&problem))
        return INVALID("desc.operation is %d; vkhist_draw needs a scope", (int)desc->operation);
    vkhist_arrays own;
    struct drawing drawing = {.pixels = pixels};
    TRY(vkhist_blocking_begin(context, &problem, &geometry, arrays, &own));
    TRY(CHECK_STRUCT(scope));
    TRY(vkhist_drawing_check(scope, &problem, &geometry, &drawing.scope));
    TRY(check_pixels(scope, pixels, pixels_size, &drawing.pitch));

    struct problem counting = vkhist_only_counting(&problem);
    vkhist_status status = vkhist_results_create(&counting, &own);
    if (status.code == VKHIST_OK)
        status = vkhist_blocking_count(context, &counting, &geometry, &own);
    drawing.scope.stride = problem.bins;
    drawing.counts = own.counts;
    if (status.code == VKHIST_OK)
        vkhist_cpu_draw(&context->cpu.pool, drawing);
    vkhist_results_destroy(&own);
    return status;
}

vkhist_status vkhist_draw(vkhist_context *context, const vkhist_desc *desc, const vkhist_arrays *arrays,
                          const vkhist_scope *scope, void *pixels, size_t pixels_size)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, draw(context, desc, arrays, scope, pixels, pixels_size));
}
