#include "args/values.h"

#include "common/report.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

int find_name(const char *const *names, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++) {
        if (names[i] && strcasecmp(names[i], text) == 0)
            return (int)i;
    }
    return -1;
}

bool parse_name(const char *flag, const char *text, const char *const *names, size_t count,
                const char *choices, int *index)
{
    *index = find_name(names, count, text);
    return *index >= 0 || FAILED("%s: '%s' is not %s", flag, text, choices);
}

bool parse_number(const char *flag, const char *text, uint64_t lowest, uint64_t highest, uint64_t *number)
{
    static const char units[] = "KMG";
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (!isdigit((unsigned char)*text) || errno != 0 || end[unit ? 1 : 0] || value > highest >> shift ||
        value << shift < lowest)
        return FAILED("%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, flag, text, lowest,
                      highest);
    *number = value << shift;
    return true;
}

bool parse_small(const char *flag, const char *text, uint32_t lowest, uint32_t highest, uint32_t *number)
{
    uint64_t wide = 0;
    bool parsed = parse_number(flag, text, lowest, highest, &wide);
    *number = (uint32_t)wide;
    return parsed;
}

static size_t count_parts(const char *text, const char *separators)
{
    size_t parts = 1;
    for (const char *c = text; *c; c++)
        parts += strchr(separators, *c) != NULL;
    return parts;
}

bool split(const char *flag, char *text, const char *separators, uint32_t least, uint32_t most,
           const char *form, char **parts, uint32_t *count)
{
    const size_t found = count_parts(text, separators);
    if (found < least || found > most)
        return FAILED("%s: '%s' is not %s", flag, text, form);
    for (*count = 0; *count < found; text++) {
        parts[(*count)++] = text + strspn(text, " ");
        text += strcspn(text, separators);
        *text = 0;
    }
    return true;
}

bool parse_doubles(const char *flag, const char *text, double **numbers, size_t *count)
{
    *count = count_parts(text, ",");
    free(*numbers);
    *numbers = calloc(*count, sizeof **numbers);
    if (!*numbers)
        return FAILED("%s: out of memory", flag);
    for (size_t i = 0; i < *count; i++) {
        char *end = NULL;
        errno = 0;
        (*numbers)[i] = strtod(text, &end);
        const size_t length = strcspn(text, ",");
        if (end == text || end + strspn(end, " ") != text + length || (errno != 0 && isinf((*numbers)[i])))
            return FAILED("%s: '%.*s', at index %zu, is not a number", flag, (int)length, text, i);
        text += length + 1;
    }
    return true;
}
