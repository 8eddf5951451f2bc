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
    "A FILE is PNG, JPEG, TIFF, NumPy .npy, CSV or other text, or raw samples; - is standard input.\n"
    "Several files add up.\n"
    "\n"
    "Input:\n"
    "  --type TYPE         read raw samples: u8, u16, u32, s8, s16, s32, f16, f32 or f64\n"
    "  --channels N        1 to 4 interleaved channels in raw or .npy data (default: 1)\n"
    "  --width N           pixels in a row of raw data, for --roi and --tiles\n"
    "  --column NAME|INDEX of a table, from 0; give it again for more channels\n"
    "  --delimiter NAME    comma, semicolon, tab, bar, space or none (default: what the file shows)\n"
    "  --decimal NAME      point or comma (default: what the file shows)\n"
    "\n"
    "Bins; --bins and --range take a list, and --edges repeats, to give each channel its own:\n"
    "  --bins N            1 to 16M (default: one for each value of 8- and 16-bit integers, else 256)\n"
    "  --range LO:HI       count LO <= x < HI, the rest as below or above; or auto, from the minimum to\n"
    "                      the maximum (default: all of an 8- or 16-bit integer type, else auto)\n"
    "  --log               logarithmic bins\n"
    "  --edges A,B,...     these edges\n"
    "  --closed            count HI in the last bin\n"
    "  --clamp             count what is below or above in the end bins\n"
    "  --joint             one histogram of all the channels together (default: 32 bins each)\n"
    "\n"
    "What to count:\n"
    "  --select R,G        only these channels, by name or index\n"
    "  --roi X,Y,W,H       only this rectangle\n"
    "  --mask FILE         only the pixels where this is not 0\n"
    "  --weights FILE      also sum a weight for each pixel; with --weights-column or --weights-type\n"
    "  --tiles COLSxROWS   a histogram for each tile\n"
    "  --batch             a histogram for each page of a TIFF, or each image of an .npy\n"
    "\n"
    "Output:\n"
    "  --stats             count, minimum, maximum, mean and variance of the samples\n"
    "  --quantiles Q,...   from the histogram; 0.5 is the median\n"
    "  --cumulative        running totals too\n"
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
    enum exit_code code = options_parse(argc, argv, &options) ? run(&options) : EXIT_USAGE;
    options_free(&options);
    if (code == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        report("standard output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return (int)code;
}
