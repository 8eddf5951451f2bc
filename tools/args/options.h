/* The command line. */
#ifndef TOOLS_ARGS_OPTIONS_H
#define TOOLS_ARGS_OPTIONS_H

#include "common/types.h"

/* The limit of --runs, by which the benchmark sizes its arrays. */
#define MAX_RUNS 1000

/* Those that can be asked for. */
#define STRATEGIES VKHIST_STRATEGY_CPU

/* Of a channel, with its final 0. A longer one is cut. */
#define MAX_NAME_SIZE 256

/* Pictures are u8 or u16. */
#define PHOTO_TYPES 2

enum command {
    COMMAND_COUNT,
    COMMAND_DEVICES,
    COMMAND_BENCH,
    COMMAND_SELFTEST,
    COMMAND_TUNE,
    COMMAND_EXPOSURE,
    COMMAND_EQUALIZE,
    COMMAND_LEVELS,
    COMMAND_MATCH,
    COMMAND_CLAHE,
    COMMAND_THRESHOLD,
    COMMAND_SCOPE,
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

enum scope {
    SCOPE_WAVEFORM,
    SCOPE_PARADE,
    SCOPE_VECTORSCOPE
};

/* How to read a file, where it does not say so itself. */
struct read_as {
    bool has_type;
    vkhist_type type;
    uint32_t channels;
    uint64_t width;
    const char *columns[VKHIST_MAX_CHANNELS];
    uint32_t column_count;
    char delimiter, decimal;
    const char *type_flag, *column_flag; /* for messages */
};

struct numbers {
    double *values;
    size_t count;
};

/* Zero and NULL stand for a flag that was not given. */
struct options {
    enum command command;
    int file_count;
    char **files;
    struct read_as input_as, weights_as;
    const char *mask, *weights;
    uint32_t flags; /* those of a description that have a flag here */
    /* Each is given once for all channels, or for each. A range of 0 to 0 is automatic. */
    uint32_t bins_given, ranges_given, edges_given;
    uint32_t bins[VKHIST_MAX_CHANNELS];
    vkhist_range ranges[VKHIST_MAX_CHANNELS];
    struct numbers edges[VKHIST_MAX_CHANNELS];
    char *select[VKHIST_MAX_CHANNELS];
    uint32_t selected;
    vkhist_strategy strategy;
    vkhist_rect roi;
    uint32_t tile_columns, tile_rows;
    struct numbers quantiles;
    const char *device_text;
    vkhist_options device; /* it gets `profile`, once that has been read */
    const char *profile_path;
    enum format format; /* never unset after parsing */
    char profile[VKHIST_MAX_PROFILE_SIZE + 1];
    bool batch, cumulative;
    bool adds_luma, in_stops;
    bool is_linear; /* integer samples are light already, not sRGB */
    const char *output;
    const char *plot;
    vkhist_luma luma;
    float coefficients[3];
    /* pictures */
    vkhist_range percentiles, limits;
    double compensation, clip;
    const char *target;
    enum scope scope;
    /* bench */
    uint64_t size;
    uint32_t runs;
    const char *only;
    bool also[STRATEGIES];
    const char *photos[PHOTO_TYPES];
    const char *peer;
};

/* Reports a wrong command line and returns false. Moves the files to the front of `argv`, and cuts its words.
 * Free the options either way. */
bool options_parse(int argc, char **argv, struct options *options);
void options_free(struct options *options);

#endif
