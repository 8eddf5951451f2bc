#include "read/signature.h"

#include "common/report.h"

#include <string.h>

#define DICOM_PREAMBLE_SIZE 128

/* No file of any of these formats is as short. */
#define TOO_SHORT 16

enum signature signature_of(const unsigned char *bytes, size_t size)
{
    static const struct {
        const char *bytes;
        size_t size;
        enum signature signature;
    } known[] = {
        {"\x89PNG", 4, STARTS_PNG}, {"\xff\xd8\xff", 3, STARTS_JPEG}, {"v/1\x01", 4, STARTS_EXR},
        {"II*\0", 4, STARTS_TIFF},  {"MM\0*", 4, STARTS_TIFF},        {"II+\0", 4, STARTS_TIFF},
        {"MM\0+", 4, STARTS_TIFF},  {"\x93NUMPY", 6, STARTS_NPY},     {"YUV4MPEG2", 9, STARTS_Y4M},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (size >= known[i].size && memcmp(bytes, known[i].bytes, known[i].size) == 0)
            return known[i].signature;
    }
    return NO_SIGNATURE;
}

const char *signature_name(enum signature signature)
{
    static const char *const names[] = {
        [STARTS_PNG] = "PNG",     [STARTS_JPEG] = "JPEG", [STARTS_TIFF] = "TIFF",
        [STARTS_EXR] = "OpenEXR", [STARTS_NPY] = ".npy",  [STARTS_Y4M] = "Y4M"};
    return names[signature];
}

static bool has_at(const struct input *input, size_t offset, const char *bytes, size_t size)
{
    return input->head_size >= offset + size && memcmp(input->head + offset, bytes, size) == 0;
}

/* A JPEG goes on with a segment that names its writer's convention, or with one or two quantization tables.
 */
bool is_surely(enum signature signature, const struct input *input)
{
    if (signature == STARTS_PNG)
        return has_at(input, 12, "IHDR", 4);
    if (signature == STARTS_JPEG)
        return has_at(input, 6, "JFIF", 4) || has_at(input, 6, "Exif", 4) || has_at(input, 6, "Adobe", 5) ||
               has_at(input, 6, "Lavc", 4) || has_at(input, 6, "ICC_", 4) || has_at(input, 3, "\xdb\0C", 3) ||
               has_at(input, 3, "\xdb\0\x84", 3);
    return signature != NO_SIGNATURE && input->head_size > TOO_SHORT;
}

bool is_not_dicom(const struct input *input)
{
    return !has_at(input, DICOM_PREAMBLE_SIZE, "DICM", 4) ||
           FAILED("%s: is DICOM, which cannot be read; save it as TIFF or .npy", input->name);
}
