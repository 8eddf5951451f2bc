/* Cuts an input into pieces that one dispatch can address, and each piece into vectors and singles. */
#ifndef VKHIST_RECORD_PIECES_H
#define VKHIST_RECORD_PIECES_H

#include "params.h"
#include "policy/policy.h"

/* The part of a buffer that a descriptor shows. */
struct window {
    uint64_t offset, range;
};

struct piece {
    struct window window;
    struct load_params load;
};

/* The smallest window with an aligned start, and of whole words, that shows `size` bytes at `offset`. */
struct window vkhist_window_around(const struct choice *choice, uint64_t offset, uint64_t size);

uint64_t vkhist_piece_count(const struct problem *problem, const struct choice *choice);

/* `offset` is that of the input's first sample in its buffer. */
struct piece vkhist_piece_at(const struct problem *problem, const struct choice *choice, uint64_t offset,
                             uint64_t index);

#endif
