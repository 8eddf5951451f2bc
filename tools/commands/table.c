/* The table of commands, from which the parser, --help and main all work. */
#include "args/checks.h"
#include "commands/commands.h"

#include <limits.h>

/* The commands that read files need POSIX. */
#ifdef _WIN32
#define ON_POSIX(run) NULL
#else
#define ON_POSIX(run) run
#endif

const struct command commands[] = {
    {"count", "[FLAG]... FILE...", 0, INT_MAX, FOR_COUNT, VKHIST_COUNT_ONLY, check_count,
     ON_POSIX(command_count), "count the files' samples into one histogram a channel"},
    {"exposure", "IN", 1, 1, FOR_EXPOSURE, VKHIST_EXPOSURE, check_picture, ON_POSIX(command_exposure),
     "meter a picture, and say how to expose it"},
    {"equalize", "IN OUT", 2, 2, FOR_EQUALIZE, VKHIST_EQUALIZE, check_picture, ON_POSIX(command_correct),
     "spread the luma evenly over its range"},
    {"levels", "IN OUT", 2, 2, FOR_LEVELS, VKHIST_LEVELS, check_picture, ON_POSIX(command_correct),
     "stretch it from black to white"},
    {"match", "IN OUT --to FILE", 2, 2, FOR_MATCH, VKHIST_MATCH, check_picture, ON_POSIX(command_correct),
     "give it the distribution of another picture's"},
    {"clahe", "IN OUT", 2, 2, FOR_CLAHE, VKHIST_CLAHE, check_picture, ON_POSIX(command_correct),
     "equalize tile by tile, with a limit on the contrast"},
    {"threshold", "IN [OUT]", 1, 2, FOR_THRESHOLD, VKHIST_THRESHOLD, check_picture, ON_POSIX(command_correct),
     "print Otsu's threshold, and split the picture there"},
    {"scope", "IN OUT", 2, 2, FOR_SCOPE, VKHIST_COUNT_ONLY, check_picture, ON_POSIX(command_scope),
     "draw a waveform, a parade, a vectorscope or a histogram"},
    {"devices", "", 0, 0, FOR_DEVICES, VKHIST_COUNT_ONLY, check_gpu, command_devices,
     "list the devices and their facts"},
    {"selftest", "", 0, 0, FOR_SELFTEST, VKHIST_COUNT_ONLY, check_gpu, command_selftest,
     "check every strategy and type on the GPU against the CPU"},
    {"tune", "[-o FILE]", 0, 0, FOR_TUNE, VKHIST_COUNT_ONLY, check_gpu, command_tune,
     "measure the GPU, and write a profile for --profile"},
    {"bench", "[FLAG]...", 0, 0, FOR_BENCH, VKHIST_COUNT_ONLY, check_bench, ON_POSIX(command_bench),
     "time the GPU against a shader that only reads"},
    {.name = NULL},
};
