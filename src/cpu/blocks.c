/* A long run of pixels is handed out where it lies. Short runs and short rows are packed together first. */
#include "cpu/blocks.h"

#include "base/numbers.h"
#include "cpu/reference/layout.h"

/* A shorter run of the mask is not worth a copy of its own. */
#define GROUP_PIXELS 32

/* Nor is a shorter one worth a block of its own. */
#define MIN_RUN_PIXELS 256

struct packer {
    const struct problem *problem;
    void (*take)(void *data, const struct block *block);
    void *data;
    size_t longest, pixel_size, weight_size;
    size_t packed;
    unsigned char *samples, *weights;
    uint32_t colour;
};

static void flush(struct packer *packer)
{
    const size_t pixels = packer->packed;
    const size_t padding = padded(pixels) - pixels;
    memset(packer->samples + pixels * packer->pixel_size, 0, padding * packer->pixel_size);
    if (pixels != 0)
        packer->take(packer->data, &(struct block){packer->samples, packer->weights, pixels, packer->colour});
    packer->packed = 0;
}

static struct block part_of(const struct packer *packer, const struct block *run, size_t first, size_t end)
{
    return (struct block){run->samples + first * packer->pixel_size,
                          run->weights + first * packer->weight_size, end - first, packer->colour};
}

static void add_run(struct packer *packer, struct block run)
{
    while (run.pixels != 0) {
        const bool is_long = run.pixels >= MIN_RUN_PIXELS;
        const size_t pixels = is_long ? min_u64(run.pixels - run.pixels % VECTOR_PIXELS, packer->longest)
                                      : min_u64(run.pixels, BLOCK_PIXELS - packer->packed);
        const struct block block = part_of(packer, &run, 0, pixels);
        const size_t size = block.pixels * packer->pixel_size;
        if (is_long) {
            packer->take(packer->data, &block);
        } else {
            memcpy(packer->samples + packer->packed * packer->pixel_size, block.samples, size);
            if (packer->weight_size != 0)
                memcpy(packer->weights + packer->packed * packer->weight_size, block.weights,
                       block.pixels * packer->weight_size);
            packer->packed += block.pixels;
            if (packer->packed == BLOCK_PIXELS)
                flush(packer);
        }
        run = part_of(packer, &run, block.pixels, run.pixels);
    }
}

/* With no branch on the mask, which may be noise. Returns how many it kept. */
static ALWAYS_INLINE size_t compact_as(size_t size, const unsigned char *from, const unsigned char *mask,
                                       size_t count, unsigned char *to)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(to + kept * size, from + i * size, size);
        kept += mask[i] != 0;
    }
    return kept;
}

static size_t compact(size_t size, const unsigned char *from, const unsigned char *mask, size_t count,
                      unsigned char *to)
{
    return size == 1   ? compact_as(1, from, mask, count, to)
           : size == 2 ? compact_as(2, from, mask, count, to)
           : size == 3 ? compact_as(3, from, mask, count, to)
           : size == 4 ? compact_as(4, from, mask, count, to)
                       : compact_as(size, from, mask, count, to);
}

static void add_group(struct packer *packer, struct block group, const unsigned char *mask)
{
    if (packer->packed + group.pixels >= BLOCK_PIXELS)
        flush(packer);
    if (packer->weight_size != 0)
        compact(packer->weight_size, group.weights, mask, group.pixels,
                packer->weights + packer->packed * packer->weight_size);
    packer->packed += compact(packer->pixel_size, group.samples, mask, group.pixels,
                              packer->samples + packer->packed * packer->pixel_size);
}

static bool is_empty(const unsigned char *group)
{
    uint64_t words[GROUP_PIXELS / sizeof(uint64_t)];
    memcpy(words, group, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) == 0;
}

