/* A regular file is first written to a temporary one. That is renamed over it if nothing is lost by that, and
 * otherwise copied into it. A pipe or a device is written to directly, once the temporary files are whole. */
#include "write/file.h"

#include "common/report.h"
#include "common/temporary.h"
#include "write/target.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <copyfile.h>
#else
#include <sys/xattr.h>
#endif

struct staged {
    FILE *file; /* NULL for a pipe or a device */
    char temporary[PATH_MAX];
    struct target target;
    bool exists, can_be_renamed;
};

static bool system_failed(const char *name)
{
    return FAILED("%s: %s", name ? name : "standard output", strerror(errno));
}

bool is_writable(const char *path)
{
    struct stat status;
    struct target target;
    if (!path || descriptor_named(path) >= 0)
        return true;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? FAILED("%s: %s", path, strerror(EISDIR))
                                       : access(path, W_OK) == 0 || system_failed(path);
    if (errno != ENOENT || !find_target(path, &target))
        return system_failed(path);
    return access(target.folder, W_OK) == 0 ||
           FAILED("%s: cannot be made in the folder %s: %s", path, target.folder, strerror(errno));
}

/* Whether the temporary file has the old one's access control list and other extended attributes. macOS
 * copies them. Elsewhere neither file may have any, but for the label that SELinux gives to each. */
static bool match_attributes(const struct staged *staged)
{
#ifdef __APPLE__
    return copyfile(staged->target.path, staged->temporary, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
#else
    static const char label[] = "security.selinux";
    const char *const paths[] = {staged->target.path, staged->temporary};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char names[sizeof label];
        const ssize_t size = listxattr(paths[i], names, sizeof names);
        if (size < 0 ? errno == ERANGE : size != 0 && strcmp(names, label) != 0)
            return false;
    }
    return true;
#endif
}

/* Gives the temporary file what the old one has. Returns false if some of that would be lost. */
static bool imitate(const struct staged *staged, const struct stat *old)
{
    const int descriptor = fileno(staged->file);
    return old->st_nlink == 1 && match_attributes(staged) &&
           fchown(descriptor, old->st_uid, old->st_gid) == 0 && fchmod(descriptor, old->st_mode & 07777) == 0;
}

static bool stage(const struct output *output, struct staged *staged)
{
    struct stat old;
    staged->exists = output->name && stat(output->name, &old) == 0;
    if (!output->name || (staged->exists && (!S_ISREG(old.st_mode) || descriptor_named(output->name) >= 0)))
        return true;
    if (!find_target(output->name, &staged->target))
        return system_failed(output->name);
    staged->file = temporary_named(staged->target.folder, staged->temporary);
    staged->can_be_renamed = staged->file && (!staged->exists || imitate(staged, &old));
    if (!staged->file && staged->exists)
        staged->file = temporary_unnamed();
    if (!staged->file)
        return FAILED("%s: no file can be made in the folder %s%s: %s", output->name, staged->target.folder,
                      staged->exists ? ", nor in TMPDIR" : "", strerror(errno));
    if (!staged->exists) {
        const mode_t mask = umask(0);
        umask(mask);
        fchmod(fileno(staged->file), 0666 & ~mask);
    }
    return output->write(staged->file, output->content) &&
           ((fflush(staged->file) == 0 && !ferror(staged->file) && fsync(fileno(staged->file)) == 0) ||
            system_failed(output->name));
}

/* A reader that has seen enough, as head has, is no failure: the other outputs are still wanted. */
static bool write_directly(const struct output *output)
{
    const int descriptor = output->name ? descriptor_named(output->name) : STDOUT_FILENO;
    FILE *to = descriptor >= 0 ? fdopen(dup(descriptor), "wb") : fopen(output->name, "wb");
    if (!to)
        return system_failed(output->name);
    const bool written = output->write(to, output->content) &&
                         ((fflush(to) == 0 && !ferror(to)) || errno == EPIPE || system_failed(output->name));
    fclose(to);
    return written;
}

static bool copy_bytes(int from, int to, off_t start, off_t end)
{
    char bytes[1 << 16];
    for (ssize_t size = 0; start < end; start += size) {
        size = pread(from, bytes, end - start < (off_t)sizeof bytes ? (size_t)(end - start) : sizeof bytes,
                     start);
        if (size <= 0 || (size = pwrite(to, bytes, (size_t)size, start)) <= 0)
            return false;
    }
    return true;
}

/* What goes past the old end is written first, so that a full disk finds the old bytes untouched. */
static bool copy_into(const struct staged *staged, const char *name)
{
    const int from = fileno(staged->file);
    const int to = open(staged->target.path, O_WRONLY);
    if (to < 0)
        return system_failed(name);
    const off_t size = lseek(from, 0, SEEK_END);
    const off_t old_size = lseek(to, 0, SEEK_END);
    const bool has_grown = copy_bytes(from, to, old_size, size);
    const bool copied = (has_grown && copy_bytes(from, to, 0, size < old_size ? size : old_size) &&
                         ftruncate(to, size) == 0 && fsync(to) == 0) ||
                        system_failed(name);
    if (!has_grown && ftruncate(to, old_size) != 0)
        system_failed(name);
    close(to);
    return copied;
}

/* A file that is a mount point, as in a container, cannot be renamed over. */
static bool commit(struct staged *staged, const char *name)
{
    if (!staged->can_be_renamed || rename(staged->temporary, staged->target.path) != 0)
        return staged->exists ? copy_into(staged, name) : system_failed(name);
    temporary_forget(staged->temporary);
    return true;
}

bool write_outputs(const struct output *outputs, size_t count)
{
    struct staged staged[MAX_OUTPUTS] = {{0}};
    sigset_t broken_pipe;
    sigset_t before;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);

    bool good = true;
    for (size_t i = 0; i < count; i++)
        good = good && stage(&outputs[i], &staged[i]);
    for (size_t i = 0; i < count; i++)
        good = good && (staged[i].file || write_directly(&outputs[i]));
    signals_hold();
    /* Copies first: they can still fail for want of space. */
    for (int renames = 0; renames < 2; renames++) {
        for (size_t i = 0; i < count; i++)
            good = good && (!staged[i].file || staged[i].can_be_renamed != renames ||
                            commit(&staged[i], outputs[i].name));
    }
    for (size_t i = 0; i < count; i++) {
        if (staged[i].temporary[0])
            unlink(staged[i].temporary);
        temporary_forget(staged[i].temporary);
        if (staged[i].file)
            fclose(staged[i].file);
    }
    signals_release();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return good;
}
