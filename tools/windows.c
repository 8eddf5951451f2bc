/* write/file.h on Windows, as far as vkhist tune needs it. */
#include <windows.h>
#undef FAILED

#include "common/report.h"
#include "write/file.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

bool is_writable(const char *path)
{
    const DWORD attributes = path ? GetFileAttributesA(path) : INVALID_FILE_ATTRIBUTES;
    return attributes == INVALID_FILE_ATTRIBUTES ||
           !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) ||
           FAILED("%s: is a folder, or read-only", path);
}

static bool write_output(const struct output *output)
{
    if (!output->name)
        return output->write(stdout, output->content);
    char temporary[PATH_MAX];
    errno = ENAMETOOLONG;
    FILE *to = snprintf(temporary, PATH_MAX, "%s.%lu", output->name, GetCurrentProcessId()) < PATH_MAX
                   ? fopen(temporary, "wb")
                   : NULL;
    if (!to)
        return FAILED("%s: %s", output->name, strerror(errno));
    bool good = output->write(to, output->content);
    good = (fclose(to) == 0 || FAILED("%s: %s", output->name, strerror(errno))) && good;
    /* ReplaceFile keeps the old file's permissions, and fails if there is none. */
    good = good && (ReplaceFileA(output->name, temporary, NULL, 0, NULL, NULL) ||
                    MoveFileExA(temporary, output->name, MOVEFILE_REPLACE_EXISTING) ||
                    FAILED("%s: cannot be replaced", output->name));
    if (!good)
        remove(temporary);
    return good;
}

bool write_outputs(const struct output *outputs, size_t count)
{
    bool good = true;
    for (size_t i = 0; good && i < count; i++)
        good = write_output(&outputs[i]);
    return good;
}
