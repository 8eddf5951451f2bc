/* What the command line asks for: a command, its files, and the values of the flags. */
#pragma once

#include "args/names.h"
#include "common/types.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2
};

/* Each command takes one of these sets of flags, and each flag is in one or more. */
enum flag_set {
    FOR_COUNT = 1 << 0,
    FOR_EXPOSURE = 1 << 1,
    FOR_EQUALIZE = 1 << 2,
    FOR_LEVELS = 1 << 3,
    FOR_MATCH = 1 << 4,
    FOR_CLAHE = 1 << 5,
    FOR_SCOPE = 1 << 6,
    FOR_DEVICES = 1 << 7,
    FOR_SELFTEST = 1 << 8,
    FOR_TUNE = 1 << 9,
    FOR_BENCH = 1 << 10,
    FOR_THRESHOLD = 1 << 11
};

struct options;

struct command {
    const char *name;
    const char *operands; /* as --help shows them */
    int min_files, max_files;
    enum flag_set flags;
    vkhist_operation operation;
    bool (*check)(struct options *options);               /* one of args/checks.h */
    enum exit_code (*run)(const struct options *options); /* NULL if this system's build lacks it */
    const char *help;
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
    SCOPE_VECTORSCOPE,
    SCOPE_HISTOGRAM
};

enum transfer {
    TRANSFER_DECLARED, /* by the file; else sRGB */
    TRANSFER_SRGB,
    TRANSFER_LINEAR,
    TRANSFER_PQ,
    TRANSFER_HLG
};

enum nodata {
    NODATA_DECLARED,
    NODATA_GIVEN,
    NODATA_NONE
};

/* Two special delimiters of a table: any run of spaces and tabs, and none at all. */
#define SPACES ' '
#define NO_DELIMITER '\n'

/* How to read a file, where it does not say so itself. */
struct read_as {
    bool has_type;
    vkhist_type type;
    uint32_t channels;
    uint64_t width;
    uint32_t bits;   /* that u16 samples hold; 0 for all */
    bool finds_bits; /* a picture has `bits`, or those that its file declares, only if its samples fit in them
                      */
    enum nodata nodata;
    double nodata_value;
    bool needs_shape; /* arrays then come in rows and pages, and pictures upright */
    bool is_mask;     /* a palette of colours then gives 1 for any index but 0 */
    bool takes_video;
    const char *columns[VKHIST_MAX_CHANNELS];
    uint32_t column_count;
    char delimiter, decimal;
    const char *encoding;
    const char *type_flag, *column_flag; /* how a message tells the user to give a type, or a column */
};

struct numbers {
    double *values;
    size_t count;
};

/* A raw sensor's pattern of colours, each a letter or a digit as vkhist_desc.mosaic has them. */
struct mosaic {
    uint32_t width, height, colours; /* all 0 if there is none */
    char rows[VKHIST_MAX_MOSAIC][VKHIST_MAX_MOSAIC];
};

/* Zero and NULL stand for a flag that was not given. */
struct options {
    const struct command *command;
    bool wants_help, wants_version;
    int file_count;
    char **files;

    struct read_as input_as, weights_as;
    const char *mask, *weights;

    uint32_t flags; /* of vkhist_desc */
    /* Each is given once for all channels, or once for each. A range of 0 to 0 is automatic. */
    uint32_t bins_given, ranges_given, edges_given;
    uint32_t bins[VKHIST_MAX_CHANNELS];
    vkhist_range ranges[VKHIST_MAX_CHANNELS];
    struct numbers edges[VKHIST_MAX_CHANNELS];
    bool in_stops;
    const char *select[VKHIST_MAX_CHANNELS];
    uint32_t selected;
    bool adds_luma, batch, each, keeps_transparent;
    struct mosaic mosaic;
    vkhist_rect roi;
    uint32_t tile_columns, tile_rows;

    struct numbers quantiles;
    bool cumulative;
    enum format format; /* never unset after parsing */
    const char *output, *plot;
    bool has_log_counts, overlays;

    bool has_coefficients;
    vkhist_luma luma;
    float coefficients[3];
    enum transfer transfer;
    vkhist_range percentiles, limits;
    vkhist_pattern metering;
    double compensation, clip, gain;
    const char *target;
    enum scope scope;

    const char *device_flag, *device_text, *profile_path;
    vkhist_options device; /* points to `profile`, once that has been read */
    char profile[VKHIST_MAX_PROFILE_SIZE + 1];
    vkhist_strategy strategy;

    uint64_t size;
    uint32_t runs;
    bool also[MAX_NAMES]; /* indexed by strategy */
    const char *only, *photo, *photo16, *peer;
};
