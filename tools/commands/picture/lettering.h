/* Writes a scale's labels on a picture, in a tiny font of its own. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* RGBA8. */
struct canvas {
    uint32_t width, height;
    unsigned char *pixels;
};

/* `align` is the share of the text that lies left of x, and y is at half its height. It knows digits, signs
 * and the names of colours. What is off the canvas is moved onto it. */
void write_label(const struct canvas *canvas, double x, double y, double align, const char *text);
