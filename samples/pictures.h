/* Reading and writing pictures, which is no part of vkhist. A failure ends the program. */
#ifndef SAMPLES_PICTURES_H
#define SAMPLES_PICTURES_H

#include <stddef.h>

/* 8 bits a sample: RGB, or RGBA. */
struct picture {
    size_t width, height, channels;
    unsigned char *pixels;
};

/* The caller frees the pixels. */
struct picture read_jpeg(const char *path);
void write_png(const char *path, struct picture picture);

#endif
