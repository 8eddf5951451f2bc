/* YUV4MPEG2: a line of tags, and then frames, each a line and its planes. Nothing says how many there are. */
#include "common/report.h"
#include "read/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_LINE_SIZE 4096

struct y4m {
    vkhist_ycbcr stored;
    unsigned char *whole; /* a frame, where only a window of it is wanted */
};

static const struct layout {
    const char *name;
    unsigned across, down; /* 1 where the chroma has half the size */
} layouts[] = {
    [VKHIST_YUV420] = {"420", 1, 1},
    [VKHIST_YUV422] = {"422", 1, 0},
    [VKHIST_YUV444] = {"444", 0, 0},
    [VKHIST_YUV400] = {"mono", 0, 0},
};

/* Without its newline. `*size` is 0 at the end of the input, and `*is_whole` false if that came first. */
static bool read_line(struct input *input, char line[MAX_LINE_SIZE], size_t *size, bool *is_whole)
{
    *is_whole = false;
    *size = 0;
    for (size_t got = 1; got != 0 && !*is_whole && *size + 1 < MAX_LINE_SIZE; *size += got) {
        if (!input_read(input, line + *size, 1, &got))
            return false;
        *is_whole = got != 0 && line[*size] == '\n';
    }
    line[*size - *is_whole] = 0;
    return true;
}

/* 0 if the text is no number. */
static uint64_t number_in(const char *text)
{
    return text[strspn(text, "0123456789")] ? 0 : strtoull(text, NULL, 10);
}

/* The sitings of 4:2:0 differ by under a pixel, so a pixel has the same nearest sample in each. */
static bool set_layout(struct source *source, const char *name)
{
    static const struct names sitings = {{"", "jpeg", "mpeg2", "paldv"}};
    struct y4m *y4m = source->state;
    for (y4m->stored = VKHIST_YUV420; y4m->stored < COUNT_OF(layouts); y4m->stored++) {
        const size_t length = strlen(layouts[y4m->stored].name);
        if (strncasecmp(name, layouts[y4m->stored].name, length) != 0)
            continue;
        const char *rest = name + length;
        const uint64_t bits =
            find_name(sitings, rest) >= 0 ? 8 : number_in(rest + (*rest == 'p' || *rest == 'P'));
        source->type = bits > 8 ? VKHIST_U16 : VKHIST_U8;
        source->bits = bits > 8 ? (uint32_t)bits : 0;
        if (bits >= 8 && bits <= 16)
            return true;
    }
    return FAILED(
        "%s: its frames are '%.20s'; they must be 420, 422, 444 or mono, of 8 to 16 bits and with no alpha",
        source->input.name, name);
}

static bool read_tags(struct source *source, char *line)
{
    const char *layout = NULL;
    const char *old_layout = "420";
    char *rest = NULL;
    source->meaning.is_limited = true;
    for (char *tag = strtok_r(line, " \r", &rest); tag; tag = strtok_r(NULL, " \r", &rest)) {
        source->width = *tag == 'W' ? number_in(tag + 1) : source->width;
        source->height = *tag == 'H' ? number_in(tag + 1) : source->height;
        layout = *tag == 'C' ? tag + 1 : layout;
        old_layout = strncmp(tag, "XYSCSS=", 7) == 0 ? tag + 7 : old_layout;
        source->meaning.is_limited = source->meaning.is_limited && strcmp(tag, "XCOLORRANGE=FULL") != 0;
    }
    if (source->width == 0 || source->height == 0)
        return FAILED("%s: its Y4M header has no width or no height", source->input.name);
    if (source->width > MAX_PIXELS / source->height)
        return FAILED("%s: its frames of %" PRIu64 "x%" PRIu64 " are past the limit of 2^30 pixels",
                      source->input.name, source->width, source->height);
    return set_layout(source, layout ? layout : old_layout);
}

