#include "desc/mosaic.h"

#include "base/numbers.h"
#include "base/status.h"

#include <string.h>

static_assert(MAX_MOSAIC == VKHIST_MAX_MOSAIC, "the shaders' limit is the public one");

static bool parse(const char *text, struct mosaic *mosaic)
{
    static const char letters[] = "0123RGB rgb";
    const size_t length = strlen(text);
    const bool has_rows = strchr(text, '/');
    const size_t width = has_rows ? strcspn(text, "/") : (size_t)sqrt((double)length);
    const size_t pitch = width + has_rows;
    const size_t height = has_rows ? (length + 1) / pitch : width;
    if (width == 0 || width > MAX_MOSAIC || height > MAX_MOSAIC || height * pitch != length + has_rows)
        return false;
    *mosaic = (struct mosaic){.size = {(uint32_t)width, (uint32_t)height}};
    for (size_t i = 0; i < length; i++) {
        const char *letter = text[i] == ' ' ? NULL : strchr(letters, text[i]);
        if (i % pitch == width ? text[i] != '/' : !letter)
            return false;
        if (letter)
            mosaic->colours[i / pitch][i % pitch] = (uint8_t)((letter - letters) % MAX_AXES);
    }
    return true;
}

vkhist_status vkhist_mosaic_check(const vkhist_desc *desc, struct problem *problem)
{
    if (!parse(desc->mosaic, &problem->mosaic))
        return INVALID("desc.mosaic must be a square of R, G and B or of 0 to 3, or rows of one length with "
                       "'/' between; "
                       "the limit is %dx%d",
                       MAX_MOSAIC, MAX_MOSAIC);
    if (desc->channels > 1)
        return INVALID("desc.mosaic needs pixels of one channel, not %" PRIu32, desc->channels);
    if (desc->selected != 0 || desc->axes || desc->transform || desc->flags & VKHIST_JOINT)
        return INVALID("desc.mosaic cannot go with desc.select, axes or transform, VKHIST_JOINT, an exposure "
                       "or a correction");
    for (uint32_t y = 0; y < problem->mosaic.size[DOWN]; y++) {
        for (uint32_t x = 0; x < problem->mosaic.size[ACROSS]; x++)
            problem->axes = max_u32(problem->axes, problem->mosaic.colours[y][x] + 1U);
    }
    for (uint32_t i = 0; i < problem->axes; i++) {
        problem->select[i] = 0;
        problem->colour.sources |= SOURCE_FIRST << 8 * i;
    }
    return SUCCESS;
}

bool vkhist_mosaic_has_paired_rows(const struct mosaic *mosaic)
{
    for (uint32_t y = 0; y < mosaic->size[DOWN]; y++) {
        uint32_t colours = 0;
        for (uint32_t i = 0; i < MAX_AXES; i++)
            colours += memchr(mosaic->colours[y], (int)i, mosaic->size[ACROSS]) != NULL;
        if (colours > 2)
            return false;
    }
    return mosaic->size[DOWN] > 1;
}

void vkhist_mosaic_write(const struct mosaic *mosaic, uint32_t *words)
{
    for (uint32_t y = 0; y < mosaic->size[DOWN]; y++) {
        for (uint32_t x = 0; x < mosaic->size[ACROSS]; x++) {
            for (uint32_t i = 0; i < mosaic->size[ACROSS]; i++)
                words[y * MAX_MOSAIC + x] |= (uint32_t)mosaic->colours[y][(x + i) % mosaic->size[ACROSS]]
                                             << 2 * i;
        }
    }
}
