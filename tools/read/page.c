#include "read/page.h"

#include "common/report.h"
#include "common/strided.h"

#include <string.h>

/* Whether the stored columns and rows run backwards, and whether the two trade places. */
struct turn {
    bool flips_x, flips_y, transposes;
};

static struct turn turn_of(const struct source *source, unsigned orientation)
{
    static const struct turn turns[] = {[2] = {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1},
                                        {0, 1, 1},       {1, 1, 1}, {1, 0, 1}};
    /* Turning takes time, and changes no count of a whole picture. */
    const bool matters = source->as.needs_shape || source->as.width;
    return turns[matters && orientation < COUNT_OF(turns) ? orientation : 0];
}

bool is_transposed(const struct source *source, unsigned orientation)
{
    return turn_of(source, orientation).transposes;
}

struct page page_at(const struct source *source, uint64_t index, unsigned orientation)
{
    const struct turn turn = turn_of(source, orientation);
    const vkhist_rect window = source->window;
    const int64_t row = (int64_t)window.width;
    struct page page = turn.transposes
                           ? (struct page){{window.y, window.x, window.height, window.width}, 0, row, 1}
                           : (struct page){window, 0, 1, row};
    vkhist_rect *wanted = &page.wanted;
    page.origin = (int64_t)((index - source->piece.first_image) * window.width * window.height);
    if (turn.flips_x) {
        wanted->x = (turn.transposes ? source->height : source->width) - wanted->x - wanted->width;
        page.origin += (int64_t)(wanted->width - 1) * page.across;
        page.across = -page.across;
    }
    if (turn.flips_y) {
        wanted->y = (turn.transposes ? source->width : source->height) - wanted->y - wanted->height;
        page.origin += (int64_t)(wanted->height - 1) * page.down;
        page.down = -page.down;
    }
    page.origin -= (int64_t)wanted->x * page.across + (int64_t)wanted->y * page.down;
    return page;
}

bool page_wants(const struct page *page, vkhist_rect stored)
{
    const vkhist_rect *wanted = &page->wanted;
    return stored.x < wanted->x + wanted->width && wanted->x < stored.x + stored.width &&
           stored.y < wanted->y + wanted->height && wanted->y < stored.y + stored.height;
}

static size_t place_of(const struct page *page, uint64_t x, uint64_t y)
{
    return (size_t)(page->origin + (int64_t)x * page->across + (int64_t)y * page->down);
}

/* How many of the run's pixels are left of `x`. */
static uint64_t pixels_before(const struct run *run, uint64_t x)
{
    const uint64_t before = x > run->x ? (x - run->x + run->step - 1) / run->step : 0;
    return before < run->count ? before : run->count;
}

void page_put(const struct source *source, const struct page *page, struct run run)
{
    const size_t sample_size = vkhist_type_size(source->type);
    const size_t pixel_size = source_pixel_size(source);
    const size_t size = run.channels ? run.channels * sample_size : pixel_size;
    run.step += run.step == 0;
    run.stride = run.stride ? run.stride : size;
    const uint64_t first = pixels_before(&run, page->wanted.x);
    const uint64_t count = pixels_before(&run, page->wanted.x + page->wanted.width) - first;
    if (count == 0 || run.y - page->wanted.y >= page->wanted.height)
        return;
    const unsigned char *from = (const unsigned char *)run.samples + first * run.stride;
    unsigned char *to = source->piece.samples + place_of(page, run.x + first * run.step, run.y) * pixel_size +
                        run.channel * sample_size;
    copy_strided(to, (ptrdiff_t)(page->across * (int64_t)(run.step * pixel_size)), from, run.stride,
                 (size_t)count, size);
}

bool page_put_indices(const struct source *source, const struct page *page, struct run run)
{
    const struct palette *palette = &source->palette;
    const unsigned char *from = run.samples;
    uint8_t colours[256][4];
    struct run part = {.y = run.y,
                       .step = run.step + (run.step == 0),
                       .channel = run.channel,
                       .channels = 3 + palette->has_alpha,
                       .stride = sizeof *colours,
                       .samples = colours};
    for (uint64_t done = 0; done < run.count; done += part.count) {
        part.x = run.x + done * part.step;
        for (part.count = 0; part.count < COUNT_OF(colours) && done + part.count < run.count;
             part.count++, from += run.stride) {
            const uint32_t index = palette->has_wide_indices ? *(const uint16_t *)from : *from;
            if (index >= palette->size)
                return false;
            memcpy(colours[part.count], palette->colours[index], sizeof *colours);
            if (source->meaning.has_nodata && index == source->meaning.nodata)
                page_invalidate(source, page, part.x + part.count * part.step, run.y);
        }
        page_put(source, page, part);
    }
    return true;
}

void page_invalidate(const struct source *source, const struct page *page, uint64_t x, uint64_t y)
{
    if (page_wants(page, (vkhist_rect){x, y, 1, 1}))
        source->piece.validity[place_of(page, x, y)] = 0;
}
