/* How the planes of a TIFF make a stack: slices that share a directory, and the channels of a hyperstack.
 * Each program has its own way to say so, mostly in the ImageDescription. */
#include "common/report.h"
#include "read/tiff/tiff.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* MetaMorph's STK has an element there for each plane. */
#define UIC2_TAG 33629

static const char *description_of(const struct tiff *tiff)
{
    const char *text = NULL;
    return TIFFGetField(tiff->handle, TIFFTAG_IMAGEDESCRIPTION, &text) && text ? text : "";
}

static const char *after(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found ? found + strlen(key) : NULL;
}

/* ImageJ writes lines of KEY=VALUE, and so does Fiji's SCIFIO. */
static bool is_imagej(const char *text)
{
    return strncmp(text, "ImageJ=", 7) == 0 || strncmp(text, "SCIFIO=", 7) == 0;
}

/* 1 if it is not there. */
static uint32_t imagej_count(const char *text, const char *key)
{
    const unsigned long count = after(text, key) ? strtoul(after(text, key), NULL, 10) : 1;
    return count < 1 ? 1 : count > MAX_PAGES ? MAX_PAGES + 1 : (uint32_t)count;
}

/* tifffile writes JSON, such as {"shape": [5, 2, 64, 64], "axes": "ZCYX"}. This is the product of the lengths
 * from axis `first` on, or 0 with no shape. */
static double shape_product(const char *text, size_t first)
{
    const char *at = text[0] == '{' ? after(text, "\"shape\": [") : NULL;
    double product = at ? 1 : 0;
    for (size_t axis = 0; at; axis++) {
        char *end = NULL;
        const double length = (double)strtoul(at, &end, 10);
        product *= axis >= first ? length : 1;
        at = *end == ',' ? end + 1 : NULL;
    }
    return product;
}

static double plane_samples(const struct tiff *tiff)
{
    return (double)tiff_shape(tiff).width * tiff_shape(tiff).height * tiff->pixel.samples;
}

static bool has_separate_samples(const struct tiff *tiff)
{
    return tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
}

/* The bytes of the directory's strips, if they are not compressed and have no gaps; else 0. */
static uint64_t contiguous_size(const struct tiff *tiff)
{
    TIFF *handle = tiff->handle;
    if (tiff_short(tiff, TIFFTAG_COMPRESSION) != COMPRESSION_NONE || TIFFIsTiled(handle))
        return 0;
    for (uint32_t strip = 1; strip < TIFFNumberOfStrips(handle); strip++) {
        if (TIFFGetStrileOffset(handle, strip) !=
            TIFFGetStrileOffset(handle, strip - 1) + TIFFGetStrileByteCount(handle, strip - 1))
            return 0;
    }
    return TIFFScanlineSize64(handle) * tiff_shape(tiff).height *
           (has_separate_samples(tiff) ? tiff->pixel.samples : 1);
}

/* How many planes the directory's tags say that it holds. */
static double count_slices(const struct tiff *tiff)
{
    TIFF *handle = tiff->handle;
    const char *text = description_of(tiff);
    uint32_t depth = 1;
    uint32_t metamorph_planes = 0;
    TIFFGetFieldDefaulted(handle, TIFFTAG_IMAGEDEPTH, &depth);
    if (depth > 1)
        return depth;
    if (strstr(text, "\"truncated\": true") && shape_product(text, 0) > plane_samples(tiff))
        return shape_product(text, 0) / plane_samples(tiff);
    if (tiff->plane_count != 0 || !TIFFLastDirectory(handle))
        return 1;
    if (tiff_private_tag(tiff, UIC2_TAG, &metamorph_planes) && metamorph_planes > 1)
        return metamorph_planes;
    /* Past 4 GB, ImageJ writes one directory and then all the planes. A page that another program took out of
     * a stack may keep the description, but not that layout. */
    const bool has_layout = is_imagej(text) && contiguous_size(tiff) != 0 &&
                            TIFFCurrentDirOffset(handle) < TIFFGetStrileOffset(handle, 0);
    return has_layout ? imagej_count(text, "\nimages=") : 1;
}

bool tiff_add_planes(const struct source *source, struct tiff *tiff)
{
    const char *name = source->input.name;
    const double slices = count_slices(tiff);
    uint32_t depth = 1;
    TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_IMAGEDEPTH, &depth);
    if (slices > MAX_PAGES)
        return FAILED("%s: is past the limit of %d pages", name, MAX_PAGES);
    /* libtiff knows of depth only in tiles, so any other slice is read as the first, from further on. */
    const bool is_shifted = slices > 1 && !(depth > 1 && TIFFIsTiled(tiff->handle));
    const uint64_t size = is_shifted ? contiguous_size(tiff) : 0;
    if (is_shifted && (size == 0 || (depth > 1 && has_separate_samples(tiff) && tiff->pixel.samples > 1)))
        return FAILED(
            "%s: has %.0f slices in one directory, in strips that are compressed or out of order; save "
            "them as pages",
            name, slices);
    const double end = (double)TIFFGetStrileOffset(tiff->handle, 0) + slices * (double)size;
    if (is_shifted && end > (double)source->input.size)
        return input_is_intact(&source->input) &&
               FAILED("%s: is cut short: its tags describe %.0f planes, and it does not hold them all", name,
                      slices);
    if (is_shifted && (uint64_t)end > tiff->reach)
        tiff->reach = (uint64_t)end;
    for (uint32_t slice = 0; slice < (uint32_t)slices; slice++) {
        if (!make_room(source, (void **)&tiff->planes, tiff->plane_count, sizeof *tiff->planes))
            return false;
        tiff->planes[tiff->plane_count++] = (struct plane){.directory = TIFFCurrentDirOffset(tiff->handle),
                                                           .shift = slice * size,
                                                           .z = is_shifted ? 0 : slice};
    }
    return true;
}

