#include "bench/inputs.h"

#include "report.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_THREADS 32

/* Large inputs and threads' shares are multiples of this: whole vectors and whole hashes, for any pixel. */
#define PIXEL_STEP 16

/* Made to hurt the sieve: noise keeps it full, while hot values come and go faster than it is renewed. They
 * are several, and mixed with the noise, so that there are no runs to merge either. */
#define BURST_LENGTH 16384
#define BURST_VALUES 4

/* Stripes and short runs are made to hurt what the kernels do with a vector of this many bytes. */
#define VECTOR_SIZE 16

const char *const pattern_names[PATTERNS] = {"uniform",  "constant",   "low-entropy", "Zipf",
                                             "late-hot", "late-few",   "sorted",      "bursts",
                                             "stripes",  "short-runs", "photo"};

const struct work works[] = {
    {"u8", VKHIST_U8, 1, 256, 0, 0, 0},
    {"rgb8", VKHIST_U8, 3, 256, 0, 0, 0},
    {"rgba8", VKHIST_U8, 4, 256, 0, 0, 0},
    {"rgba8/256x256", VKHIST_U8, 4, 256, 0, 256, 256},
    {"rgba8/1080p", VKHIST_U8, 4, 256, 0, 1920, 1080},
    {"rgba8/4K", VKHIST_U8, 4, 256, 0, 3840, 2160},
    {"u16/64K", VKHIST_U16, 1, 1 << 16, 0, 0, 0},
    {"3xu16/64K", VKHIST_U16, 3, 1 << 16, 0, 0, 0},
    {"u32/16", VKHIST_U32, 1, 16, 0, 0, 0},
    {"u32/256", VKHIST_U32, 1, 256, 0, 0, 0},
    {"u32/600-scaled", VKHIST_U32, 1, 600, 1000003, 0, 0},
    {"u32/2K", VKHIST_U32, 1, 1 << 11, 0, 0, 0},
    {"u32/8K", VKHIST_U32, 1, 1 << 13, 0, 0, 0},
    {"u32/32K", VKHIST_U32, 1, 1 << 15, 0, 0, 0},
    {"u32/64K", VKHIST_U32, 1, 1 << 16, 0, 0, 0},
    {"u32/256K", VKHIST_U32, 1, 1 << 18, 0, 0, 0},
    {"u32/1M", VKHIST_U32, 1, 1 << 20, 0, 0, 0},
    {"4xu32/32K", VKHIST_U32, 4, 1 << 15, 0, 0, 0},
    {"4xu32/64K", VKHIST_U32, 4, 1 << 16, 0, 0, 0},
    {"4xu32/256K", VKHIST_U32, 4, 1 << 18, 0, 0, 0},
    {"4xu32/1M", VKHIST_U32, 4, 1 << 20, 0, 0, 0},
};
const size_t work_count = COUNT_OF(works);

struct cell make_cell(const struct work *work, enum pattern pattern, const struct source *photo,
                      uint64_t large_size)
{
    uint32_t pixel_size = type_size(work->type) * work->channels;
    uint64_t pixels = work->width ? (uint64_t)work->width * work->height
                                  : large_size / pixel_size / PIXEL_STEP * PIXEL_STEP;
    return (struct cell){
        .work = work,
        .pattern = pattern,
        .photo = photo,
        .desc = *VKHIST_DESC(.type = work->type, .channels = work->channels, .bins = work->bins,
                             .hi = work->range ? work->range : work->bins, .width = pixels),
        .size = pixels * pixel_size,
    };
}

/* MurmurHash3's finalizer. */
static uint32_t mix(uint32_t x)
{
    x = (x ^ x >> 16) * 0x85ebca6bU;
    x = (x ^ x >> 13) * 0xc2b2ae35U;
    return x ^ x >> 16;
}

/* Draw `i` of `n`, each of `size` bytes. */
static uint32_t draw(enum pattern pattern, uint64_t i, uint64_t n, uint32_t size)
{
    const uint32_t one_value = mix(0xc0ffee);
    uint32_t r = mix((uint32_t)i + 1);
    switch (pattern) {
    case CONSTANT:
        return one_value;
    case LOW_ENTROPY:
        return r & mix(r + 1) & mix(r + 2);
    case ZIPF:
        return mix((mix(r) & 0xfffff) >> r % 21);
    case LATE_HOT:
        return i < n / 16 ? r : one_value;
    case LATE_FEW:
        return i < n / 16 ? r : mix(one_value + r % 64);
    case BURSTS:
        return mix(r) % 2 ? r
                          : mix((uint32_t)(i / BURST_LENGTH) * BURST_VALUES + r % BURST_VALUES + one_value);
    case STRIPES:
        return i * size / VECTOR_SIZE % 2 ? mix(one_value + (uint32_t)i % 4) : r;
    case SHORT_RUNS:
        return mix((uint32_t)(i * size / VECTOR_SIZE) + 1);
    default:
        return r;
    }
}

