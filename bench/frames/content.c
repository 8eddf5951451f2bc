/* What the timed frames show. */
#include "frames.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const content_names[CONTENTS] = {"flat", "noise", "photo"};

void fill_frame(const struct frames *frames)
{
    const struct source *photo = frames->photo;
    uint64_t noise = 1;
    uint8_t *to = frames->rgba;
    for (size_t y = 0; y < frames->height; y++) {
        for (size_t x = 0; x < frames->width; x++, to += 4) {
            noise = noise * 6364136223846793005U + 1442695040888963407U;
            const uint8_t noisy[] = {(uint8_t)(noise >> 56), (uint8_t)(noise >> 48), (uint8_t)(noise >> 40)};
            memcpy(to, frames->content == NOISE ? noisy : (const uint8_t[]){135, 206, 235}, 3);
            if (frames->content == PHOTO)
                memcpy(to,
                       photo->buffer +
                           (y % photo->height * photo->width + x % photo->width) * photo->channels,
                       3);
            to[3] = 255;
        }
    }
}

/* For 0, and for light that is a normal f16. */
static uint16_t half_of(double light)
{
    int exponent = 0;
    const double mantissa = frexp(light, &exponent);
    return light == 0 ? 0 : (uint16_t)((exponent + 13) * 1024L + lround(mantissa * 2048));
}

uint16_t *frame_as_halves(const struct frames *frames)
{
    uint16_t by_code[256];
    for (int code = 0; code < 256; code++)
        by_code[code] = half_of(code <= 10 ? code / 255.0 / 12.92 : pow((code / 255.0 + 0.055) / 1.055, 2.4));
    const size_t samples = (size_t)frames->width * frames->height * 4;
    uint16_t *halves = malloc(samples * sizeof *halves);
    for (size_t i = 0; halves && i < samples; i++)
        halves[i] = by_code[frames->rgba[i]];
    return halves;
}

uint8_t *frame_as_grey(const struct frames *frames)
{
    const size_t pixels = (size_t)frames->width * frames->height;
    uint8_t *grey = malloc(pixels);
    const uint8_t *from = frames->rgba;
    for (size_t i = 0; grey && i < pixels; i++, from += 4)
        grey[i] = (uint8_t)lround(0.299 * from[0] + 0.587 * from[1] + 0.114 * from[2]);
    return grey;
}
