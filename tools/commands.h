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
enum exit_code command_picture(const struct options *options);
void print_help(void);

/* Creates the context that --device asks for, and gets its facts. */
bool open_device(const struct options *options, vkhist_context **context, vkhist_facts *facts);

/* Says so if the CPU took the place of a GPU. */
void report_fallback(const struct options *options, const vkhist_facts *facts);

#endif
