/* Draws a scope on the CPU, as shaders/draw/scope.comp does. */
#pragma once

#include "base/pool.h"
#include "interface/scope.h"

#include <stddef.h>

struct drawing {
    struct scope_params scope;
    const uint64_t *counts;
    unsigned char *pixels; /* of the whole output */
    size_t pitch;
};

void vkhist_cpu_draw(struct pool *pool, struct drawing drawing);
