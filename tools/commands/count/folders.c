#include "commands/count/folders.h"

#include "common/report.h"
#include "write/target.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* A pipe or a device might never end. What cannot be examined is taken, so that it is reported. */
static bool may_be_file(const char *path)
{
    struct stat status;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* The array doubles whenever its length is a power of two. */
static bool add_path(struct paths *paths, const char *path)
{
    char **at = paths->count & (paths->count - 1) ? paths->at
                                                  : realloc(paths->at, (2 * paths->count + 1) * sizeof *at);
    paths->at = at ? at : paths->at;
    char *copy = at ? strdup(path) : NULL;
    if (copy)
        paths->at[paths->count++] = copy;
    return copy || FAILED("out of memory");
}

static bool add_folder(const struct options *options, struct paths *paths, const char *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        report("%s: %s", folder, strerror(errno));
        paths->unreadable++;
    }
    bool added = true;
    for (int i = 0; i < count; i++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                 entries[i]->d_name);
        if (added && may_be_file(path) && !are_one_output(options->output, path))
            added = add_path(paths, path);
        free(entries[i]);
    }
    free(entries);
    return added;
}

bool paths_find(const struct options *options, struct paths *paths)
{
    *paths = (struct paths){0};
    bool found = true;
    for (int i = 0; found && i < options->file_count; i++)
        found = is_folder(options->files[i]) ? add_folder(options, paths, options->files[i])
                                             : add_path(paths, options->files[i]);
    return found && (paths->count != 0 ||
                     (paths->unreadable == 0 && FAILED("--each: there is no file in %s", options->files[0])));
}

void paths_free(const struct paths *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        free(paths->at[i]);
    free(paths->at);
}
