/* The names of the samples' types, and of files' types. */
#ifndef TOOLS_COMMON_TYPES_H
#define TOOLS_COMMON_TYPES_H

#include "vkhist.h"

#include <stdbool.h>

const char *type_name(vkhist_type type);
bool type_by_name(const char *name, vkhist_type *type);
bool type_is_float(vkhist_type type);
bool host_is_little_endian(void);
double from_half(uint16_t bits);

/* Whether `path` ends in a dot and `extension`, in any letter case. */
bool has_extension(const char *path, const char *extension);

/* Whether `path`, which may be NULL, stands for standard input or output. */
bool is_standard(const char *path);

#endif
