/* OpenEXR, through its C core library: scan lines or tiles, and of a mipmap the first level. */
#include "common/report.h"
#include "read/picture/picture.h"

#include <openexr.h>
#include <stdlib.h>
#include <string.h>

#define NOT_READ (-1)

struct exr {
    const struct input *input;
    char error[200]; /* the first that OpenEXR reported */
    exr_context_t context;
    exr_storage_t storage;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    int *places; /* for each of the file's channels: which of the source's it is, or NOT_READ */
};

static int64_t on_read(exr_const_context_t context, void *user, void *to, uint64_t size, uint64_t offset,
                       exr_stream_error_func_ptr_t fail)
{
    (void)context;
    (void)fail;
    return (int64_t)input_read_at(((const struct exr *)user)->input, offset, to, (size_t)size);
}

static int64_t on_size(exr_const_context_t context, void *user)
{
    (void)context;
    return (int64_t)((const struct exr *)user)->input->size;
}

static void on_error(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)code;
    void *user = NULL;
    if (!context || exr_get_user_data(context, &user) != EXR_ERR_SUCCESS)
        return;
    struct exr *exr = user;
    if (!exr->error[0])
        snprintf(exr->error, sizeof exr->error, "%s", message);
}

static bool succeeded(const struct source *source, const struct exr *exr, exr_result_t result)
{
    return result == EXR_ERR_SUCCESS ||
           picture_damaged(source, exr->error[0] ? exr->error : exr_get_default_error_message(result));
}

/* What comes before a channel's own name, with the last dot: "Scene.Combined." of "Scene.Combined.R". */
struct layer {
    const char *prefix;
    size_t length;
};

static int index_of(const struct exr *exr, struct layer layer, const char *own)
{
    for (int i = 0; i < exr->channels->num_channels; i++) {
        const char *name = exr->channels->entries[i].name.str;
        if (strncmp(name, layer.prefix, layer.length) == 0 && strcmp(name + layer.length, own) == 0)
            return i;
    }
    return NOT_READ;
}

static bool has_rgb(const struct exr *exr, struct layer layer)
{
    return index_of(exr, layer, "R") != NOT_READ && index_of(exr, layer, "G") != NOT_READ &&
           index_of(exr, layer, "B") != NOT_READ;
}

/* The only layer with R, G and B, or else the only one of those that is Blender's finished picture. */
static bool find_layer(const struct exr *exr, struct layer *found)
{
    static const char combined[] = "Combined.R";
    struct layer last[2] = {{0}};
    unsigned counts[2] = {0};
    for (int i = 0; i < exr->channels->num_channels; i++) {
        const char *name = exr->channels->entries[i].name.str;
        const size_t length = strlen(name);
        const struct layer layer = {name, length - 1};
        if (length < 2 || strcmp(name + length - 2, ".R") != 0 || !has_rgb(exr, layer))
            continue;
        const bool is_combined =
            length >= strlen(combined) && strcmp(name + length - strlen(combined), combined) == 0;
        last[is_combined] = layer;
        counts[is_combined]++;
    }
    *found = last[counts[1] != 0];
    return counts[counts[1] != 0] == 1;
}

/* R, G and B, or Y; and A. A file with no one such layer gives all that it has. Returns their number. */
static uint32_t pick_channels(struct meaning *meaning, const struct exr *exr)
{
    const int all = exr->channels->num_channels;
    struct layer layer = {"", 0};
    const bool has_grey = index_of(exr, layer, "Y") != NOT_READ && index_of(exr, layer, "X") == NOT_READ;
    meaning->colours = has_rgb(exr, layer) ? 3 : has_grey ? 1 : find_layer(exr, &layer) ? 3 : 0;
    for (int i = 0; i < all; i++)
        exr->places[i] = meaning->colours ? NOT_READ : i;
    if (meaning->colours == 0)
        return (uint32_t)all;
    static const char *const rgb[] = {"R", "G", "B"};
    for (int i = 0; i < (int)meaning->colours; i++)
        exr->places[index_of(exr, layer, meaning->colours == 3 ? rgb[i] : "Y")] = i;
    meaning->is_premultiplied = index_of(exr, layer, "A") != NOT_READ;
    meaning->alpha = meaning->is_premultiplied ? meaning->colours : 0;
    if (meaning->alpha)
        exr->places[index_of(exr, layer, "A")] = (int)meaning->alpha;
    return meaning->colours + (meaning->alpha != 0);
}

