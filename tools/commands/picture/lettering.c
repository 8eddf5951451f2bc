#include "commands/picture/lettering.h"

#include <math.h>
#include <string.h>

#define GLYPH_WIDTH 3
#define GLYPH_HEIGHT 5
#define DOT 2 /* pixels across and down */
#define ADVANCE ((GLYPH_WIDTH + 1) * DOT)
#define INK 190

static const char letters[] = "0123456789.-+eRGBCMYbr";

/* An octal digit for each row, from the top. */
static const uint16_t glyphs[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
                                  075757, 075717, 000002, 000700, 002720, 025743, 065655, 034553,
                                  065656, 034443, 057755, 055222, 044656, 000344};

static void write_glyph(const struct canvas *canvas, size_t left, size_t top, unsigned glyph)
{
    for (size_t y = 0; y < (size_t)GLYPH_HEIGHT * DOT; y++) {
        for (size_t x = 0; x < (size_t)GLYPH_WIDTH * DOT; x++) {
            if (glyph >> (GLYPH_WIDTH * GLYPH_HEIGHT - 1 - y / DOT * GLYPH_WIDTH - x / DOT) & 1)
                memset(canvas->pixels + 4 * ((top + y) * canvas->width + left + x), INK, 3);
        }
    }
}

void write_label(const struct canvas *canvas, double x, double y, double align, const char *text)
{
    const double width = (double)strlen(text) * ADVANCE;
    size_t left = (size_t)fmax(fmin(x - align * width, canvas->width - width), 0);
    const size_t top =
        (size_t)fmax(fmin(y - GLYPH_HEIGHT * DOT / 2.0, canvas->height - GLYPH_HEIGHT * DOT), 0);
    for (; *text && left + (size_t)ADVANCE <= canvas->width; text++, left += (size_t)ADVANCE) {
        const char *letter = strchr(letters, *text);
        if (letter)
            write_glyph(canvas, left, top, glyphs[letter - letters]);
    }
}
