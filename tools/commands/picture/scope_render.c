#include "commands/picture/scope_render.h"

#include <math.h>

#define BACKGROUND 14
#define GRATICULE 70
#define TARGET_SIZE 7

/* A bin with this many times the mean of those in use is at four fifths of full brightness. */
#define TRACE_KNEE 1.5

struct colour {
    double rgb[3];
};

static const struct colour white = {{1, 1, 1}};

/* Additive blending. x and y are from the trace's top left corner. */
static void add_colour(const struct canvas *canvas, long x, long y, struct colour colour, double strength)
{
    unsigned char *pixel = canvas->pixels + 3 * ((y + SCOPE_MARGIN) * canvas->width + x + SCOPE_MARGIN);
    for (int i = 0; i < 3; i++)
        pixel[i] = (unsigned char)fmin(pixel[i] + strength * colour.rgb[i], 255);
}

static void clear(const struct canvas *canvas)
{
    for (size_t i = 0; i < (size_t)3 * canvas->width * canvas->height; i++)
        canvas->pixels[i] = BACKGROUND;
}

static double knee_of(const uint64_t *counts, size_t length)
{
    double total = 0;
    double used = 0;
    for (size_t i = 0; i < length; i++) {
        total += (double)counts[i];
        used += counts[i] != 0;
    }
    return TRACE_KNEE * total / fmax(used, 1);
}

/* Steep at first, so that a few pixels still show. */
static double strength_of(uint64_t count, double knee)
{
    return count == 0 ? 0 : 20 + 235 * sqrt(-expm1(-(double)count / knee));
}

void draw_waveform(const struct canvas *canvas, const uint64_t *counts, uint32_t columns, uint32_t channels)
{
    static const struct colour luma = {{0.55, 1, 0.65}};
    static const struct colour primaries[] = {{{1, 0.3, 0.28}}, {{0.3, 1, 0.35}}, {{0.35, 0.52, 1}}};
    const double knee = knee_of(counts, (size_t)columns * channels * SCOPE_LEVELS);
    const long panel = WAVEFORM_WIDTH / channels;
    clear(canvas);
    for (long x = 0; x < WAVEFORM_WIDTH; x++) {
        const uint64_t *levels = counts + (x % panel * columns / panel * channels + x / panel) * SCOPE_LEVELS;
        for (long y = 0; y < TRACE_HEIGHT; y++)
            add_colour(canvas, x, y, channels == 1 ? luma : primaries[x / panel],
                       strength_of(levels[SCOPE_LEVELS - 1 - y / SCOPE_ZOOM], knee));
        for (long quarter = 0; quarter <= 4; quarter++)
            add_colour(canvas, x, quarter * (TRACE_HEIGHT - 1) / 4, white, GRATICULE);
    }
}

/* Roughly the colour that has this chroma, each from -1/2 to 1/2, lightened so that all of them show. */
static struct colour colour_at(double cb, double cr)
{
    struct colour colour = {{0.6 + 3.1 * cr, 0.6 - 0.4 * cb - 0.9 * cr, 0.6 + 3.7 * cb}};
    const double most = fmax(fmax(colour.rgb[0], colour.rgb[1]), colour.rgb[2]);
    for (int i = 0; i < 3; i++)
        colour.rgb[i] = fmax(colour.rgb[i] / most, 0.15);
    return colour;
}

static struct colour colour_of_bin(long bin)
{
    const long cr = bin / SCOPE_LEVELS;
    return colour_at((double)(bin % SCOPE_LEVELS) / SCOPE_LEVELS - 0.5, (double)cr / SCOPE_LEVELS - 0.5);
}

static void draw_target(const struct canvas *canvas, long bin)
{
    const long x = bin % SCOPE_LEVELS * SCOPE_ZOOM;
    const long y = TRACE_HEIGHT - 1 - bin / SCOPE_LEVELS * SCOPE_ZOOM;
    for (long along = -TARGET_SIZE; along <= TARGET_SIZE; along++) {
        for (long side = -TARGET_SIZE; side <= TARGET_SIZE; side += 2L * TARGET_SIZE) {
            add_colour(canvas, x + along, y + side, colour_of_bin(bin), 3 * GRATICULE);
            add_colour(canvas, x + side, y + along, colour_of_bin(bin), 3 * GRATICULE);
        }
    }
}

void draw_vectorscope(const struct canvas *canvas, const uint64_t *counts, const uint32_t targets[6])
{
    const double knee = knee_of(counts, (size_t)SCOPE_LEVELS * SCOPE_LEVELS);
    const long centre = TRACE_HEIGHT / 2;
    clear(canvas);
    for (long y = 0; y < TRACE_HEIGHT; y++) {
        for (long x = 0; x < TRACE_HEIGHT; x++) {
            const long bin = (SCOPE_LEVELS - 1 - y / SCOPE_ZOOM) * SCOPE_LEVELS + x / SCOPE_ZOOM;
            const double off_circle =
                fabs(hypot((double)(x - centre), (double)(y - centre)) - (double)centre);
            add_colour(canvas, x, y, colour_of_bin(bin), strength_of(counts[bin], knee));
            add_colour(canvas, x, y, white,
                       x == centre || y == centre - 1 ? GRATICULE / 2.0
                                                      : GRATICULE * fmax(1 - off_circle, 0));
        }
    }
    for (int i = 0; i < 6; i++)
        draw_target(canvas, targets[i]);
}
