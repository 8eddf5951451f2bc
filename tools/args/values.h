/* Reads a flag's value as a number, a name or a list. Each parser reports a wrong one, and returns false. */
#pragma once

#include "args/options.h"

/* A flag on the command line. */
struct argument {
    const char *flag; /* as it was typed */
    char *text;       /* its value, or a part of that; NULL if it takes none */
    size_t detail;    /* from its row in the table of flags */
};

/* `index` may point to an enum whose values index the names. */
bool parse_name(struct argument argument, struct names names, unsigned *index);

/* A whole number, optionally with K, M or G for a power of 1024. */
bool parse_u64(struct argument argument, uint64_t lowest, uint64_t highest, uint64_t *number);
bool parse_u32(struct argument argument, uint32_t lowest, uint32_t highest, uint32_t *number);

/* Any but NaN. */
bool parse_double(struct argument argument, double *number);

/* Any number of them, with commas between. The caller frees the values, whether or not this succeeds. */
bool parse_doubles(struct argument argument, struct numbers *numbers);

#define MAX_PARTS 4

struct parts {
    uint32_t count;
    struct argument at[MAX_PARTS];
};

/* Cuts the text at each separator. There must be from `least` to `most` parts; `form` is for the message. */
bool split(struct argument argument, const char *separators, uint32_t least, uint32_t most, const char *form,
           struct parts *parts);