/* A frame shows the photo's top left corner, repeated if it is smaller. A large input repeats all of it. */
static void fill_photo(const struct cell *cell, uint8_t *samples, uint64_t first, uint64_t end)
{
    const struct source *photo = cell->photo;
    const uint64_t width = cell->work->width ? cell->work->width : photo->width;
    const uint32_t channels = cell->work->channels;
    const size_t size = type_size(photo->type);
    const size_t step = photo->channels < 3 ? 0 : size;
    uint64_t x = first % width;
    for (uint64_t pixel = first; pixel < end; x = 0) {
        const uint8_t *row =
            photo->buffer + pixel / width % photo->height * photo->width * source_pixel_size(photo);
        for (; x < width && pixel < end; x++, pixel++) {
            const uint8_t *from = row + x % photo->width * source_pixel_size(photo);
            uint8_t *to = samples + pixel * channels * size;
            for (uint32_t c = 0; c < channels; c++) {
                for (size_t byte = 0; byte < size; byte++)
                    *to++ = c == 3 ? 255 : from[c * step + byte];
            }
        }
    }
}

static void fill_made(const struct cell *cell, void *samples, uint64_t first, uint64_t end)
{
    const uint32_t size = type_size(cell->work->type);
    const uint32_t range = (uint32_t)cell->desc.hi;
    const uint64_t n = cell->size / size;
    if (size == 1 && cell->pattern != SORTED) {
        for (uint64_t i = first / 4; i < end / 4; i++)
            ((uint32_t *)samples)[i] = draw(cell->pattern, i, n / 4, 4);
        return;
    }
    for (uint64_t i = first; i < end; i++) {
        uint32_t value =
            cell->pattern == SORTED ? (uint32_t)(i * range / n) : draw(cell->pattern, i, n, size) % range;
        if (size == 1)
            ((uint8_t *)samples)[i] = (uint8_t)value;
        else if (size == 2)
            ((uint16_t *)samples)[i] = (uint16_t)value;
        else
            ((uint32_t *)samples)[i] = value;
    }
}

struct share {
    const struct cell *cell;
    unsigned char *samples;
    uint64_t first, end; /* pixels */
    uint64_t *counts;
    vkhist_status status;
};

static void *generate_share(void *argument)
{
    struct share *share = argument;
    const struct cell *cell = share->cell;
    const uint32_t channels = cell->work->channels;
    if (cell->pattern == PHOTO)
        fill_photo(cell, share->samples, share->first, share->end);
    else
        fill_made(cell, share->samples, share->first * channels, share->end * channels);

    vkhist_desc desc = cell->desc;
    desc.width = share->end - share->first;
    const size_t offset = (size_t)share->first * channels * type_size(desc.type);
    vkhist_context *cpu = NULL;
    share->status = vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU), &cpu);
    if (share->status.code == VKHIST_OK)
        share->status = vkhist_count(
            cpu, &desc,
            VKHIST_ARRAYS(.samples = share->samples + offset, .samples_size = (size_t)cell->size - offset,
                          .counts = share->counts, .counts_size = sizeof(uint64_t) * channels * desc.bins));
    vkhist_destroy(cpu);
    return NULL;
}

bool generate(const struct cell *cell, void *samples, uint64_t *expected)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    const size_t count = cores < 1 ? 1 : cores > MAX_THREADS ? MAX_THREADS : (size_t)cores;
    const size_t counters = (size_t)cell->work->channels * cell->work->bins;
    const uint64_t steps = cell->desc.width / PIXEL_STEP;
    uint64_t *counts = calloc(count * counters, sizeof *counts);
    if (!counts)
        return FAILED("out of memory for the reference counts");

    struct share shares[MAX_THREADS];
    pthread_t threads[MAX_THREADS];
    bool started[MAX_THREADS];
    for (size_t i = 0; i < count; i++) {
        shares[i] = (struct share){.cell = cell,
                                   .samples = samples,
                                   .first = steps * i / count * PIXEL_STEP,
                                   .end = steps * (i + 1) / count * PIXEL_STEP,
                                   .counts = counts + i * counters};
        started[i] = pthread_create(&threads[i], NULL, generate_share, &shares[i]) == 0;
    }
    memset(expected, 0, counters * sizeof *expected);
    bool counted = true;
    for (size_t i = 0; i < count; i++) {
        if (started[i])
            pthread_join(threads[i], NULL);
        else
            generate_share(&shares[i]);
        counted = counted && (shares[i].status.code == VKHIST_OK || FAILED("%s", shares[i].status.message));
        for (size_t k = 0; k < counters; k++)
            expected[k] += shares[i].counts[k];
    }
    free(counts);
    return counted;
}
