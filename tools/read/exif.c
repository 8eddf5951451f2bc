/* Finds a picture's orientation in its Exif data. */
#include "read/formats.h"

#define HEADER_SIZE 8
#define ENTRY_SIZE 12
#define ORIENTATION_TAG 0x112

static size_t number_at(const unsigned char *exif, size_t at, size_t size)
{
    size_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | exif[at + (exif[0] == 'M' ? i : size - 1 - i)];
    return number;
}

unsigned exif_orientation(const unsigned char *exif, size_t size)
{
    const size_t directory = size < HEADER_SIZE ? size : number_at(exif, 4, 4);
    if (directory >= size || size - directory < 2)
        return 0;
    size_t entries = number_at(exif, directory, 2);
    for (size_t at = directory + 2; entries-- > 0 && size - at >= ENTRY_SIZE; at += ENTRY_SIZE) {
        if (number_at(exif, at, 2) == ORIENTATION_TAG)
            return (unsigned)number_at(exif, at + 8, 2);
    }
    return 0;
}
