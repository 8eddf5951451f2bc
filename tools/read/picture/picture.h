/* What the readers of all picture formats share. Whatever returns a bool reports its own failure. */
#pragma once

#include "read/formats.h"
#include "read/page.h"

/* In one file. */
#define MAX_PAGES (1 << 24)

/* Lets the input seek, and gives the source a zeroed state of `size` bytes. */
bool picture_prepare(struct source *source, size_t size);

/* Of a page as it is stored. */
struct page_shape {
    uint32_t width, height;
    unsigned orientation;
};

bool check_pixel_limit(const struct source *source, struct page_shape shape);

/* Checks that limit, and sets the source's size and channels, once its meaning is set, and names those that
 * are colours or alpha. */
bool picture_begin(struct source *source, struct page_shape shape, uint64_t channels);

/* Reports that, and is false. */
bool page_differs(const struct source *source, uint64_t index, const char *in_what);

/* Whether a page has the source's size when it is upright, and `is_like_first` in all else. */
bool check_page(const struct source *source, uint64_t index, struct page_shape shape, bool is_like_first);

/* Reports the cause, unless the file could not be read or has changed. */
bool picture_damaged(const struct source *source, const char *cause);

/* Gives the source a palette of zeros. Once it is filled, palette_finish makes it one for a mask if need be.
 */
bool palette_allocate(struct source *source, uint32_t size);
void palette_finish(struct source *source);

bool keep_icc_profile(struct source *source, const void *profile, size_t size);

#define INCH 0.0254
#define CENTIMETRE 0.01

/* Takes the pixels in a `unit` of so many metres, or in none if that is 0, as they are stored. */
void keep_resolution(struct source *source, double across, double down, double unit, unsigned orientation);

/* The length of a ResolutionUnit of TIFF and Exif. */
static inline double tiff_unit(unsigned unit)
{
    return unit == 1 ? 0 : unit == 3 ? CENTIMETRE : INCH;
}

/* Makes room in `*array` for element `index` of a list of pages that grows by one at a time. */
bool make_room(const struct source *source, void **array, size_t index, size_t element_size);

/* Finds what follows a picture that ends at `*offset`, as in a stream from FFmpeg's image2pipe. Moves the
 * offset past any padding. Returns the signature that is there. */
enum signature next_picture(const struct source *source, uint64_t *offset);

/* Fails if what follows the last page, by next_picture, is a picture. */
bool check_next_picture(const struct source *source, enum signature next);

/* Value `index` of a row that has 1 to 32 bits for each, the highest first. */
static inline uint32_t packed_value(const unsigned char *row, size_t index, unsigned bits)
{
    const size_t end = (index + 1) * bits;
    uint64_t window = 0;
    for (size_t byte = index * bits / 8; byte < (end + 7) / 8; byte++)
        window = window << 8 | row[byte];
    return (uint32_t)(window >> (0 - end) % 8 & ((UINT64_C(1) << bits) - 1));
}
