/* Prints the benchmark's rows as they come: aligned text, or CSV with one header for both kinds of row. */
#ifndef TOOLS_COMMANDS_BENCH_TABLE_H
#define TOOLS_COMMANDS_BENCH_TABLE_H

#include "commands/bench/measure.h"

struct table {
    bool csv;
    const struct peer *peer;
    bool has_gpu_rows, has_host_rows;
};

void table_begin(const struct table *table, const struct bench *bench, uint64_t large_size);
void table_gpu_row(struct table *table, const struct cell *cell, const struct gpu_row *row);
void table_host_row(struct table *table, const struct cell *cell, const struct host_row *row);

#endif
