#include "cpu/draw.h"

#include "draw/drawing.h"
#include "policy/cpu.h"

struct draw_job {
    struct drawing drawing;
    float full;
};

static uint32_t bars_reaching(const struct drawing *drawing, uint32_t height)
{
    uint32_t bars = 0;
    for (size_t i = 0; i < (size_t)drawing->scope.channels * drawing->scope.bins; i++)
        bars += drawing->counts[i] >= height;
    return bars;
}

/* Of the bar with this rank, from 1; up to 2^32 - 1. */
static uint32_t height_of_rank(const struct drawing *drawing, uint32_t rank)
{
    uint32_t height = 0;
    for (uint32_t bit = 1U << 31; bit != 0; bit /= 2)
        height |= bars_reaching(drawing, height | bit) >= rank ? bit : 0;
    return height;
}

static void draw_row(void *data, uint32_t worker, uint32_t row)
{
    (void)worker;
    const struct draw_job job = *(const struct draw_job *)data;
    const struct scope_params scope = job.drawing.scope;
    unsigned char *to = job.drawing.pixels + (scope.top + row) * job.drawing.pitch + (size_t)4 * scope.left;
    for (uint32_t x = 0; x < scope.width; x++, to += 4) {
        const struct colour_sum sum = scope_at(scope, job.drawing.counts, job.full, x, row);
        for (int i = 0; i < 3; i++)
            to[i] = sum.rgb[i] < UINT8_MAX ? (unsigned char)(((int)(2 * sum.rgb[i]) + 1) / 2) : UINT8_MAX;
        to[3] = UINT8_MAX;
    }
}

void vkhist_cpu_draw(struct pool *pool, struct drawing drawing)
{
    const struct scope_params scope = drawing.scope;
    struct draw_job job = {drawing, 0};
    if (scope.kind == SCOPE_HISTOGRAM)
        job.full = full_count(height_of_rank(&drawing, 1),
                              height_of_rank(&drawing, rank_under_spikes(scope, bars_reaching(&drawing, 1))));
    const double time = vkhist_drawing_time((uint64_t)scope.width * scope.height);
    vkhist_pool_run(pool,
                    (struct loop){draw_row, &job, scope.height, vkhist_workers_for(time, pool->size), NULL});
}
