/* The flags for colours and for the commands that take one picture. Each reports what is wrong. */
#ifndef TOOLS_ARGS_PICTURES_H
#define TOOLS_ARGS_PICTURES_H

#include "args/options.h"

bool parse_coefficients(char *text, struct options *options);
bool parse_transfer(const char *text, struct options *options);
bool parse_percentiles(char *text, struct options *options);
bool parse_limits(char *text, struct options *options);
bool parse_compensation(const char *text, struct options *options);
bool parse_clip(const char *text, struct options *options);
bool parse_scope(const char *text, struct options *options);

/* `command` is its name. */
bool check_picture_command(const struct options *options, const char *command);

#endif
