/* What a file's first bytes say of its format. */
#pragma once

#include "read/input.h"

enum signature {
    NO_SIGNATURE,
    STARTS_PNG,
    STARTS_JPEG,
    STARTS_TIFF,
    STARTS_EXR,
    STARTS_NPY,
    STARTS_Y4M
};

enum signature signature_of(const unsigned char *bytes, size_t size);
const char *signature_name(enum signature signature);

/* Raw samples may begin with a signature by chance, but they do not go on as that format does. */
bool is_surely(enum signature signature, const struct input *input);

/* Reports a file that is DICOM, whose first bytes may be those of another format. */
bool is_not_dicom(const struct input *input);
