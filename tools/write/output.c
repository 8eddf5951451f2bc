#include "write/output.h"

#include "report.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_PLOTTED 256

struct output {
    const char *name;
    char target[PATH_MAX];
    char temporary[PATH_MAX]; /* empty unless it exists */
};

static bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    if (!a || !b)
        return false;
    if ((strcmp(a, "-") == 0 ? fstat(STDIN_FILENO, &first) : stat(a, &first)) != 0 || stat(b, &second) != 0)
        return strcmp(a, b) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool outputs_are_distinct(const struct options *options)
{
    for (int i = -2; i < options->file_count; i++) {
        const char *input = i == -2 ? options->mask : i == -1 ? options->weights : options->files[i];
        if (same_file(input, options->output))
            return FAILED("-o: %s is also an input", options->output);
        if (same_file(input, options->plot))
            return FAILED("--plot: %s is also an input", options->plot);
    }
    return !same_file(options->output, options->plot) ||
           FAILED("--plot: %s is also the file of -o", options->plot);
}

static bool system_failed(const char *name)
{
    return FAILED("%s: %s", name, strerror(errno));
}

/* Sets `folder` to the one that `path` is in. */
static void folder_of(const char *path, char folder[PATH_MAX])
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    snprintf(folder, PATH_MAX, "%s", dirname(copy));
}

static bool is_writable(const char *path)
{
    struct stat status;
    char folder[PATH_MAX];
    if (!path)
        return true;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? FAILED("%s: %s", path, strerror(EISDIR))
                                       : access(path, W_OK) == 0 || system_failed(path);
    if (errno != ENOENT)
        return system_failed(path);
    folder_of(path, folder);
    return access(folder, W_OK) == 0 || system_failed(path);
}

bool outputs_are_writable(const struct options *options)
{
    return is_writable(options->output) && is_writable(options->plot);
}

bool outputs_can_show(const struct options *options, const struct histograms *result)
{
    return !options->plot || result->count <= MAX_PLOTTED ||
           FAILED("--plot: there are %zu histograms, and a plot's limit is %d", result->count, MAX_PLOTTED);
}

/* Opens a temporary file beside the target; or the target itself if it is a device or a pipe. */
static FILE *open_output(struct output *output)
{
    struct stat status;
    bool exists = stat(output->name, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return fopen(output->name, "wb");
    /* Through a link, it is the file behind it that is replaced. */
    if (!exists || !realpath(output->name, output->target))
        snprintf(output->target, sizeof output->target, "%s", output->name);

    char folder[PATH_MAX];
    char temporary[PATH_MAX];
    folder_of(output->target, folder);
    errno = ENAMETOOLONG;
    int descriptor = snprintf(temporary, sizeof temporary, "%s/.vkhist-XXXXXX", folder) < PATH_MAX
                         ? mkstemp(temporary)
                         : -1;
    if (descriptor < 0)
        return NULL;
    memcpy(output->temporary, temporary, sizeof temporary);
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, exists ? status.st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "wb");
}

static bool write_one(struct output *output, writer *write, const struct histograms *result)
{
    const char *name = output->name ? output->name : "standard output";
    FILE *to = output->name ? open_output(output) : stdout;
    if (!to)
        return system_failed(name);
    write(to, result);
    bool written = (fflush(to) == 0 && !ferror(to)) || system_failed(name);
    if (to != stdout && fclose(to) != 0 && written)
        return system_failed(name);
    return written;
}

/* Puts the temporary file in the target's place, or removes it. Returns whether the run is still good. */
static bool settle(const struct output *output, bool good)
{
    if (!output->temporary[0])
        return good;
    good = good && (rename(output->temporary, output->target) == 0 || system_failed(output->name));
    if (!good)
        unlink(output->temporary);
    return good;
}

bool outputs_write(const struct options *options, const struct histograms *result)
{
    static writer *const writers[] = {[FORMAT_TEXT] = write_text,
                                      [FORMAT_CSV] = write_csv,
                                      [FORMAT_JSON] = write_json,
                                      [FORMAT_NPY] = write_npy};
    struct output counts = {.name = options->output};
    struct output plot = {.name = options->plot};
    /* Standard output first: a reader that closes the pipe ends us, and must not leave a temporary behind. */
    bool good = write_one(&counts, writers[options->format], result) &&
                (!plot.name || write_one(&plot, write_svg, result));
    const vkhist_outside outside = total_outside(result);
    good = settle(&counts, settle(&plot, good));
    if (good && options->format == FORMAT_NPY && (outside.below || outside.above || outside.nan))
        report("some samples fell outside the range; .npy has no place for their counts, which csv and json "
               "give");
    return good;
}
