#include "commands.h"
#include "report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: vkhist [count] [FLAG]... FILE...   count the files' samples into one histogram a channel\n"
    "       vkhist devices                     list the devices and their facts\n"
    "       vkhist bench [FLAG]...             time the GPU against a shader that only reads\n"
    "\n"
    "A FILE is PNG, JPEG, NumPy .npy or raw samples; - is standard input. Several files add up.\n"
    "\n"
    "Flags of count:\n"
    "  --bins N            1 to 16M even bins (default: one for each value; 256 for u32)\n"
    "  --range LO:HI       count LO <= x < HI, the rest as below or above (default: the whole type)\n"
    "  --type u8|u16|u32   read raw samples of this type, in this machine's byte order\n"
    "  --channels N        1 to 4 interleaved channels in raw or .npy data (default: 1)\n"
    "  --format FORMAT     text, csv, json or npy (default: by the extension of -o, else text)\n"
    "  -o, --output FILE   write there, not to standard output\n"
    "  --plot FILE.svg     also draw the histograms\n"
    "\n"
    "Flags of count and bench:\n"
    "  --device DEVICE     an index or a part of a name from 'vkhist devices', or cpu\n"
    "  --strategy NAME     auto, private, cache, global, packed or partition (default: auto)\n"
    "\n"
    "Flags of bench:\n"
    "  --size BYTES        of each large input (default: 1G, or less on a small device)\n"
    "  --runs N            timed runs of each row (default: 9)\n"
    "  --only PATTERN      only the rows whose 'WORK INPUT' matches this extended regular expression\n"
    "  --also NAME,...     time these strategies too, in turn with the first\n"
    "  --photo FILE        add rows for this 8-bit picture\n"
    "  --photo16 FILE      add rows for this 16-bit picture\n"
    "  --peer MODULE       also time the peer in this shared library\n"
    "  --format FORMAT     text or csv\n"
    "\n"
    "  -h, --help          show this text\n"
    "  --version           show the version\n"
    "\n"
    "Exit status: 0 on success, 2 for a wrong command line, 1 for any other failure.\n";

static enum exit_code run(const struct options *options)
{
    switch (options->command) {
    case COMMAND_COUNT:
        return command_count(options);
    case COMMAND_DEVICES:
        return command_devices();
    case COMMAND_BENCH:
        return command_bench(options);
    case COMMAND_HELP:
        fputs(help, stdout);
        break;
    case COMMAND_VERSION:
        printf("vkhist %s\n", vkhist_version());
        break;
    }
    return EXIT_DONE;
}

int main(int argc, char **argv)
{
    struct options options;
    if (!options_parse(argc, argv, &options))
        return EXIT_USAGE;
    enum exit_code code = run(&options);
    if (code == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        report("standard output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return (int)code;
}