/* Each channel has `run` planes in a row, and then it is the next one's turn. */
static void deal_planes(struct tiff *tiff, uint32_t channels, uint32_t run)
{
    for (uint32_t i = 0; i < tiff->plane_count; i++)
        tiff->planes[i].channel = i / run % channels;
}

static bool find_imagej_channels(const struct source *source, struct tiff *tiff, const char *text)
{
    const uint32_t channels = imagej_count(text, "\nchannels=");
    const uint32_t slices = imagej_count(text, "\nslices=");
    const uint32_t frames = imagej_count(text, "\nframes=");
    const char *offset = after(text, "\ncf=0\nc0=");
    tiff->is_offset = offset && strtod(offset, NULL) == INT16_MIN && after(text, "\nc1=") &&
                      strtod(after(text, "\nc1="), NULL) == 1;
    /* The channels may be a pixel's samples. */
    if (channels == 1 || tiff->plane_count == 1 ||
        (channels == tiff->pixel.samples && (uint64_t)slices * frames == tiff->plane_count))
        return true;
    if ((double)channels * slices * frames != tiff->plane_count)
        return FAILED("%s: its ImageJ description has %" PRIu32 " channels, %" PRIu32 " slices and %" PRIu32
                      " frames, but it holds %" PRIu32 " planes",
                      source->input.name, channels, slices, frames, tiff->plane_count);
    uint32_t run = 1;
    for (const char *axis = after(text, "\norder="); axis && *axis && strchr("zZtT", *axis); axis++)
        run *= strchr("zZ", *axis) ? slices : frames;
    deal_planes(tiff, channels, run ? run : 1);
    return true;
}

static void find_tifffile_channels(struct tiff *tiff, const char *text)
{
    const char *axes = after(text, "\"axes\": \"");
    const size_t axis = axes ? strcspn(axes, "C\"") : 0;
    const double in_all = shape_product(text, 0);
    const double in_channels = shape_product(text, axis);
    const double in_one_channel = shape_product(text, axis + 1);
    const double run = in_one_channel / plane_samples(tiff);
    if (axes && axes[axis] == 'C' && run >= 1 && in_all >= in_channels && in_channels > 0 &&
        in_all / plane_samples(tiff) <= tiff->plane_count)
        deal_planes(tiff, (uint32_t)(in_channels / in_one_channel), (uint32_t)run);
}

/* Page k is made of the kth plane of each channel. A channel with no plane here is in another file of a set.
 */
static bool order_planes(const struct source *source, struct tiff *tiff, struct plane *ordered,
                         uint32_t *next)
{
    uint32_t highest = 0;
    for (uint32_t i = 0; i < tiff->plane_count; i++) {
        if (tiff->planes[i].channel >= MAX_CHANNELS)
            return FAILED("%s: is past the limit of %d channels", source->input.name, MAX_CHANNELS);
        tiff->planes_in_page += next[tiff->planes[i].channel]++ == 0;
        highest = tiff->planes[i].channel > highest ? tiff->planes[i].channel : highest;
    }
    for (uint32_t channel = 0, place = 0; channel <= highest; channel++) {
        if (next[channel] != 0 && (uint64_t)next[channel] * tiff->planes_in_page != tiff->plane_count)
            return FAILED("%s: its channels do not all have the same number of planes", source->input.name);
        next[channel] = next[channel] ? place++ : 0;
    }
    for (uint32_t i = 0; i < tiff->plane_count; i++) {
        ordered[next[tiff->planes[i].channel]] = tiff->planes[i];
        next[tiff->planes[i].channel] += tiff->planes_in_page;
    }
    memcpy(tiff->planes, ordered, tiff->plane_count * sizeof *ordered);
    return true;
}

bool tiff_find_channels(const struct source *source, struct tiff *tiff)
{
    const char *text = description_of(tiff);
    bool found = true;
    if (is_imagej(text))
        found = find_imagej_channels(source, tiff, text);
    else if (text[0] == '{')
        find_tifffile_channels(tiff, text);
    else if (tiff->plane_count > 1 && text[0] == '<' && strstr(text, "openmicroscopy.org/"))
        found = ome_find_channels(source, tiff, text);
    struct plane *ordered = calloc(tiff->plane_count, sizeof *ordered);
    uint32_t *next = calloc(MAX_CHANNELS, sizeof *next);
    found = found && (ordered && next ? order_planes(source, tiff, ordered, next)
                                      : FAILED("%s: out of memory", source->input.name));
    free(ordered);
    free(next);
    return found;
}
