/* Exif data, and the index of a JPEG's attached pictures (CIPA's MPF). Both start as a TIFF file does. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* May be empty. */
struct exif {
    const unsigned char *bytes;
    size_t size;
};

enum exif_tag {
    EXIF_ORIENTATION = 0x112,
    EXIF_X_RESOLUTION = 0x11a,
    EXIF_Y_RESOLUTION = 0x11b,
    EXIF_RESOLUTION_UNIT = 0x128,
};

/* Each is 0 if the first directory has no such tag. */
uint32_t exif_integer(struct exif exif, unsigned tag);
double exif_fraction(struct exif exif, unsigned tag);

/* How many of the pictures after the first are previews, gain maps and the like, and not further views. */
uint32_t mpf_attachments(struct exif index);
