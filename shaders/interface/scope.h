/* What the kernel that draws a scope is given. */
#ifndef VKHIST_INTERFACE_SCOPE_H
#define VKHIST_INTERFACE_SCOPE_H

#include "interface/common.h"

#define SCOPE_HISTOGRAM 1U
#define SCOPE_WAVEFORM 2U
#define SCOPE_PARADE 3U
#define SCOPE_VECTORSCOPE 4U

/* Neighbouring invocations draw so many pixels down a column, whose bins are neighbours too. */
#define SCOPE_TILE_HEIGHT 8

struct scope_params {
    uint32_t kind;
    uint32_t channels;
    uint32_t bins;            /* of each */
    uint32_t tints[MAX_AXES]; /* their colours: red in the lowest byte */
    /* Of a vectorscope: red, green and blue, as Cb and Cr over the radius. Their opposites are the other
     * three. */
    float targets[3][2];

    /* These are set at record time. */
    uint32_t stride;  /* counts from one histogram to the next */
    uint32_t columns; /* of tiles */
    uint32_t picture_width;
    uint32_t picture_height;
    uint32_t left; /* of the drawing, in the output */
    uint32_t top;
    uint32_t width;
    uint32_t height;
    float gain;
};

#endif
