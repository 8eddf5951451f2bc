/* The values of flags. Each parser reports a wrong one, and returns false. */
#ifndef TOOLS_ARGS_VALUES_H
#define TOOLS_ARGS_VALUES_H

#include "args/options.h"

/* Returns the index of `text` among `names`, in any letter case; or -1. */
int find_name(const char *const *names, size_t count, const char *text);

/* `choices` is for the message. */
bool parse_name(const char *flag, const char *text, const char *const *names, size_t count,
                const char *choices, int *index);

/* A whole number, optionally with K, M or G for a power of 1024. */
bool parse_number(const char *flag, const char *text, uint64_t lowest, uint64_t highest, uint64_t *number);
bool parse_small(const char *flag, const char *text, uint32_t lowest, uint32_t highest, uint32_t *number);

/* Cuts `text` at each separator. There must be from `least` to `most` parts; `form` is for the message. */
bool split(const char *flag, char *text, const char *separators, uint32_t least, uint32_t most,
           const char *form, char **parts, uint32_t *count);

/* Any number of them, with commas between. The caller frees `*numbers`, whether or not this succeeds. */
bool parse_doubles(const char *flag, const char *text, double **numbers, size_t *count);

#endif
