/* Where the result goes. No file is replaced until everything has been written. Each reports its failure. */
#pragma once

#include "write/histograms.h"

/* Whether -o and --plot name neither an input nor each other. */
bool outputs_are_distinct(const struct options *options);

/* Whether the plot has space for so many histograms. */
bool outputs_can_show(const struct options *options, const struct histograms *result);

bool outputs_write(const struct options *options, const struct histograms *result);

/* `picture` is whole, of u8 or u16. "-" is standard output. */
bool png_write(const char *path, const struct source *picture);
