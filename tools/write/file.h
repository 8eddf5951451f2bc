/* Writes a command's outputs so that a failure, or a signal, leaves the old files as they were. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#define MAX_OUTPUTS 2

/* Reports a failure of its own, but need not check the stream for errors. */
typedef bool writer(FILE *to, const void *content);

struct output {
    const char *name; /* NULL for standard output */
    writer *write;
    const void *content;
};

/* An early check, so that a mistyped path does not fail after long work. NULL is writable. It reports its own
 * failure. */
bool is_writable(const char *path);

/* No file changes until all the outputs have been written, and each keeps its owner, permissions and links.
 * It reports its own failure. */
bool write_outputs(const struct output *outputs, size_t count);
