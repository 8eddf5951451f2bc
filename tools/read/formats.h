/* The readers behind source.h. Each reports its own failure. */
#ifndef TOOLS_READ_FORMATS_H
#define TOOLS_READ_FORMATS_H

#include "read/source.h"

/* Decode a whole file's bytes into the source. */
typedef bool file_decoder(struct source *source, const unsigned char *bytes, size_t size);
file_decoder png_decode, jpeg_decode, tiff_decode, exr_decode, csv_decode;

/* Reads the header, and leaves the input at the first sample. The source's channels are set already. */
bool npy_begin(struct source *source);

/* For an array: its next block, or all of it. */
bool array_read_block(struct source *source, struct block *block);
bool array_read_whole(struct source *source);

/* For the decoders, once the type and the channels are set: gives the source its shape and a zeroed buffer.
 */
bool source_allocate(struct source *source, uint64_t width, uint64_t height, uint64_t images);

/* The same, but it checks the size first, and names the channels as grey or RGB. */
bool picture_begin(struct source *source, uint32_t width, uint32_t height, uint32_t images);

/* Copies a picture's ICC profile into its look. */
bool keep_profile(struct source *source, const void *profile, size_t size);

/* Finds the orientation in Exif data, which starts as a TIFF file does. 0 if it has none. */
unsigned exif_orientation(const unsigned char *exif, size_t size);

#define NUMBERED_CHANNELS "ch0 ch1 ch2 ch3"

/* Takes names with spaces between them. */
void name_channels(struct source *source, const char *names);

/* Value `index` of a row that has 1, 2, 4 or 8 bits for each, the highest first. */
static inline unsigned packed_value(const unsigned char *row, size_t index, unsigned bits)
{
    return (unsigned)row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1U << bits) - 1);
}

/* A multiple of every pixel size. Large enough to spread the cost of reading back millions of bins. */
#define BLOCK_SIZE ((size_t)48 << 20)

#endif
