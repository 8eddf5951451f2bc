/* What a file's name says. */
#pragma once

#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* Whether `path` ends in a dot and `extension`, in any letter case. */
static inline bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

/* The list ends in NULL. */
static inline bool has_any_extension(const char *path, const char *const *extensions)
{
    while (*extensions && !has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

static inline bool is_named_raw(const char *path)
{
    return has_extension(path, "raw") || has_extension(path, "bin");
}

/* Whether `path`, which may be NULL, stands for standard input or output. */
static inline bool is_standard(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

enum picture_format {
    NO_PICTURE,
    AS_PNG,
    AS_JPEG,
    AS_TIFF
};

/* What a picture of this name is written as. NULL is standard output. */
static inline enum picture_format picture_format_of(const char *path)
{
    return !path || has_extension(path, "png")                         ? AS_PNG
           : has_extension(path, "jpg") || has_extension(path, "jpeg") ? AS_JPEG
           : has_extension(path, "tif") || has_extension(path, "tiff") ? AS_TIFF
                                                                       : NO_PICTURE;
}
