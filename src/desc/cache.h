/* Keeps what was built for the latest problems, up to a number and a size: an LRU cache. An entry is taken
 * out while it is used, so it has one user. Any thread may call these, and so may a forked child. */
#pragma once

#include "base/atomic.h"
#include "desc/problem.h"

/* The first member of an entry. */
struct cached {
    struct cached *next;
    struct problem problem; /* its edges are the entry's own */
    uint64_t size;          /* bytes that the entry holds */
    void (*destroy)(struct cached *entry);
};

/* Zeroed, it is empty. */
struct cache {
    atomic gate;
    struct cached *latest;
};

/* Bytes that an entry needs for a copy of the problem's edges. */
size_t vkhist_cached_edges_size(const struct problem *problem);

/* Makes the entry that of `problem`, and copies the edges to `edges`. */
void vkhist_cached_set(struct cached *entry, const struct problem *problem, double *edges);

/* The entry of a problem that differs in its number of images at most; or NULL. */
struct cached *vkhist_cache_take(struct cache *cache, const struct problem *problem);

/* Destroys whatever then passes the bounds, which may be this entry. */
void vkhist_cache_put(struct cache *cache, struct cached *entry);

void vkhist_cache_clear(struct cache *cache);
