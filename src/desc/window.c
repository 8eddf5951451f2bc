#include "desc/window.h"

#include "base/status.h"

#include <float.h>

vkhist_status vkhist_window_complete(vkhist_desc *desc, struct window *window)
{
    if (desc->type != VKHIST_S16 && desc->type != VKHIST_F16 && desc->type != VKHIST_F32)
        return SUCCESS;
    const bool is_automatic = desc->lo == 0 && desc->hi == 0;
    if (!is_automatic && !(desc->lo >= -FLT_MAX && desc->hi <= FLT_MAX && desc->lo < desc->hi &&
                           (float)desc->lo < (float)desc->hi))
        return INVALID("desc.lo is %s and desc.hi is %s; a correction's range must rise, as finite f32",
                       EXACT_NUMBER(desc->lo), EXACT_NUMBER(desc->hi));
    if (desc->bits != 0 || desc->flags & VKHIST_STATS)
        return INVALID("a correction of s16, f16 or f32 cannot go with desc.bits or VKHIST_STATS");
    *window =
        (struct window){vkhist_type_of(desc->type), is_automatic, .ends = {(float)desc->lo, (float)desc->hi}};
    desc->flags &= is_automatic ? ~VKHIST_AUTO_RANGE : ~0U;
    desc->type = VKHIST_U16;
    desc->lo = desc->hi = 0;
    return SUCCESS;
}

struct problem vkhist_window_problem(const struct problem *problem)
{
    struct problem raw = *problem;
    raw.stored = problem->window.type;
    raw.type = is_float(raw.stored) ? vkhist_type_of(VKHIST_F32) : raw.stored;
    raw.window = (struct window){0};
    raw.axes = colour_count(problem);
    raw.colour = (struct colour){.whole = true, .reading = problem->colour.reading & ~READ_WINDOW};
    for (uint32_t i = 0; i < raw.axes; i++) {
        raw.select[i] = i;
        raw.colour.sources |= (SOURCE_FIRST + i) << 8 * i;
    }
    return raw;
}
