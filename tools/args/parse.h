/* Reads the command line into the options, and describes it for --help. */
#pragma once

#include "args/options.h"

/* `commands` starts with the default one, and ends in a row with no name. Reports a wrong command line, and
 * returns false. Moves the files to the front of `argv`, and cuts its words. Free the options either way. */
bool options_parse(int argc, char **argv, const struct command *commands, struct options *options);
void options_free(struct options *options);

void print_help(const struct command *commands);
