/* write/file.h on Windows, as far as vkhist tune needs it. */
#include <windows.h>
#undef FAILED

#include "common/report.h"
#include "write/file.h"

#include <errno.h>
#include <string.h>

bool is_writable(const char *path)
{
    const DWORD attributes = path ? GetFileAttributesA(path) : INVALID_FILE_ATTRIBUTES;
    return attributes == INVALID_FILE_ATTRIBUTES ||
           !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) ||
           FAILED("%s: is a folder, or read-only", path);
}

FILE *output_open(struct output *output)
{
    if (!output->name)
        return stdout;
    errno = ENAMETOOLONG;
    FILE *to = snprintf(output->temporary, PATH_MAX, "%s.%lu", output->name, GetCurrentProcessId()) < PATH_MAX
                   ? fopen(output->temporary, "wb")
                   : NULL;
    if (!to) {
        output->temporary[0] = 0;
        report("%s: %s", output->name, strerror(errno));
    }
    return to;
}

bool output_close(const struct output *output, FILE *to)
{
    return to == stdout || fclose(to) == 0 || FAILED("%s: %s", output->name, strerror(errno));
}

bool output_commit(const struct output *output, bool good)
{
    if (!output->temporary[0])
        return good;
    good = good && (MoveFileExA(output->temporary, output->name, MOVEFILE_REPLACE_EXISTING) ||
                    FAILED("%s: cannot be replaced", output->name));
    if (!good)
        remove(output->temporary);
    return good;
}
