/* The table of flags, from which the parser and --help both work. */
#pragma once

#include "args/values.h"

#define MAX_FLAGS 128

struct flag_action {
    /* Puts the argument into the options. Reports a wrong value, and returns false. */
    bool (*handler)(struct argument argument, struct options *options);
    size_t detail;                 /* passed on in the argument */
    struct names (*choices)(void); /* NULL, or names for --help to list after its text */
};

/* A row with no name is a heading in --help. */
struct flag {
    const char *name;  /* "--word", or "-w, --word" */
    const char *value; /* what --help calls it; NULL if the flag takes none */
    unsigned commands; /* bits of enum flag_set */
    struct flag_action action;
    const char *help;
};

extern const struct flag flags[];
extern const size_t flag_count;

/* Indexed by enum format. Each is also a file's extension. */
struct names format_names(void);

/* The handler of --device, for which the environment has a default. */
bool parse_device(struct argument argument, struct options *options);
