#include "desc/view.h"

#include "base/numbers.h"
#include "interface/common.h"

static uint64_t distance_along(const struct plane *plane, int d)
{
    return d == DOWN && runs_upwards(plane) ? 0 - plane->steps[d] : plane->steps[d];
}

uint64_t vkhist_view_start(const struct view *view, enum plane_name plane)
{
    const struct plane *own = &view->planes[plane];
    return own->offset +
           (runs_upwards(own) && view->size[DOWN] != 0 ? (view->size[DOWN] - 1) * own->steps[DOWN] : 0);
}

uint64_t vkhist_view_span(const struct view *view, enum plane_name plane)
{
    if (view_pixels(view) == 0)
        return 0;
    uint64_t span = pixel_size_in(view, plane);
    for (int d = 0; d < DIMENSIONS; d++)
        span += (view->size[d] - 1) * distance_along(&view->planes[plane], d);
    return span;
}

uint64_t vkhist_view_reach(const struct view *view, enum plane_name plane)
{
    uint64_t span = vkhist_view_span(view, plane);
    return span == 0 ? 0 : vkhist_view_start(view, plane) + span;
}

uint64_t vkhist_view_chroma_reach(const struct view *view)
{
    const uint64_t last[DIMENSIONS] = {view->size[ACROSS] - 1, view->size[DOWN] - 1, view->size[IMAGES] - 1};
    return view_pixels(view) == 0 ? 0
                                  : chroma_offset_in(&view->chroma, last) + view->chroma.plane.steps[ACROSS];
}

void vkhist_view_flip(struct view *view)
{
    for (struct plane *plane = view->planes; plane < view->planes + PLANES; plane++) {
        plane->offset += (view->size[DOWN] - 1) * plane->steps[DOWN];
        plane->steps[DOWN] = 0 - plane->steps[DOWN];
    }
}

void vkhist_view_join_rows(struct view *view)
{
    for (const struct plane *plane = view->planes; plane < view->planes + PLANES; plane++) {
        if (view->size[ACROSS] != 0 && plane->steps[DOWN] != view->size[ACROSS] * plane->steps[ACROSS])
            return;
    }
    view->size[ACROSS] *= view->size[DOWN];
    view->size[DOWN] = 1;
}

void vkhist_view_narrow(struct view *view, enum dimension d, uint64_t start, uint64_t size)
{
    view->corner[d] += start;
    view->size[d] = size;
    for (struct plane *plane = view->planes; plane < view->planes + PLANES; plane++)
        plane->offset += start * plane->steps[d];
    struct chroma *chroma = &view->chroma;
    const uint64_t place = start + chroma->phases[d];
    chroma->plane.offset += (place >> chroma->shifts[d]) * chroma->plane.steps[d];
    chroma->phases[d] = (uint32_t)place & chroma->shifts[d];
}

/* The most steps along `d` that a part can take, if it is whole in the dimensions before. */
static uint64_t most_along(const struct view *part, struct part_limits limits, int d)
{
    uint64_t room = limits.pixels / view_pixels(part);
    for (enum plane_name plane = 0; plane < PLANES; plane++) {
        uint64_t step = distance_along(&part->planes[plane], d);
        if (step != 0)
            room = min_u64(room, (limits.span - vkhist_view_span(part, plane)) / step + 1);
    }
    return room;
}

static struct view largest_part(const struct view *view, struct part_limits limits)
{
    struct view part = *view;
    part.size[ACROSS] = part.size[DOWN] = part.size[IMAGES] = 1;
    for (int d = 0; d < DIMENSIONS; d++) {
        part.size[d] = min_u64(view->size[d], most_along(&part, limits, d));
        if (part.size[d] == view->size[d])
            continue;
        /* Whole vectors, so that every part of an aligned row is aligned. */
        if (d == ACROSS && part.size[d] > VECTOR_SIZE)
            part.size[d] -= part.size[d] % VECTOR_SIZE;
        break;
    }
    return part;
}

uint64_t vkhist_part_count(const struct view *view, struct part_limits limits)
{
    if (view_pixels(view) == 0)
        return 0;
    const struct view largest = largest_part(view, limits);
    uint64_t count = 1;
    for (int d = 0; d < DIMENSIONS; d++)
        count *= divide_up(view->size[d], largest.size[d]);
    return count;
}

struct view vkhist_part_at(const struct view *view, struct part_limits limits, uint64_t index)
{
    struct view part = largest_part(view, limits);
    for (enum dimension d = 0; d < DIMENSIONS; d++) {
        uint64_t parts = divide_up(view->size[d], part.size[d]);
        uint64_t start = index % parts * part.size[d];
        index /= parts;
        vkhist_view_narrow(&part, d, start, min_u64(part.size[d], view->size[d] - start));
    }
    return part;
}
