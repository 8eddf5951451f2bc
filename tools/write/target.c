#include "write/target.h"

#include "common/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* As many as Linux follows. */
#define MAX_LINKS 40

/* Shells number those of their redirections below this. */
#define MAX_DESCRIPTORS 256

static bool join_path(char to[PATH_MAX], const char *folder, const char *name)
{
    errno = ENAMETOOLONG;
    const bool is_absolute = name[0] == '/';
    return snprintf(to, PATH_MAX, "%s%s%s", is_absolute ? "" : folder, is_absolute ? "" : "/", name) <
           PATH_MAX;
}

/* realpath alone fails for a new file, and for a link to one. */
bool find_target(const char *name, struct target *target)
{
    char path[PATH_MAX];
    char copy[PATH_MAX];
    if (!join_path(path, ".", name))
        return false;
    for (int links = 0; links < MAX_LINKS; links++) {
        memcpy(copy, path, sizeof copy);
        if (!realpath(dirname(copy), target->folder) ||
            !join_path(target->path, target->folder, strrchr(path, '/') + 1))
            return false;
        const ssize_t length = readlink(target->path, copy, sizeof copy - 1);
        if (length < 0)
            return true;
        copy[length] = 0;
        if (!join_path(path, target->folder, copy))
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool is_same(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

int descriptor_named(const char *name)
{
    struct stat named;
    struct stat opened;
    /* Linux has links there, and macOS the files themselves. */
    if (lstat(name, &named) != 0 || !(S_ISLNK(named.st_mode) || strncmp(name, "/dev/fd/", 8) == 0) ||
        stat(name, &named) != 0)
        return -1;
    for (int descriptor = STDOUT_FILENO; descriptor < MAX_DESCRIPTORS; descriptor++) {
        if (fstat(descriptor, &opened) == 0 && is_same(&named, &opened) &&
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptor;
    }
    return -1;
}

bool is_also_input(const char *output, const char *input)
{
    struct stat written;
    struct stat read;
    if (!output || !input)
        return false;
    if ((is_standard(input) ? fstat(STDIN_FILENO, &read) : stat(input, &read)) != 0 ||
        stat(output, &written) != 0)
        return strcmp(input, output) == 0;
    return S_ISREG(read.st_mode) && is_same(&read, &written);
}

bool are_one_output(const char *first, const char *second)
{
    struct stat files[2];
    struct target targets[2];
    if ((first ? stat(first, &files[0]) : fstat(STDOUT_FILENO, &files[0])) == 0 &&
        stat(second, &files[1]) == 0)
        return !S_ISCHR(files[0].st_mode) && is_same(&files[0], &files[1]);
    return first && find_target(first, &targets[0]) && find_target(second, &targets[1]) &&
           strcmp(targets[0].path, targets[1].path) == 0;
}
