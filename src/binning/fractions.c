#include "binning/fractions.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "binning/edges.h"

#include <float.h>
#include <math.h>

size_t vkhist_fraction_entries(const struct problem *problem)
{
    if (problem->fraction_count == 0)
        return 0;
    return 2 * (size_t)problem->fraction_count + (size_t)problem->axes * (problem->bins + 1);
}

/* For integers, the first value that reaches the edge; or passes it, if that is inside. */
static double edge_for(struct type type, double edge, bool closed)
{
    if (is_float(type))
        return isinf(edge) ? edge : fmin(fmax(edge, -FLT_MAX), FLT_MAX);
    return fmin(fmax(closed ? floor(edge) + 1 : ceil(edge), vkhist_value_of(type, 0)),
                vkhist_value_of(type, vkhist_last_ordinal(type) + 1));
}

vkhist_status vkhist_fractions_write(const struct problem *problem, uint32_t *entries)
{
    for (uint32_t i = 0; i < problem->fraction_count; i++) {
        /* The double for a tenth is a little more, and a tenth of ten samples must not be two. */
        const uint64_t fixed = (uint64_t)ldexp(nextafter(problem->fractions[i], 0), 64);
        *entries++ = (uint32_t)fixed;
        *entries++ = (uint32_t)(fixed >> 32);
    }
    for (uint32_t i = 0; i < problem->axes && problem->fraction_count != 0;
         i++, entries += problem->bins + 1) {
        const vkhist_axis *axis = &problem->axis[i];
        if (is_automatic(axis))
            continue;
        double *edges = vkhist_new_edges(axis);
        if (!edges)
            return NO_HOST_MEMORY("the edges");
        for (uint32_t k = 0; k <= axis->bins; k++)
            entries[k] = bits_of(
                (float)edge_for(problem->type, edges[k], k == axis->bins && axis->flags & VKHIST_CLOSED));
        vkhist_heap_free(edges);
    }
    return SUCCESS;
}
