#include "read/picture/exif.h"

/* An entry of a directory has a tag, a type, a count, and its value or the offset of that. */
#define ENTRY_SIZE 12
#define TYPE_AT 2
#define COUNT_AT 4
#define VALUE_AT 8
#define TYPE_SHORT 3

#define MPF_ENTRIES 0xb002
#define MPF_ENTRY_SIZE 16
/* The class of the frames of a panorama, a stereo pair or several angles. */
#define MPF_MULTI_FRAME 2

/* 0 past the end. */
static uint32_t number_at(struct exif exif, uint64_t at, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; at + size <= exif.size && i < size; i++)
        number = number << 8 | exif.bytes[at + (exif.bytes[0] == 'M' ? i : size - 1 - i)];
    return number;
}

/* Past the end if there is none. */
static uint64_t find_entry(struct exif exif, unsigned tag)
{
    const uint64_t directory = number_at(exif, 4, 4);
    uint32_t entries = number_at(exif, directory, 2);
    for (uint64_t at = directory + 2; entries-- > 0; at += ENTRY_SIZE) {
        if (number_at(exif, at, 2) == tag)
            return at;
    }
    return exif.size;
}

uint32_t exif_integer(struct exif exif, unsigned tag)
{
    const uint64_t entry = find_entry(exif, tag);
    return number_at(exif, entry + VALUE_AT, number_at(exif, entry + TYPE_AT, 2) == TYPE_SHORT ? 2 : 4);
}

double exif_fraction(struct exif exif, unsigned tag)
{
    const uint64_t at = exif_integer(exif, tag);
    const uint32_t denominator = at ? number_at(exif, at + 4, 4) : 0;
    return denominator ? (double)number_at(exif, at, 4) / denominator : 0;
}

uint32_t mpf_attachments(struct exif index)
{
    const uint64_t first = exif_integer(index, MPF_ENTRIES);
    const uint64_t end = first + number_at(index, find_entry(index, MPF_ENTRIES) + COUNT_AT, 4);
    uint32_t attachments = 0;
    for (uint64_t at = first + MPF_ENTRY_SIZE; at < end && at < index.size; at += MPF_ENTRY_SIZE)
        attachments += (number_at(index, at, 4) >> 16 & 0xff) != MPF_MULTI_FRAME;
    return attachments;
}
