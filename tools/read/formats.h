/* The reader of each format, and what those of pictures share. Each reports its own failure. */
#pragma once

#include "read/source.h"

/* Decode a whole file's bytes into the source. */
typedef bool picture_decoder(struct source *source, const unsigned char *bytes, size_t size);
picture_decoder png_decode, jpeg_decode, tiff_decode, exr_decode;

/* Reads the columns of a table that the source asks for, as f64. */
bool csv_read(struct source *source);

/* Reads the header, and leaves the input at the first sample. The source's channels are set already. */
bool npy_begin(struct source *source);

/* As source_allocate, but it checks the size first, and names the channels as grey or RGB. */
bool picture_begin(struct source *source, uint32_t width, uint32_t height, uint32_t images);

/* Copies a picture's ICC profile into its appearance. */
bool keep_icc_profile(struct source *source, const void *profile, size_t size);

/* Finds the orientation in Exif data, which starts as a TIFF file does. 0 if it has none. */
unsigned exif_orientation(const unsigned char *exif, size_t size);

/* Value `index` of a row that has 1, 2, 4 or 8 bits for each, the highest first. */
static inline unsigned packed_value(const unsigned char *row, size_t index, unsigned bits)
{
    return (unsigned)row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1U << bits) - 1);
}
