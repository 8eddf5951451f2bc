/* Lists the devices, and opens the one that --device and --profile ask for. Each reports its own failure. */
#ifndef TOOLS_COMMANDS_DEVICES_H
#define TOOLS_COMMANDS_DEVICES_H

#include "args/options.h"

/* Reads the file of --profile, if there is one. */
bool read_profile(struct options *options);

/* Creates the context, and gets its facts. */
bool open_device(const struct options *options, vkhist_context **context, vkhist_facts *facts);

/* The same, but it fails if the CPU would take a GPU's place. `purpose` is a verb, for that message. */
bool open_gpu_device(const struct options *options, const char *purpose, vkhist_context **context,
                     vkhist_facts *facts);

/* Prints a line for each fact but the name. */
void print_facts(const vkhist_facts *facts);

/* Says so if the CPU took the place of a GPU. */
void report_fallback(const struct options *options, const vkhist_facts *facts);

#endif
