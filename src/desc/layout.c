#include "desc/layout.h"

#include "base/status.h"

#include <string.h>

static void move_alpha_last(vkhist_desc *desc)
{
    if (desc->selected == 0 && desc->operation == VKHIST_COUNT_ONLY &&
        (desc->select[0] | desc->select[1] | desc->select[2] | desc->select[3]) == 0) {
        desc->selected = 4;
        memcpy(desc->select, (uint8_t[]){0, 1, 2, 3}, 4);
    }
    for (uint32_t i = 0; i < desc->selected; i++)
        desc->select[i] = desc->select[i] < 4 ? (uint8_t)((desc->select[i] + 3) % 4) : desc->select[i];
}

vkhist_status vkhist_layout_complete(vkhist_desc *desc)
{
    if ((unsigned)desc->layout > VKHIST_RGB10_A2)
        return INVALID("desc.layout is %d; it must be a vkhist_layout", (int)desc->layout);
    if ((desc->layout != VKHIST_INTERLEAVED || desc->flags & VKHIST_BOTTOM_UP) &&
        (desc->format != 0 || desc->ycbcr != VKHIST_NOT_YCBCR))
        return INVALID("desc.layout and VKHIST_BOTTOM_UP cannot go with desc.format or desc.ycbcr");
    if (desc->plane_pitch != 0 && desc->layout != VKHIST_PLANAR)
        return INVALID("desc.plane_pitch is set, but desc.layout is not VKHIST_PLANAR");
    if (desc->layout != VKHIST_INTERLEAVED && desc->type == VKHIST_F64)
        return INVALID("desc.layout is set, which f64 cannot have");
    if (desc->layout == VKHIST_PLANAR && desc->channels <= 1)
        desc->layout = VKHIST_INTERLEAVED;
    if (desc->layout == VKHIST_ALPHA_FIRST) {
        if (desc->channels != 4)
            return INVALID("desc.channels is %" PRIu32 "; VKHIST_ALPHA_FIRST needs 4", desc->channels);
        move_alpha_last(desc);
    }
    if (desc->layout == VKHIST_RGB10_A2) {
        if (desc->type != 0 || desc->channels != 0 || desc->bits != 0)
            return INVALID("desc.type, channels and bits must be 0; VKHIST_RGB10_A2 gives them");
        desc->type = VKHIST_U16;
        desc->channels = 4;
    }
    return SUCCESS;
}