static void add_masked(struct packer *packer, struct block row, const unsigned char *mask)
{
    for (size_t at = 0, end = 0; at < row.pixels; at = end) {
        end = min_u64(at + GROUP_PIXELS, row.pixels);
        if (end - at == GROUP_PIXELS && is_empty(mask + at))
            continue;
        const size_t most = min_u64(packer->longest, row.pixels - at);
        const unsigned char *zero = memchr(mask + at, 0, most);
        if (zero && zero < mask + end) {
            add_group(packer, part_of(packer, &row, at, end), mask + at);
            continue;
        }
        end = zero ? (size_t)(zero - mask) : at + most;
        for (size_t line = at; line < end; line += CACHE_LINE)
            prefetch(mask + line, PREFETCH_DISTANCE);
        add_run(packer, part_of(packer, &row, at, end));
    }
}

/* Clears the bytes of the pixels whose alpha is 0. */
static void find_visible(const struct problem *problem, const struct block *block, unsigned char *visible)
{
    const size_t step = pixel_size(problem);
    const unsigned char *alpha = block->samples + step - problem->stored.size;
    const size_t pixels = block->pixels;
    if (problem->stored.size == 1) {
        for (size_t i = 0; i < pixels; i++)
            visible[i] = alpha[i * step] ? visible[i] : 0;
        return;
    }
    double values[BLOCK_PIXELS];
    vkhist_read_values(problem->stored, alpha, step, pixels, values);
    for (size_t i = 0; i < pixels; i++)
        visible[i] = values[i] != 0 ? visible[i] : 0;
}

/* Where a row's pixels are. */
struct place {
    const struct view *view;
    const vkhist_arrays *inputs;
    struct pattern_params pattern;
    uint64_t at[DIMENSIONS];
};

/* Clears the bytes of the pixels that are not in the pattern. */
static void apply_pattern(const struct place *place, size_t pixels, unsigned char *restrict kept)
{
    const struct pattern_params pattern = place->pattern;
    const uint32_t x = (uint32_t)(place->view->corner[ACROSS] + place->at[ACROSS]);
    const uint32_t y = (uint32_t)(place->view->corner[DOWN] + place->at[DOWN]);
    EACH_PADDED (pixels)
        kept[i] &= (unsigned char)(0 - is_in_pattern(pattern, x + (uint32_t)i, y));
}

/* For a row whose pixels, or whose mask, must be made first: a block at a time. */
static void add_made(struct packer *packer, struct place place, struct block row, const unsigned char *mask)
{
    const struct problem *problem = packer->problem;
    for (size_t at = 0; at < row.pixels; at += BLOCK_PIXELS) {
        const size_t pixels = min_u64(BLOCK_PIXELS, row.pixels - at);
        struct block block = {row.samples + at * pixel_size_in(place.view, SAMPLES),
                              row.weights + at * packer->weight_size, pixels, 0};
        unsigned char packed[CONVERTED_BLOCK_SIZE];
        unsigned char kept[BLOCK_PIXELS];
        place.at[ACROSS] = at;
        if (needs_packing(problem)) {
            vkhist_pack_pixels(problem, place.view, place.inputs, place.at, pixels,
                               problem->colour.params.padding, packed);
            block.samples = packed;
        }
        memset(kept, 1, sizeof kept);
        if (needs_converting(problem)) {
            vkhist_make_plain(problem, place.view, block.samples, pixels, packed, kept);
            block.samples = packed;
        }
        if (problem->colour.reading & READ_VISIBLE)
            find_visible(problem, &block, kept);
        for (size_t i = 0; mask && i < pixels; i++)
            kept[i] = mask[at + i] ? kept[i] : 0;
        if (place.pattern.radius != 0)
            apply_pattern(&place, pixels, kept);
        add_masked(packer, block, kept);
    }
}

