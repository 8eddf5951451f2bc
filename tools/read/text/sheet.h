/* A table in a text file, and the steps that find its numbers. Each reports its own failure. */
#pragma once

#include "read/source.h"
#include "read/text/numbers.h"

/* The delimiter and the header are found in so many rows from the top, remarks aside. */
#define SAMPLED_ROWS 1000

struct sheet {
    const char *name; /* of the file */
    const struct read_as *as;
    struct cursor start; /* the top, and once the header is found, the first row of data */
    size_t width;        /* that no row of data may pass; 0 if any will do */
    size_t header_cells; /* with its empty last ones, which a row of as many cells may fill */
    uint32_t channels;
    size_t columns[VKHIST_MAX_CHANNELS];
    char (*names)[MAX_NAME_SIZE];
    struct text_row row; /* scratch memory for all the steps */
};

/* Sets the start's delimiter. */
bool find_delimiter(struct sheet *sheet);

/* Moves `start` to the data, and sets the width, the columns and their names. */
bool find_header(struct sheet *sheet);
