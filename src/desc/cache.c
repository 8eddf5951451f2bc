#include "desc/cache.h"

#include "base/gate.h"

#include <string.h>

/* Enough for an editor's panels, and for a few axes of 2^20 bins. vkhist.h states both. */
#define MAX_ENTRIES 16
#define MAX_SIZE (128 << 20)

#define SAME(field) (memcmp((const void *)&a->field, (const void *)&b->field, sizeof a->field) == 0)

static size_t edges_size(const vkhist_axis *axis)
{
    return axis->edges ? (axis->bins + (size_t)1) * sizeof *axis->edges : 0;
}

static bool repeats_edges(const struct problem *problem, uint32_t axis)
{
    return axis != 0 && problem->axis[axis].edges == problem->axis[axis - 1].edges &&
           problem->axis[axis].bins == problem->axis[axis - 1].bins;
}

size_t vkhist_cached_edges_size(const struct problem *problem)
{
    size_t size = 0;
    for (uint32_t i = 0; i < problem->axes; i++)
        size += repeats_edges(problem, i) ? 0 : edges_size(&problem->axis[i]);
    return size;
}

void vkhist_cached_set(struct cached *entry, const struct problem *problem, double *edges)
{
    entry->problem = *problem;
    for (uint32_t i = 0; i < problem->axes; i++) {
        vkhist_axis *axis = &entry->problem.axis[i];
        if (repeats_edges(problem, i)) {
            axis->edges = axis[-1].edges;
        } else if (axis->edges) {
            axis->edges = memcpy(edges, axis->edges, edges_size(axis));
            edges += axis->bins + 1;
        }
    }
}

static bool same_axis(const vkhist_axis *a, const vkhist_axis *b)
{
    return SAME(bins) && SAME(flags) && SAME(lo) && SAME(hi) && !a->edges == !b->edges &&
           (!a->edges || memcmp((const void *)a->edges, (const void *)b->edges, edges_size(a)) == 0);
}

/* The other fields follow from these, or are only a recording's. */
static bool same_problem(const struct problem *a, const struct problem *b)
{
    bool same = SAME(type) && SAME(stored) && SAME(weights) && SAME(flags) && SAME(channels) && SAME(axes) &&
                SAME(select) && SAME(shares_axis) && SAME(repeats_axis) && SAME(tiles) &&
                SAME(colour.whole) && SAME(colour.reading) && SAME(colour.params) && SAME(operation->id) &&
                SAME(layout) && SAME(mosaic) && SAME(window.type) && SAME(window.is_automatic) &&
                SAME(strategy) && SAME(max_scratch_size);
    for (uint32_t i = 0; same && i < a->axes; i++)
        same = same_axis(&a->axis[i], &b->axis[i]);
    return same;
}

static void enter_gate(struct cache *cache)
{
    enum gate_state state = GATE_BUSY;
    while ((state = gate_try(&cache->gate)) == GATE_BUSY)
        vkhist_thread_yield();
    if (state == GATE_ABANDONED)
        cache->latest = NULL;
}

struct cached *vkhist_cache_take(struct cache *cache, const struct problem *problem)
{
    enter_gate(cache);
    struct cached **link = &cache->latest;
    while (*link && !same_problem(&(*link)->problem, problem))
        link = &(*link)->next;
    struct cached *found = *link;
    if (found)
        *link = found->next;
    gate_release(&cache->gate);
    return found;
}

/* Keeps the latest entries that fit, and releases the gate. */
static void leave_with(struct cache *cache, uint32_t entries)
{
    struct cached **link = &cache->latest;
    for (uint64_t size = 0; *link && entries != 0 && (size += (*link)->size) <= MAX_SIZE; entries--)
        link = &(*link)->next;
    struct cached *evicted = *link;
    *link = NULL;
    gate_release(&cache->gate);
    while (evicted) {
        struct cached *next = evicted->next;
        evicted->destroy(evicted);
        evicted = next;
    }
}

void vkhist_cache_put(struct cache *cache, struct cached *entry)
{
    if (entry->size > MAX_SIZE) {
        entry->destroy(entry);
        return;
    }
    enter_gate(cache);
    entry->next = cache->latest;
    cache->latest = entry;
    leave_with(cache, MAX_ENTRIES);
}

void vkhist_cache_clear(struct cache *cache)
{
    enter_gate(cache);
    leave_with(cache, 0);
}
