/* Writes a picture as TIFF, not compressed: its type, its pages and what marks its missing pixels. libtiff
 * seeks and reads back, so it writes a temporary file. */
#include "common/report.h"
#include "common/temporary.h"
#include "write/picture/formats.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

/* With the directories and any masks, more might not fit in the 4 GiB of a classic TIFF. */
#define MAX_CLASSIC_SIZE (UINT64_C(3) << 30)
#define DIRECTORY_SIZE 4096

static bool set_shape(TIFF *tiff, const struct piece *piece, int channels, int bits, int photometric)
{
    return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)piece->width) &&
           TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)piece->height) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels) &&
           TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits) &&
           TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, photometric) &&
           TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff, 0));
}

static bool set_nodata(TIFF *tiff, double nodata)
{
    static char name[] = "GDALNoDataValue";
    static const TIFFFieldInfo field = {TIFFTAG_GDAL_NODATA, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_ASCII,
                                        FIELD_CUSTOM,        true,          false,         name};
    char text[32];
    snprintf(text, sizeof text, "%.17g", nodata);
    return TIFFMergeFieldInfo(tiff, &field, 1) == 0 && TIFFSetField(tiff, TIFFTAG_GDAL_NODATA, text);
}

static bool set_look(TIFF *tiff, const struct look *look)
{
    const double unit = look->is_in_metres ? 100 : 1;
    return (look->profile_size == 0 ||
            TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (uint32_t)look->profile_size, look->profile)) &&
           (look->resolution[0] == 0 ||
            (TIFFSetField(tiff, TIFFTAG_XRESOLUTION, look->resolution[0] / unit) &&
             TIFFSetField(tiff, TIFFTAG_YRESOLUTION, look->resolution[1] / unit) &&
             TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT,
                          look->is_in_metres ? RESUNIT_CENTIMETER : RESUNIT_NONE)));
}

static bool write_page(TIFF *tiff, const struct source *picture, uint64_t page)
{
    const struct piece *piece = &picture->piece;
    const struct meaning *meaning = &picture->meaning;
    const enum type_kind kind = types[picture->type].kind;
    bool written = set_shape(tiff, piece, (int)picture->channels, (int)types[picture->type].bits,
                             picture->channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB) &&
                   TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                                kind == FLOATING ? SAMPLEFORMAT_IEEEFP
                                : kind == SIGNED ? SAMPLEFORMAT_INT
                                                 : SAMPLEFORMAT_UINT) &&
                   (picture->channels % 2 != 0 ||
                    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA})) &&
                   (!meaning->has_nodata || picture->palette.colours || set_nodata(tiff, meaning->nodata)) &&
                   set_look(tiff, &picture->look);
    for (uint32_t y = 0; written && y < piece->height; y++)
        written = TIFFWriteScanline(tiff,
                                    piece->samples + (page * piece->height + y) * piece->width *
                                                         source_pixel_size(picture),
                                    y, 0) == 1;
    return written && TIFFWriteDirectory(tiff);
}

/* A bit for each pixel of the page before it, which is 0 where that is missing. */
static bool write_mask(TIFF *tiff, const struct piece *piece, uint64_t page)
{
    const size_t size = (size_t)(piece->width + 7) / 8;
    uint8_t *bits = malloc(size);
    bool written = bits && TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_MASK) &&
                   set_shape(tiff, piece, 1, 1, PHOTOMETRIC_MASK);
    for (uint32_t y = 0; written && y < piece->height; y++) {
        const uint8_t *validity = piece->validity + (page * piece->height + y) * piece->width;
        memset(bits, 0, size);
        for (size_t x = 0; x < piece->width; x++)
            bits[x / 8] |= validity[x] ? (uint8_t)(0x80 >> x % 8) : 0;
        written = TIFFWriteScanline(tiff, bits, y, 0) == 1;
    }
    free(bits);
    return written && TIFFWriteDirectory(tiff);
}

static int stay_silent(TIFF *tiff, void *user, const char *module, const char *format, va_list arguments)
{
    (void)tiff, (void)user, (void)module, (void)format, (void)arguments;
    return 1;
}

static bool encode(int descriptor, const struct source *picture)
{
    const uint64_t size =
        piece_size(picture) + picture->piece.images * (DIRECTORY_SIZE + picture->look.profile_size);
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (options)
        TIFFOpenOptionsSetErrorHandlerExtR(options, stay_silent, NULL);
    TIFF *tiff =
        options ? TIFFFdOpenExt(descriptor, "TIFF", size > MAX_CLASSIC_SIZE ? "w8" : "w", options) : NULL;
    TIFFOpenOptionsFree(options);
    bool written = tiff;
    for (uint64_t page = 0; written && page < picture->piece.images; page++)
        written = write_page(tiff, picture, page) &&
                  (!picture->meaning.has_validity || write_mask(tiff, &picture->piece, page));
    /* It leaves the descriptor open. */
    if (tiff)
        TIFFCleanup(tiff);
    return written;
}

bool write_tiff(FILE *to, const void *picture)
{
    FILE *waiting = temporary_unnamed();
    const bool written = (waiting && encode(fileno(waiting), picture) && temporary_copy(waiting, to)) ||
                         FAILED("the TIFF needs a temporary file: %s; set TMPDIR", strerror(errno));
    if (waiting)
        fclose(waiting);
    return written;
}
