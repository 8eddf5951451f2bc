/* Which file an output's name stands for. None of these reports anything. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* A path with no link in it. The file need not exist, but its folder does. */
struct target {
    char folder[PATH_MAX], path[PATH_MAX];
};

/* Sets errno if it fails. */
bool find_target(const char *name, struct target *target);

/* The descriptor that a name such as /dev/stdout or /dev/fd/3 stands for, or -1. */
int descriptor_named(const char *name);

/* `input` may be "-". NULL is no file. */
bool is_also_input(const char *output, const char *input);

/* `first` is NULL for standard output. */
bool are_one_output(const char *first, const char *second);
