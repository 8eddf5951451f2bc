/* Once all the flags are in: checks that they go together, and fills in what follows from them.
 * Each reports what is wrong, and returns false. */
#pragma once

#include "args/options.h"

/* What holds for every command, and then the command's own check. */
bool check_options(struct options *options);

/* For the table of commands. check_gpu is for one that the CPU cannot stand in for. */
bool check_count(struct options *options);
bool check_picture(struct options *options);
bool check_gpu(struct options *options);
bool check_bench(struct options *options);
