/* Tells a kernel how to read one piece of the input: as vectors and singles, or as the pixels of cells. */
#ifndef VKHIST_RECORD_PIECES_H
#define VKHIST_RECORD_PIECES_H

#include "policy/policy.h"

/* The part of a buffer that a descriptor shows. */
struct window {
    uint64_t offset, range;
    uint32_t start; /* bytes from there to the data */
};

/* The smallest window with an aligned start, and of whole words, that shows `size` bytes at `offset`. */
struct window vkhist_window_around(const struct choice *choice, uint64_t offset, uint64_t size);

/* For these, the piece's offsets are from the starts of their buffers. */
struct window vkhist_piece_window(const struct choice *choice, const struct view *piece,
                                  enum plane_name plane);
struct plane_params vkhist_piece_plane(const struct choice *choice, const struct view *piece,
                                       enum plane_name name);
struct load_params vkhist_piece_vectors(const struct problem *problem, const struct choice *choice,
                                        const struct view *piece);
struct piece_params vkhist_piece_cells(const struct problem *problem, const struct choice *choice,
                                       const struct view *piece);

#endif
