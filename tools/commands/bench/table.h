/* Prints the benchmark's rows as they come: aligned text, or CSV with one header for both kinds of row. */
#pragma once

#include "commands/bench/measure.h"

struct table {
    bool csv;
    const struct peer *peer;
    bool has_recorded_rows, has_blocking_rows;
};

void table_begin(const struct table *table, const struct bench *bench, uint64_t large_size);
void table_row(struct table *table, const struct row *row, const struct row_times *times);
