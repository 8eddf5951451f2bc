/* The tool's commands. Each reports its own failure. */
#ifndef TOOLS_COMMANDS_H
#define TOOLS_COMMANDS_H

#include "options.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2
};

enum exit_code command_count(const struct options *options);
enum exit_code command_devices(void);
enum exit_code command_bench(const struct options *options);

/* Creates the context that --device asks for, and gets its facts. */
bool open_device(const struct options *options, vkhist_context **context, vkhist_facts *facts);

#endif
