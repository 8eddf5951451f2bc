/* The header of NumPy's .npy, versions 1 to 3: a Python dictionary with descr, fortran_order and shape. */
#include "read/formats.h"
#include "report.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HEADER_SIZE 65535
#define MAX_SAMPLES (UINT64_C(1) << 60)

struct header {
    char descr[16];
    bool fortran_order;
    uint64_t samples;
    uint64_t last_length;
    unsigned long_axes; /* those longer than 1 */
};

/* Skips spaces, and then `token` if it comes next. */
static bool take(const char **at, const char *token)
{
    *at += strspn(*at, " \t\r\n");
    bool found = strncmp(*at, token, strlen(token)) == 0;
    if (found)
        *at += strlen(token);
    return found;
}

static bool take_string(const char **at, char *text, size_t capacity)
{
    const char *quote = take(at, "'") ? "'" : take(at, "\"") ? "\"" : NULL;
    size_t length = quote ? strcspn(*at, quote) : capacity;
    if (length >= capacity)
        return false;
    memcpy(text, *at, length);
    text[length] = 0;
    *at += length;
    return take(at, quote);
}

static bool take_shape(const char **at, struct header *header)
{
    header->samples = 1;
    header->last_length = 1;
    header->long_axes = 0;
    if (!take(at, "("))
        return false;
    while (!take(at, ")")) {
        char *end = NULL;
        errno = 0;
        uint64_t length = strtoull(*at, &end, 10);
        if (!isdigit((unsigned char)**at) || errno != 0 ||
            (length != 0 && header->samples > MAX_SAMPLES / length))
            return false;
        header->samples *= length;
        header->last_length = length;
        header->long_axes += length > 1;
        *at = end;
        take(at, "L"); /* Python 2 wrote it */
        take(at, ",");
    }
    return true;
}

static bool parse(const char *at, struct header *header)
{
    enum {
        DESCR = 1,
        ORDER = 2,
        SHAPE = 4
    };
    unsigned seen = 0;
    if (!take(&at, "{"))
        return false;
    while (!take(&at, "}")) {
        char key[16];
        if (!take_string(&at, key, sizeof key) || !take(&at, ":"))
            return false;
        if (strcmp(key, "descr") == 0 && take_string(&at, header->descr, sizeof header->descr)) {
            seen |= DESCR;
        } else if (strcmp(key, "shape") == 0 && take_shape(&at, header)) {
            seen |= SHAPE;
        } else if (strcmp(key, "fortran_order") == 0) {
            header->fortran_order = take(&at, "True");
            if (!header->fortran_order && !take(&at, "False"))
                return false;
            seen |= ORDER;
        } else {
            return false;
        }
        take(&at, ",");
    }
    return seen == (DESCR | ORDER | SHAPE);
}

static bool read_exactly(struct input *input, void *to, size_t size)
{
    size_t got = 0;
    return input_read(input, to, size, &got) &&
           (got == size || FAILED("%s: is cut short in its .npy header", input->name));
}

static bool read_header(struct input *input, struct header *header)
{
    unsigned char start[8];
    unsigned char length[4] = {0};
    if (!read_exactly(input, start, sizeof start))
        return false;
    unsigned version = start[6];
    if (version < 1 || version > 3)
        return FAILED("%s: .npy version %u is not 1, 2 or 3", input->name, version);
    if (!read_exactly(input, length, version == 1 ? 2 : 4))
        return false;
    if (length[2] || length[3])
        return FAILED("%s: its .npy header is past the limit of %d bytes", input->name, MAX_HEADER_SIZE);
    char text[MAX_HEADER_SIZE + 1] = {0};
    if (!read_exactly(input, text, length[0] | (size_t)length[1] << 8))
        return false;
    return parse(text, header) || FAILED("%s: its .npy header is damaged, or describes records", input->name);
}

static bool set_type(struct source *source, const char *descr)
{
    static const struct {
        const char *code;
        vkhist_type type;
    } types[] = {{"b1", VKHIST_U8}, {"u1", VKHIST_U8}, {"u2", VKHIST_U16}, {"u4", VKHIST_U32}};
    const char foreign_order = host_is_little_endian() ? '>' : '<';
    const char *code = descr + strspn(descr, "<>|=");
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(code, types[i].code) == 0) {
            source->type = types[i].type;
            source->swap_bytes = descr[0] == foreign_order;
            return true;
        }
    }
    return FAILED("%s: its dtype is '%s', not uint8, uint16, uint32 or bool", source->input.name, descr);
}

bool npy_begin(struct source *source)
{
    const char *name = source->input.name;
    struct header header = {0};
    if (!read_header(&source->input, &header) || !set_type(source, header.descr))
        return false;
    if (header.last_length % source->channels != 0)
        return FAILED("%s: its last axis, of %" PRIu64 ", does not divide into --channels %" PRIu32, name,
                      header.last_length, source->channels);
    if (source->channels > 1 && header.fortran_order && header.long_axes > 1)
        return FAILED("%s: is in Fortran order, so it has no interleaved --channels; save it in C order",
                      name);
    source->size = header.samples * type_size(source->type);
    source->size_is_promised = true;
    return true;
}
