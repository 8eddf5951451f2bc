/* Makes the benchmark's inputs. */
#ifndef TOOLS_COMMANDS_BENCH_INPUTS_H
#define TOOLS_COMMANDS_BENCH_INPUTS_H

#include "commands/bench/works.h"

/* Writes the samples and the weights of the pixels from `first` to `end`, at their places in `input`. */
void generate(const struct cell *cell, unsigned char *input, uint64_t first, uint64_t end);

#endif