/* Every so many pixels of a mosaic's row have one colour. Those are gathered, a block at a time. */
static void add_mosaic(struct packer *packer, const struct geometry *geometry, const struct view *view,
                       uint64_t y, struct block row, const unsigned char *mask)
{
    const struct problem *problem = packer->problem;
    const size_t period = problem->mosaic.size[ACROSS];
    const uint8_t *colours =
        problem->mosaic.colours[mosaic_phase(problem, geometry, DOWN, view->corner[DOWN] + y)];
    for (size_t start = 0; start < row.pixels; start += period * BLOCK_PIXELS) {
        for (size_t at = start; at < min_u64(start + period, row.pixels); at++) {
            unsigned char samples[sizeof(double[BLOCK_PIXELS])];
            unsigned char weights[sizeof(double[BLOCK_PIXELS])];
            unsigned char kept[BLOCK_PIXELS];
            const struct block from = part_of(packer, &row, at, row.pixels);
            const size_t pixels = min_u64(divide_up(from.pixels, period), BLOCK_PIXELS);
            packer->colour = colours[mosaic_phase(problem, geometry, ACROSS, view->corner[ACROSS] + at)];
            vkhist_copy_samples(packer->pixel_size, from.samples, period * packer->pixel_size, pixels,
                                samples, packer->pixel_size);
            if (packer->weight_size != 0)
                vkhist_copy_samples(packer->weight_size, from.weights, period * packer->weight_size, pixels,
                                    weights, packer->weight_size);
            const struct block block = {samples, weights, pixels, packer->colour};
            if (mask) {
                vkhist_copy_samples(1, mask + at, period, pixels, kept, 1);
                add_masked(packer, block, kept);
            } else {
                add_run(packer, block);
            }
            flush(packer);
        }
    }
}

/* Rows of one pixel, as in an array with a stride, are gathered a block at a time. */
static void add_column(struct packer *packer, const struct view *view, const vkhist_arrays *inputs)
{
    const struct plane *samples = &view->planes[SAMPLES];
    const struct plane *weights = &view->planes[WEIGHTS];
    for (uint64_t at[DIMENSIONS] = {0}; at[DOWN] < view->size[DOWN]; at[DOWN] += BLOCK_PIXELS) {
        packer->packed = min_u64(view->size[DOWN] - at[DOWN], BLOCK_PIXELS);
        vkhist_copy_samples(packer->pixel_size,
                            (const unsigned char *)inputs->samples + offset_in(samples, at),
                            samples->steps[DOWN], packer->packed, packer->samples, packer->pixel_size);
        if (packer->weight_size != 0)
            vkhist_copy_samples(packer->weight_size,
                                (const unsigned char *)inputs->weights + offset_in(weights, at),
                                weights->steps[DOWN], packer->packed, packer->weights, packer->weight_size);
        flush(packer);
    }
}

void vkhist_each_block(const struct problem *problem, const struct geometry *geometry,
                       const struct view *view, const vkhist_arrays *inputs, size_t longest,
                       void (*take)(void *data, const struct block *block), void *data)
{
    unsigned char samples[sizeof(double[BLOCK_PIXELS][VKHIST_MAX_CHANNELS])];
    unsigned char weights[sizeof(double[BLOCK_PIXELS])];
    struct packer packer = {problem, take,    data,    longest, pixel_size(problem), problem->weights.size,
                            0,       samples, weights, 0};
    const struct pattern_params pattern = geometry->pattern;
    const bool is_made = problem->colour.reading & READ_VISIBLE || needs_packing(problem) ||
                         needs_converting(problem) || pattern.radius != 0;
    if (view->size[ACROSS] == 1 && !is_made && !is_mosaic(problem) && !(problem->flags & VKHIST_MASKED)) {
        add_column(&packer, view, inputs);
        return;
    }
    const struct plane *planes = view->planes;
    const unsigned char *all_weights = is_weighted(problem) ? inputs->weights : weights;
    for (uint64_t at[DIMENSIONS] = {0}; at[DOWN] < view->size[DOWN]; at[DOWN]++) {
        const struct block row = {(const unsigned char *)inputs->samples + offset_in(&planes[SAMPLES], at),
                                  all_weights + offset_in(&planes[WEIGHTS], at), (size_t)view->size[ACROSS],
                                  0};
        const unsigned char *mask =
            problem->flags & VKHIST_MASKED ? inputs->mask + offset_in(&planes[MASK], at) : NULL;
        if (is_mosaic(problem))
            add_mosaic(&packer, geometry, view, at[DOWN], row, mask);
        else if (is_made)
            add_made(&packer, (struct place){view, inputs, pattern, {[DOWN] = at[DOWN]}}, row, mask);
        else if (mask)
            add_masked(&packer, row, mask);
        else
            add_run(&packer, row);
    }
    flush(&packer);
}
