#include "write/file.h"

#include "common/paths.h"
#include "common/report.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    if (!a || !b)
        return false;
    if ((is_standard(a) ? fstat(STDIN_FILENO, &first) : stat(a, &first)) != 0 || stat(b, &second) != 0)
        return strcmp(a, b) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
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

bool is_writable(const char *path)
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

FILE *output_open(struct output *output)
{
    FILE *to = output->name ? open_output(output) : stdout;
    if (!to)
        system_failed(output->name);
    return to;
}

bool output_close(const struct output *output, FILE *to)
{
    const char *name = output->name ? output->name : "standard output";
    bool written = (fflush(to) == 0 && !ferror(to)) || system_failed(name);
    if (to != stdout && fclose(to) != 0 && written)
        return system_failed(name);
    return written;
}

bool output_commit(const struct output *output, bool good)
{
    if (!output->temporary[0])
        return good;
    good = good && (rename(output->temporary, output->target) == 0 || system_failed(output->name));
    if (!good)
        unlink(output->temporary);
    return good;
}
