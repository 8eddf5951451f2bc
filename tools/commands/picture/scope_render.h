/* Renders a scope's counts as a picture. */
#pragma once

#include "args/options.h"

#define SCOPE_LEVELS 256

/* Pixels for each level, and around the trace. */
#define SCOPE_ZOOM 2
#define SCOPE_MARGIN 12

#define TRACE_HEIGHT ((long)SCOPE_LEVELS * SCOPE_ZOOM)
#define WAVEFORM_WIDTH 768

/* RGB8. */
struct canvas {
    uint32_t width, height;
    unsigned char *pixels;
};

/* `counts` is [column][channel][level], with a panel for each of 1 or 3 channels. */
void draw_waveform(const struct canvas *canvas, const uint64_t *counts, uint32_t columns, uint32_t channels);

/* `counts` is [Cr][Cb]. `targets` has the bins of the three primaries and their opposites. */
void draw_vectorscope(const struct canvas *canvas, const uint64_t *counts, const uint32_t targets[6]);
