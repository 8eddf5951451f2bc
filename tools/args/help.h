/* vkhist --help, from the tables of commands and of flags. */
#ifndef TOOLS_ARGS_HELP_H
#define TOOLS_ARGS_HELP_H

#include "args/options.h"

/* `commands` is as options_parse takes it. */
void print_help(const struct command *commands);

#endif
