/* The commands, the table of them, and the steps that several share. Each reports its own failure. */
#pragma once

#include "args/options.h"

/* As options_parse takes it. */
extern const struct command commands[];

enum exit_code command_count(const struct options *options);
enum exit_code command_exposure(const struct options *options);
enum exit_code command_correct(const struct options *options);
enum exit_code command_scope(const struct options *options);
enum exit_code command_devices(const struct options *options);
enum exit_code command_selftest(const struct options *options);
enum exit_code command_tune(const struct options *options);
enum exit_code command_bench(const struct options *options);

/* Reads the file of --profile, if there is one. */
bool read_profile(struct options *options);

/* Creates the context that --device asks for, and gets its facts. It is on the CPU unless a flag needs
 * Vulkan. */
bool open_device(const struct options *options, vkhist_context **context, vkhist_facts *facts);

/* The same, but on a Vulkan device, or it fails. `purpose` is a verb, for that message. */
bool open_gpu_device(const struct options *options, const char *purpose, vkhist_context **context,
                     vkhist_facts *facts);

/* Prints a line for each fact but the name. */
void print_facts(const vkhist_facts *facts);

/* Says so if the CPU took the place of a GPU. */
void report_fallback(const struct options *options, const vkhist_facts *facts);
