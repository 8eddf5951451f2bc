// Hands each of the workgroup's pixels to the kernel's take_pixels once, four at a time. An invocation loads them
// in rounds of FOURS times that.

#include "math/values.glsl"
#include "table.glsl"
#include "load/colours.glsl"
#include "load/image.glsl"
#include "load/layout.glsl"
#include "load/metering.glsl"
#include "load/mosaic.glsl"
#include "load/window.glsl"
#include "load/params.glsl"
#include "load/cells.glsl"
#include "load/pixels.glsl"

const bool AHEAD = (READING & READ_AHEAD) != 0;
const bool UNROLLS_ROUND = (READING & READ_UNROLLED_ROUND) != 0;
const bool IN_PATCHES = TEXELS != NO_TEXELS || STRIP != 0;

// A kernel may define this as a statement, which the whole workgroup runs together after each round.
#ifndef END_ROUND
#define END_ROUND
#endif

#include "load/rows.glsl"
#include "load/patches.glsl"

// Call this first. It starts the first loads, which the kernel's own set-up then hides.
void begin_input()
{
    own_axis = ROWS_APART ? 0 : gl_WorkGroupID.x % SPLIT;
    read_params();
    enter_cell();
    if (IN_PATCHES)
        begin_patches();
    else
        begin_rows();
    if (!PLAIN)
        read_table();
}

void read_input()
{
    if (IN_PATCHES) {
        read_patches();
    } else {
        if (FOURS != 0)
            read_bundles();
        read_singles();
    }
}