static bool pick_type(struct source *source, const struct exr *exr)
{
    unsigned pixel_types = 0;
    for (int i = 0; i < exr->channels->num_channels; i++) {
        const exr_attr_chlist_entry_t *channel = &exr->channels->entries[i];
        pixel_types |= exr->places[i] == NOT_READ ? 0 : 1U << channel->pixel_type;
        if (channel->x_sampling != 1 || channel->y_sampling != 1)
            return FAILED("%s: its channel %s is subsampled; save it as RGB", source->input.name,
                          channel->name.str);
    }
    source->type = pixel_types == 1U << EXR_PIXEL_HALF   ? VKHIST_F16
                   : pixel_types == 1U << EXR_PIXEL_UINT ? VKHIST_U32
                                                         : VKHIST_F32;
    return source->type == VKHIST_U32 || !(pixel_types & 1U << EXR_PIXEL_UINT) ||
           FAILED("%s: mixes integer and float channels, which no one type holds", source->input.name);
}

static bool read_header(struct source *source, struct exr *exr)
{
    int parts = 0;
    if (!succeeded(source, exr, exr_get_count(exr->context, &parts)) ||
        !succeeded(source, exr, exr_get_storage(exr->context, 0, &exr->storage)) ||
        !succeeded(source, exr, exr_get_data_window(exr->context, 0, &exr->window)) ||
        !succeeded(source, exr, exr_get_channels(exr->context, 0, &exr->channels)))
        return false;
    if (parts != 1 || (exr->storage != EXR_STORAGE_SCANLINE && exr->storage != EXR_STORAGE_TILED))
        return FAILED("%s: is deep or has several parts; save one flat part", source->input.name);
    exr->places = calloc((size_t)exr->channels->num_channels + 1, sizeof *exr->places);
    if (!exr->places)
        return FAILED("%s: out of memory", source->input.name);
    const struct page_shape shape = {(uint32_t)((int64_t)exr->window.max.x - exr->window.min.x + 1),
                                     (uint32_t)((int64_t)exr->window.max.y - exr->window.min.y + 1), 0};
    source->images = 1;
    if (!picture_begin(source, shape, pick_channels(&source->meaning, exr)) || !pick_type(source, exr))
        return false;
    name_channels(source, source->meaning.colours == 1 ? "Y" : "");
    for (uint32_t i = 0; source->meaning.colours == 0 && i < source->channels; i++)
        snprintf(source->names[i], MAX_NAME_SIZE, "%s", exr->channels->entries[i].name.str);
    source->meaning.colours = source->channels == 1 ? 1 : source->meaning.colours;
    return true;
}

/* An unpacked chunk has each row's channels one after another, with the lowest byte first. `row` has space
 * for one channel of a row. */
static void place_chunk(const struct source *source, const exr_decode_pipeline_t *decoder, vkhist_rect rect,
                        void *row)
{
    const struct exr *exr = source->state;
    const struct page page = page_at(source, 0, 0);
    const unsigned char *from = decoder->unpacked_buffer;
    for (uint64_t y = rect.y; y < rect.y + rect.height; y++) {
        for (int index = 0; index < decoder->channel_count; index++) {
            const size_t size = (size_t)decoder->channels[index].bytes_per_element;
            const int place = exr->places[index];
            for (size_t x = 0; x < rect.width && place != NOT_READ; x++) {
                uint32_t bits = 0;
                for (size_t i = 0; i < size; i++)
                    bits |= (uint32_t)from[x * size + i] << 8 * i;
                if (source->type == VKHIST_F16)
                    ((uint16_t *)row)[x] = (uint16_t)bits;
                else if (size == sizeof(uint16_t))
                    ((float *)row)[x] = (float)from_half((uint16_t)bits);
                else
                    ((uint32_t *)row)[x] = bits;
            }
            if (place != NOT_READ)
                page_put(source, &page,
                         (struct run){.x = rect.x,
                                      .y = y,
                                      .count = rect.width,
                                      .channel = (uint32_t)place,
                                      .channels = 1,
                                      .samples = row});
            from += rect.width * size;
        }
    }
}

