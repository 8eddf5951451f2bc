/* The files that --each takes: those that are named, and those in the folders that are named. */
#pragma once

#include "args/options.h"

struct paths {
    char **at;
    size_t count;
    size_t unreadable; /* folders, each of which has been reported */
};

/* A folder's come by name, if they are regular, not hidden and not the output. Reports its own failure. Free
 * the paths either way. */
bool paths_find(const struct options *options, struct paths *paths);
void paths_free(const struct paths *paths);
