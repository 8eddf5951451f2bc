/* The inputs of the library's calls for some channels of the piece at hand. Each reports its own failure. */
#pragma once

#include "commands/count/job.h"

/* The piece's pages lie one under another, as one image. A cell is a tile of a page, or all of it. */
struct part {
    vkhist_desc desc; /* with that image's shape, and no bins */
    vkhist_arrays arrays;
};

/* What all the channels of a piece share: its mask and weights. */
bool part_of_piece(struct job *job, const struct source *source, struct part *shared);

/* Where a mosaic's colours are counted one by one, narrows what the channels share to the pixels of one. */
bool part_of_colour(struct job *job, const struct source *source, uint32_t colour, struct part *part);

/* For `count` of the request's channels from `first` on. It lasts until the next call. */
bool part_of_channels(struct job *job, struct request *request, const struct part *shared, uint32_t first,
                      uint32_t count, struct part *part);

struct cell {
    size_t index; /* among the result's */
    vkhist_rect region;
};

/* Where pages add up, each of them has the result's cells anew. */
size_t cells_in(const struct options *options, const struct piece *piece);
struct cell cell_in(const struct options *options, const struct piece *piece, size_t number);