/* OpenEXR's own unpacking is left out: which of its routines can skip a channel differs by version. */
static exr_result_t read_chunk(const struct source *source, const exr_chunk_info_t *chunk, vkhist_rect rect,
                               void *row)
{
    const struct exr *exr = source->state;
    if (rect.x + rect.width > source->width || rect.y + rect.height > source->height)
        return EXR_ERR_BAD_CHUNK_LEADER;
        /* OpenEXR 3.4's initializer names only the first two fields. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
#pragma GCC diagnostic pop

    exr_result_t result = exr_decoding_initialize(exr->context, 0, chunk, &decoder);
    if (result == EXR_ERR_SUCCESS)
        result = exr_decoding_choose_default_routines(exr->context, 0, &decoder);
    decoder.unpack_and_convert_fn = NULL;
    /* A chunk that would not shrink is stored as it is. Some versions of OpenEXR forget that for B44. */
    if (chunk->packed_size == chunk->unpacked_size)
        decoder.decompress_fn = NULL;
    if (result == EXR_ERR_SUCCESS)
        result = exr_decoding_run(exr->context, 0, &decoder);
    if (result == EXR_ERR_SUCCESS && !decoder.unpacked_buffer)
        result = EXR_ERR_CORRUPT_CHUNK;
    if (result == EXR_ERR_SUCCESS)
        place_chunk(source, &decoder, rect, row);
    exr_decoding_destroy(exr->context, &decoder);
    return result;
}

/* Sets `*end` to the offset after the last chunk. */
static exr_result_t read_chunks(const struct source *source, void *row, uint64_t *end)
{
    const struct exr *exr = source->state;
    const struct page page = page_at(source, 0, 0);
    const bool tiled = exr->storage == EXR_STORAGE_TILED;
    int32_t width = (int32_t)source->width;
    int32_t height = 0;
    exr_result_t result = tiled ? exr_get_tile_sizes(exr->context, 0, 0, 0, &width, &height)
                                : exr_get_scanlines_per_chunk(exr->context, 0, &height);
    if (result == EXR_ERR_SUCCESS && (width < 1 || height < 1))
        return EXR_ERR_FILE_BAD_HEADER;
    for (int64_t y = 0; result == EXR_ERR_SUCCESS && y < (int64_t)source->height; y += height) {
        for (int64_t x = 0; result == EXR_ERR_SUCCESS && x < (int64_t)source->width; x += width) {
            exr_chunk_info_t chunk = {0};
            result =
                tiled ? exr_read_tile_chunk_info(exr->context, 0, (int)(x / width), (int)(y / height), 0, 0,
                                                 &chunk)
                      : exr_read_scanline_chunk_info(exr->context, 0, (int)(exr->window.min.y + y), &chunk);
            const vkhist_rect rect = {(uint64_t)x, (uint64_t)y, (uint32_t)chunk.width,
                                      (uint32_t)chunk.height};
            if (result == EXR_ERR_SUCCESS && page_wants(&page, rect))
                result = read_chunk(source, &chunk, rect, row);
            *end =
                chunk.data_offset + chunk.packed_size > *end ? chunk.data_offset + chunk.packed_size : *end;
        }
    }
    return result;
}

static bool read_page(struct source *source, uint64_t index)
{
    (void)index;
    uint64_t end = 0;
    void *row = malloc((size_t)source->width * sizeof(float));
    const bool read = row ? succeeded(source, source->state, read_chunks(source, row, &end))
                          : FAILED("%s: out of memory", source->input.name);
    free(row);
    return read && check_next_picture(source, next_picture(source, &end));
}

static bool open_exr(struct source *source)
{
    if (!picture_prepare(source, sizeof(struct exr)))
        return false;
    struct exr *exr = source->state;
    exr->input = &source->input;
    exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
    options.user_data = exr;
    options.read_fn = on_read;
    options.size_fn = on_size;
    options.error_handler_fn = on_error;
    return succeeded(source, exr, exr_start_read(&exr->context, source->input.name, &options)) &&
           read_header(source, exr);
}

static void close_exr(void *state)
{
    struct exr *exr = state;
    exr_finish(&exr->context);
    free(exr->places);
}

const struct file_reader exr_reader = {STARTS_EXR, open_exr, read_page, close_exr};
