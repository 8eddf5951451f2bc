/* The header of NumPy's .npy, versions 1 to 3: a Python dictionary with descr, fortran_order and shape. */
#include "common/report.h"
#include "read/formats.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HEADER_SIZE 65535
#define MAX_SAMPLES (UINT64_C(1) << 60)

struct header {
    char descr[16];
    uint64_t samples;
    struct array_layout *layout;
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
    header->layout->dimensions = 0;
    if (!take(at, "("))
        return false;
    while (!take(at, ")")) {
        char *end = NULL;
        errno = 0;
        uint64_t length = strtoull(*at, &end, 10);
        if (!isdigit((unsigned char)**at) || errno != 0 || header->layout->dimensions == MAX_DIMENSIONS ||
            (length != 0 && header->samples > MAX_SAMPLES / length))
            return false;
        header->samples *= length;
        header->layout->lengths[header->layout->dimensions++] = length;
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
            header->layout->fortran_order = take(&at, "True");
            if (!header->layout->fortran_order && !take(&at, "False"))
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
    header->layout->start = sizeof start + (version == 1 ? 2 : 4) + (length[0] | (size_t)length[1] << 8);
    if (!read_exactly(input, text, length[0] | (size_t)length[1] << 8))
        return false;
    return parse(text, header) || FAILED("%s: its .npy header is damaged, or describes records", input->name);
}

/* A dtype is a byte order, a letter for the kind, and a size in bytes: "<u2". */
static bool set_type(struct source *source, const char *descr)
{
    const char *code = descr + strspn(descr, "<>|=");
    source->layout.swap_bytes = descr[0] == (host_is_little_endian() ? '>' : '<');
    if (strcmp(code, "b1") == 0)
        code = "u1";
    if (strlen(code) == 2 &&
        find_type((enum type_kind)code[0], 8U * (unsigned)(code[1] - '0'), &source->type))
        return true;
    if (strcmp(code, "i8") == 0 || strcmp(code, "u8") == 0) {
        source->type = VKHIST_F64;
        source->layout.int64_kind = code[0];
        source->meaning.holds_integers = true;
        return true;
    }
    return FAILED("%s: its dtype is '%s', not bool, an integer, or a float of up to 64 bits",
                  source->input.name, descr);
}

struct shape_text shape_text_of(const struct array_layout *layout)
{
    struct shape_text shape = {"("};
    char *end = shape.text + 1;
    for (unsigned i = 0; i < layout->dimensions; i++)
        end += sprintf(end, "%s%" PRIu64, i ? ", " : "", layout->lengths[i]);
    *end = ')';
    return shape;
}

/* The last axis has the channels, unless it is the only one; then come the width and the height. */
static bool set_shape(struct source *source)
{
    const struct array_layout *layout = &source->layout;
    const uint32_t channels = source->as.channels ? source->as.channels : 1;
    unsigned left = layout->dimensions;
    const uint64_t last = left == 0 ? 1 : layout->lengths[--left];
    if (left != 0 && channels > 1 ? last != channels : last % channels != 0)
        return FAILED("%s: has the shape %s, whose last axis does not match --channels %" PRIu32,
                      source->input.name, shape_text_of(layout).text, channels);
    source->width = last == source->as.channels && left != 0 ? layout->lengths[--left] : last / channels;
    source->height = left == 0 ? 1 : layout->lengths[--left];
    source->images = 1;
    while (left != 0)
        source->images *= layout->lengths[--left];
    return true;
}

static bool open_npy(struct source *source)
{
    struct array_layout *layout = &source->layout;
    struct header header = {.layout = layout};
    if (!read_header(&source->input, &header) || !set_type(source, header.descr) || !set_shape(source))
        return false;
    layout->size = header.samples * vkhist_type_size(source->type);
    layout->has_header = true;
    layout->fortran_order = layout->fortran_order && layout->dimensions > 1;
    return array_begin(source);
}

const struct file_reader npy_reader = {
    .signature = STARTS_NPY, .open = open_npy, .read_page = array_read_page};
