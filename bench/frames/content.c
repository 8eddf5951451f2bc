/* What the timed frames show. */
#include "frames.h"

#include "commands/bench/hash.h"
#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const content_names[CONTENTS] = {"flat", "noise", "bars", "photo"};

void colour_at(const struct frames *frames, uint32_t x, uint32_t y, uint32_t width, uint8_t rgb[3])
{
    static const uint8_t sky[] = {135, 206, 235};
    /* White, yellow, cyan, green, magenta, red, blue and black: a bit for each of R, G and B. */
    static const uint8_t bars[] = {7, 3, 6, 2, 5, 1, 4, 0};
    const struct source *photo = frames->photo;
    const uint32_t noise = mix(y * width + x + 1);
    for (uint32_t i = 0; i < 3; i++) {
        if (frames->content == PHOTO)
            rgb[i] =
                photo->piece
                    .samples[(y % photo->height * photo->width + x % photo->width) * photo->channels + i];
        else if (frames->content == BARS)
            rgb[i] = bars[x * COUNT_OF(bars) / width] >> i & 1 ? 255 : 0;
        else
            rgb[i] = frames->content == NOISE ? (uint8_t)(noise >> 8 * i) : sky[i];
    }
}

void fill_frame(const struct frames *frames)
{
    uint8_t *to = frames->rgba;
    for (uint32_t y = 0; y < frames->height; y++) {
        for (uint32_t x = 0; x < frames->width; x++, to += 4) {
            colour_at(frames, x, y, frames->width, to);
            to[3] = 255;
        }
    }
}

uint16_t half_of(double light)
{
    int exponent = 0;
    const double mantissa = frexp(light, &exponent);
    return (uint16_t)(light < 0x1p-14 ? lround(light * 0x1p24)
                                      : (exponent + 13) * 1024L + lround(mantissa * 2048));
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
