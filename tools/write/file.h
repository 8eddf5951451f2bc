/* A file that is replaced only once all of it has been written. Each reports its own failure. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
    const char *name; /* NULL for standard output */
    char target[PATH_MAX];
    char temporary[PATH_MAX]; /* empty unless it exists */
};

/* Either may be NULL, and the first "-". Reports nothing. */
bool same_file(const char *a, const char *b);

/* An early check, so that a mistyped path does not fail after long work. NULL is writable. */
bool is_writable(const char *path);

FILE *output_open(struct output *output);
bool output_close(const struct output *output, FILE *to);

/* Puts the temporary file in the target's place if `good`, else removes it. Returns false if either went
 * wrong. */
bool output_commit(const struct output *output, bool good);
