/* Where the result goes. No file is replaced until everything has been written. Each reports its failure. */
#pragma once

#include "write/histograms.h"

/* Whether `output`, which may be NULL, is none of the first so many files, nor one that a flag names. */
bool spares_the_inputs(const struct options *options, int input_files, const char *flag, const char *output);

/* Whether -o and --plot name neither an input nor each other. */
bool outputs_are_distinct(const struct options *options);

/* Whether the plot has space for so many histograms. */
bool outputs_can_show(const struct options *options, const struct histograms *result);

writer *writer_of(enum format format);

/* Tells of the counts that the format has no place for. Returns whether there are any. */
bool warn_of_losses(const struct histograms *result);

bool outputs_write(const struct options *options, const struct histograms *result);
