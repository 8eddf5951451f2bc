/* The commands, and the table of them. Each reports its own failure. */
#ifndef TOOLS_COMMANDS_COMMANDS_H
#define TOOLS_COMMANDS_COMMANDS_H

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

#endif
