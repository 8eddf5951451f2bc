/* The vkhist command: parses the command line, and runs what it asks for. */
#include "args/parse.h"
#include "commands/commands.h"
#include "common/report.h"

#include <errno.h>
#include <string.h>

static enum exit_code run(struct options *options)
{
    if (options->wants_help) {
        print_help(commands);
        return EXIT_DONE;
    }
    if (options->wants_version) {
        printf("vkhist %s\n", vkhist_version());
        return EXIT_DONE;
    }
    if (!options->command->run) {
        report("on Windows, only 'vkhist devices', 'vkhist selftest' and 'vkhist tune' are built");
        return EXIT_USAGE;
    }
    return read_profile(options) ? options->command->run(options) : EXIT_FAILED;
}

int main(int argc, char **argv)
{
    struct options options;
    enum exit_code code = options_parse(argc, argv, commands, &options) ? run(&options) : EXIT_USAGE;
    options_free(&options);
    if (code == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        report("standard output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return (int)code;
}
