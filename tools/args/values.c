#include "args/values.h"

#include "common/report.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool parse_name(struct argument argument, struct names names, unsigned *index)
{
    const int found = find_name(names, argument.text);
    if (found < 0)
        return FAILED("%s: '%s' is not %s", argument.flag, argument.text, list_names(names).text);
    *index = (unsigned)found;
    return true;
}

bool parse_u64(struct argument argument, uint64_t lowest, uint64_t highest, uint64_t *number)
{
    static const char units[] = "KMG";
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(argument.text, &end, 10);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (!isdigit((unsigned char)*argument.text) || errno != 0 || end[unit ? 1 : 0] ||
        value > highest >> shift || value << shift < lowest)
        return FAILED("%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, argument.flag,
                      argument.text, lowest, highest);
    *number = value << shift;
    return true;
}

bool parse_u32(struct argument argument, uint32_t lowest, uint32_t highest, uint32_t *number)
{
    uint64_t wide = 0;
    bool parsed = parse_u64(argument, lowest, highest, &wide);
    *number = (uint32_t)wide;
    return parsed;
}

bool parse_double(struct argument argument, double *number)
{
    char *end = NULL;
    *number = strtod(argument.text, &end);
    return (end != argument.text && !*end && !isnan(*number)) ||
           FAILED("%s: '%s' is not a number", argument.flag, argument.text);
}

static size_t count_parts(const char *text, const char *separators)
{
    size_t parts = 1;
    for (const char *c = text; *c; c++)
        parts += strchr(separators, *c) != NULL;
    return parts;
}

bool parse_doubles(struct argument argument, struct numbers *numbers)
{
    const char *text = argument.text;
    numbers->count = count_parts(text, ",");
    free(numbers->values);
    numbers->values = calloc(numbers->count, sizeof(double));
    if (!numbers->values)
        return FAILED("%s: out of memory", argument.flag);
    for (size_t i = 0; i < numbers->count; i++) {
        char *end = NULL;
        errno = 0;
        numbers->values[i] = strtod(text, &end);
        const size_t length = strcspn(text, ",");
        if (end == text || end + strspn(end, " ") != text + length ||
            (errno != 0 && isinf(numbers->values[i])))
            return FAILED("%s: '%.*s', at index %zu, is not a number", argument.flag, (int)length, text, i);
        text += length + 1;
    }
    return true;
}

bool split(struct argument argument, const char *separators, uint32_t least, uint32_t most, const char *form,
           struct parts *parts)
{
    char *text = argument.text;
    const size_t found = count_parts(text, separators);
    if (found < least || found > most)
        return FAILED("%s: '%s' is not %s", argument.flag, text, form);
    for (parts->count = 0; parts->count < found; text++) {
        parts->at[parts->count++] =
            (struct argument){.flag = argument.flag, .text = text + strspn(text, " ")};
        text += strcspn(text, separators);
        *text = 0;
    }
    return true;
}
