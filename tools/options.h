/* The command line. */
#ifndef TOOLS_OPTIONS_H
#define TOOLS_OPTIONS_H

#include "vkhist.h"

#include <stdbool.h>

/* The limit of --runs, by which the benchmark sizes its arrays. */
#define MAX_RUNS 1000

/* Those that can be asked for. */
#define STRATEGIES VKHIST_STRATEGY_CPU

/* Pictures are u8 or u16. */
#define PHOTO_TYPES 2

enum command {
    COMMAND_COUNT,
    COMMAND_DEVICES,
    COMMAND_BENCH,
    COMMAND_HELP,
    COMMAND_VERSION
};

enum format {
    FORMAT_UNSET,
    FORMAT_TEXT,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_NPY
};

/* Zero and NULL stand for a flag that was not given. */
struct options {
    enum command command;
    char **files;
    int file_count;
    bool has_type;
    vkhist_type type;
    uint32_t channels;
    uint32_t bins;
    double lo, hi;
    vkhist_strategy strategy;
    const char *device_text;
    vkhist_options device;
    enum format format; /* never unset after parsing */
    const char *output;
    const char *plot;
    /* bench */
    uint64_t size;
    uint32_t runs;
    const char *only;
    bool also[STRATEGIES];
    const char *photos[PHOTO_TYPES];
    const char *peer;
};

/* Reports a wrong command line and returns false. Moves the files to the front of `argv`. */
bool options_parse(int argc, char **argv, struct options *options);

/* Whether `path` ends in a dot and `extension`, in any letter case. */
bool has_extension(const char *path, const char *extension);

const char *type_name(vkhist_type type);
uint32_t type_size(vkhist_type type);
bool host_is_little_endian(void);

#endif
