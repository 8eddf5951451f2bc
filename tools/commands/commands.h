/* The tool's commands. Each reports its own failure. */
#ifndef TOOLS_COMMANDS_COMMANDS_H
#define TOOLS_COMMANDS_COMMANDS_H

#include "args/options.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2
};

enum exit_code command_count(const struct options *options);
enum exit_code command_devices(void);
enum exit_code command_bench(const struct options *options);
enum exit_code command_selftest(const struct options *options);
enum exit_code command_tune(const struct options *options);
enum exit_code command_picture(const struct options *options);
void print_help(void);

/* Reads the file of --profile, if there is one. */
bool read_profile(struct options *options);

/* Creates the context that --device asks for, and gets its facts. */
bool open_device(const struct options *options, vkhist_context **context, vkhist_facts *facts);

/* The same, but there is no context unless it has a Vulkan device. `purpose` is a verb. */
bool open_gpu_device(const struct options *options, const char *purpose, vkhist_context **context,
                     vkhist_facts *facts);

/* Prints a line for each fact but the name. */
void print_facts(const vkhist_facts *facts);

/* Says so if the CPU took the place of a GPU. */
void report_fallback(const struct options *options, const vkhist_facts *facts);

#endif
