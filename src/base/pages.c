#include "base/pages.h"

#include <stdint.h>

#if defined(_WIN32)
#include <windows.h>

bool vkhist_pages_are_plain(const void *start, size_t size)
{
    MEMORY_BASIC_INFORMATION region;
    return VirtualQuery(start, &region, sizeof region) != 0 && region.State == MEM_COMMIT &&
           region.Type == MEM_PRIVATE && region.Protect == PAGE_READWRITE &&
           (uintptr_t)start - (uintptr_t)region.BaseAddress + size <= region.RegionSize;
}

#elif defined(__APPLE__)

/* Metal looks at the pages when it makes the buffer, so a refusal comes in time. */
bool vkhist_pages_are_plain(const void *start, size_t size)
{
    (void)start;
    (void)size;
    return true;
}

#else
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line is "FIRST-END PERMISSIONS OFFSET DEVICE INODE PATH", and they are in order. */
bool vkhist_pages_are_plain(const void *start, size_t size)
{
    static const char plain[] = " rw-p 00000000 00:00 0 ";
    FILE *maps = fopen("/proc/self/maps", "re");
    if (!maps)
        return false;
    const uint64_t end = (uint64_t)(uintptr_t)start + size;
    uint64_t covered = (uintptr_t)start;
    char line[128];
    for (bool begins = true; covered < end && fgets(line, sizeof line, maps); begins = strchr(line, '\n')) {
        char *rest = line;
        const uint64_t first = strtoull(rest, &rest, 16);
        const uint64_t past = begins && *rest == '-' ? strtoull(rest + 1, &rest, 16) : 0;
        if (past <= covered)
            continue;
        if (first > covered || strncmp(rest, plain, sizeof plain - 1) != 0)
            break;
        covered = past;
    }
    fclose(maps);
    return covered >= end;
}
#endif