static bool open_y4m(struct source *source)
{
    const char *name = source->input.name;
    if (!source->as.takes_video)
        return FAILED("%s: is Y4M video, which can only be the input of count, exposure and scope", name);
    if (source->as.nodata == NODATA_GIVEN)
        return FAILED("%s: is Y4M video, which cannot go with --nodata", name);
    char line[MAX_LINE_SIZE];
    size_t size = 0;
    bool is_whole = false;
    struct y4m *y4m = source->state = calloc(1, sizeof *y4m);
    if (!(y4m || FAILED("%s: out of memory", name)) || !read_line(&source->input, line, &size, &is_whole))
        return false;
    if (!is_whole)
        return FAILED("%s: its Y4M header is cut short, or is past the limit of %d bytes", name,
                      MAX_LINE_SIZE - 1);
    if (!read_tags(source, line) || !source_set_channels(source, y4m->stored == VKHIST_YUV400 ? 1 : 3))
        return false;
    name_channels(source, source->channels == 1 ? "Y" : "Y Cb Cr");
    source->is_picture = true;
    source->images = 1;
    source->ycbcr = y4m->stored;
    source->meaning.colours = source->channels;
    source->layout.start = size;
    return true;
}

struct plane {
    unsigned across, down; /* as in a layout */
    uint64_t width, height;
};

static struct plane plane_of(const struct source *source, uint32_t channel)
{
    const struct layout *layout = &layouts[((const struct y4m *)source->state)->stored];
    const unsigned across = channel ? layout->across : 0;
    const unsigned down = channel ? layout->down : 0;
    return (struct plane){across, down, (source->width + across) >> across, (source->height + down) >> down};
}

/* A window may part the pixels that share their chroma, so each of its pixels gets its own. */
static void crop(const struct source *source, const unsigned char *from, unsigned char *to)
{
    const vkhist_rect window = source->window;
    const size_t size = vkhist_type_size(source->type);
    for (uint32_t channel = 0; channel < source->channels; channel++) {
        const struct plane plane = plane_of(source, channel);
        for (uint64_t y = window.y; y < window.y + window.height; y++) {
            const unsigned char *row = from + (y >> plane.down) * plane.width * size;
            for (uint64_t x = window.x; x < window.x + window.width; x++, to += size) {
                to[0] = row[(x >> plane.across) * size];
                to[size - 1] = row[(x >> plane.across) * size + size - 1];
            }
        }
        from += plane.width * plane.height * size;
    }
}

static bool read_planes(struct source *source, uint64_t number)
{
    struct y4m *y4m = source->state;
    struct piece *piece = &source->piece;
    const bool is_cropped = source_is_cropped(source);
    const struct plane chroma = plane_of(source, 1);
    const size_t size =
        (size_t)(source->width * source->height + (source->channels - 1) * chroma.width * chroma.height) *
        vkhist_type_size(source->type);
    const size_t window_size =
        (size_t)(source->window.width * source->window.height) * source_pixel_size(source);
    *piece = (struct piece){piece->samples,
                            NULL,
                            source->window.width,
                            source->window.height,
                            0,
                            1,
                            is_cropped ? window_size : size};
    piece->samples = piece->samples ? piece->samples : malloc(piece->planes_size);
    y4m->whole = y4m->whole || !is_cropped ? y4m->whole : malloc(size);
    unsigned char *frame = is_cropped ? y4m->whole : piece->samples;
    size_t got = 0;
    if (!((piece->samples && frame) || FAILED("%s: out of memory for a frame", source->input.name)) ||
        !input_read(&source->input, frame, size, &got))
        return false;
    if (got < size)
        return FAILED("%s: is cut short: it ends inside frame %" PRIu64 ", after %zu of its %zu bytes",
                      source->input.name, number, got, size);
    if (!host_is_little_endian())
        swap_bytes(frame, size, vkhist_type_size(source->type));
    if (is_cropped)
        crop(source, frame, piece->samples);
    return true;
}

bool y4m_read_frame(struct source *source, bool *has_frame)
{
    static const char start[] = "FRAME";
    const uint64_t number = source->delivered / (source->window.width * source->window.height);
    char line[MAX_LINE_SIZE];
    size_t size = 0;
    bool is_whole = false;
    if (!read_line(&source->input, line, &size, &is_whole))
        return false;
    *has_frame = size != 0;
    if (size == 0)
        return true;
    if (strncmp(line, start, size < strlen(start) ? size : strlen(start)) != 0 ||
        (!is_whole && size + 1 == MAX_LINE_SIZE))
        return FAILED("%s: %s where frame %" PRIu64 " should start", source->input.name,
                      signature_of((const unsigned char *)line, size) == STARTS_Y4M ? "has another clip"
                                                                                    : "is damaged",
                      number);
    return read_planes(source, number);
}

static void close_y4m(void *state)
{
    free(((struct y4m *)state)->whole);
}

const struct file_reader y4m_reader = {.signature = STARTS_Y4M, .open = open_y4m, .close = close_y4m};
