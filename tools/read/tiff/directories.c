/* TIFF, as stored, through libtiff. This file goes through the directories, and finds those that are planes.
 */
#include "read/tiff/tiff.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CHECKED_SUBIFDS 8

/* What the walk remembers of the first plane, and of the last. */
struct walk {
    bool has_nodata;
    double nodata;
    struct page_shape last;
};

static uint32_t kind_of(const struct tiff *tiff)
{
    uint32_t kind = 0;
    TIFFGetField(tiff->handle, TIFFTAG_SUBFILETYPE, &kind);
    return kind;
}

static void note_reach(struct tiff *tiff)
{
    TIFF *handle = tiff->handle;
    const uint32_t segments = TIFFIsTiled(handle) ? TIFFNumberOfTiles(handle) : TIFFNumberOfStrips(handle);
    for (uint32_t i = 0; i < segments; i++) {
        const uint64_t end = TIFFGetStrileOffset(handle, i) + TIFFGetStrileByteCount(handle, i);
        tiff->reach = end > tiff->reach ? end : tiff->reach;
    }
}

/* A mask belongs to the plane before it. */
static void add_mask(struct source *source, struct tiff *tiff, const struct walk *walk)
{
    const struct page_shape shape = tiff_shape(tiff);
    const struct pixel_format pixel = tiff_pixel_format(tiff);
    if (tiff->plane_count == 0 || shape.width != walk->last.width || shape.height != walk->last.height ||
        pixel.samples != 1 || pixel.bits > 8 || pixel.photometric != PHOTOMETRIC_MASK)
        return;
    tiff->planes[tiff->plane_count - 1].mask = TIFFCurrentDirOffset(tiff->handle);
    source->meaning.has_validity = true;
}

static bool add_directory(struct source *source, struct tiff *tiff, struct walk *walk)
{
    const struct pixel_format pixel = tiff_pixel_format(tiff);
    double nodata = 0;
    const bool has_nodata = tiff_nodata(tiff, &nodata);
    walk->last = tiff_shape(tiff);
    if (tiff->plane_count == 0) {
        tiff->pixel = pixel;
        walk->has_nodata = has_nodata;
        walk->nodata = nodata;
    }
    if (memcmp(&pixel, &tiff->pixel, sizeof pixel) != 0)
        return page_differs(source, tiff->plane_count, "type");
    const bool is_same =
        walk->has_nodata && (nodata == walk->nodata || (isnan(nodata) && isnan(walk->nodata)));
    if (has_nodata && !is_same && source->as.nodata == NODATA_DECLARED)
        return FAILED("%s: page %u has another value for missing samples than the first; give --nodata",
                      source->input.name, (unsigned)tiff->plane_count + 1);
    return tiff_add_planes(source, tiff);
}

/* A SubIFD is mostly a level of a pyramid. But a camera's raw file has its picture there, behind a preview.
 * One that libtiff cannot read is no picture. */
static bool check_subdirectories(const struct source *source, struct tiff *tiff)
{
    const uint64_t parent = TIFFCurrentDirOffset(tiff->handle);
    const uint32_t width = tiff_shape(tiff).width;
    const uint8_t *version = NULL;
    if (TIFFGetField(tiff->handle, TIFFTAG_DNGVERSION, &version) && kind_of(tiff) & FILETYPE_REDUCEDIMAGE)
        return FAILED("%s: is a DNG, a camera's raw file; develop it into a TIFF first", source->input.name);
    uint16_t count = 0;
    const uint64_t *offsets = NULL;
    if (!TIFFGetField(tiff->handle, TIFFTAG_SUBIFD, &count, &offsets) || count == 0)
        return true;
    uint64_t kept[MAX_CHECKED_SUBIFDS] = {0};
    memcpy(kept, offsets, (count < COUNT_OF(kept) ? count : COUNT_OF(kept)) * sizeof *kept);
    for (size_t i = 0; i < COUNT_OF(kept) && kept[i] != 0; i++) {
        if (!TIFFSetSubDirectory(tiff->handle, kept[i]))
            continue;
        note_reach(tiff);
        if (!(kind_of(tiff) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) && tiff_shape(tiff).width >= width)
            return FAILED(
                "%s: has a full picture in a SubIFD, as a camera's raw file does; save it as a plain TIFF",
                source->input.name);
    }
    return tiff_go_to(source, tiff, parent);
}

static bool walk_directories(struct source *source, struct tiff *tiff)
{
    struct walk walk = {0};
    for (;;) {
        const uint32_t kind = kind_of(tiff) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
        if (kind == FILETYPE_MASK)
            add_mask(source, tiff, &walk);
        if ((kind == 0 && !add_directory(source, tiff, &walk)) || !check_subdirectories(source, tiff))
            return false;
        note_reach(tiff);
        if (TIFFLastDirectory(tiff->handle))
            return true;
        if (!tiff_go_to(source, tiff, 0))
            return tiff->has_looped;
    }
}

static bool open_tiff(struct source *source)
{
    if (!picture_prepare(source, sizeof(struct tiff)))
        return false;
    struct tiff *tiff = source->state;
    if (!tiff_open_handle(source, tiff) || !walk_directories(source, tiff))
        return false;
    if (tiff->plane_count == 0)
        return is_not_dicom(&source->input) && FAILED("%s: has only thumbnails", source->input.name);
    /* A JPEG there may be a thumbnail that some tag points to. */
    enum signature next = next_picture(source, &tiff->reach);
    if (!check_next_picture(source, next == STARTS_JPEG ? NO_SIGNATURE : next) ||
        !tiff_go_to(source, tiff, tiff->planes->directory) || !tiff_find_channels(source, tiff))
        return false;
    source->images = tiff->plane_count / tiff->planes_in_page;
    return tiff_describe(source, tiff);
}

static bool read_page(struct source *source, uint64_t index)
{
    const struct tiff *tiff = source->state;
    for (uint32_t i = 0; i < tiff->planes_in_page; i++) {
        if (!tiff_read_plane(source, &tiff->planes[index * tiff->planes_in_page + i], index,
                             i * (source->channels / tiff->planes_in_page)))
            return false;
    }
    return true;
}

static void close_tiff(void *state)
{
    struct tiff *tiff = state;
    if (tiff->handle)
        TIFFClose(tiff->handle);
    free(tiff->planes);
}

const struct file_reader tiff_reader = {STARTS_TIFF, open_tiff, read_page, close_tiff};
