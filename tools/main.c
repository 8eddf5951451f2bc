#include "commands/commands.h"
#include "common/report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static enum exit_code run(struct options *options)
{
    if (options->command < COMMAND_HELP && !read_profile(options))
        return EXIT_FAILED;
    switch (options->command) {
    case COMMAND_COUNT:
        return command_count(options);
    case COMMAND_DEVICES:
        return command_devices();
    case COMMAND_BENCH:
        return command_bench(options);
    case COMMAND_SELFTEST:
        return command_selftest(options);
    case COMMAND_TUNE:
        return command_tune(options);
    case COMMAND_HELP:
        print_help();
        break;
    case COMMAND_VERSION:
        printf("vkhist %s\n", vkhist_version());
        break;
    default:
        return command_picture(options);
    }
    return EXIT_DONE;
}

int main(int argc, char **argv)
{
    struct options options;
    enum exit_code code = options_parse(argc, argv, &options) ? run(&options) : EXIT_USAGE;
    options_free(&options);
    if (code == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        report("standard output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return (int)code;
}
