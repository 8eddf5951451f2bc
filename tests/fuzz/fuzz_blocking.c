/* Any description is refused, or is counted, corrected or drawn within arrays of exactly the sizes that it
 * states.
 */
#include "api/arguments.h"
#include "fuzz/descriptions.h"
#include "staging/chunk.h"

#define MAX_SIZE (1 << 16)
#define MAX_COUNTERS (1 << 12)

static vkhist_arrays arrays_for(const vkhist_desc *desc, const vkhist_info *info, bool counts)
{
    const size_t histograms = counts ? (size_t)info->histograms : 0;
    const size_t weighted = desc->weights ? histograms : 0;
    vkhist_arrays arrays =
        *VKHIST_ARRAYS(.samples_size = (size_t)info->samples_size, .mask_size = (size_t)info->mask_size,
                       .weights_size = (size_t)info->weights_size,
                       .counts_size = histograms * info->bins * sizeof(uint64_t),
                       .outside_size = histograms * sizeof(vkhist_outside),
                       .sums_size = weighted * info->bins * sizeof(vkhist_sums),
                       .outside_sums_size = weighted * sizeof(vkhist_outside_sums),
                       .stats_size = (size_t)info->stats * sizeof(vkhist_stats));
    arrays.samples = exactly(arrays.samples_size);
    arrays.mask = arrays.mask_size ? exactly(arrays.mask_size) : NULL;
    arrays.weights = arrays.weights_size ? exactly(arrays.weights_size) : NULL;
    arrays.counts = exactly(arrays.counts_size);
    arrays.outside = exactly(arrays.outside_size);
    arrays.sums = exactly(arrays.sums_size);
    arrays.outside_sums = exactly(arrays.outside_sums_size);
    arrays.stats = exactly(arrays.stats_size);
    arrays.ranges = exactly(info->channels * sizeof(vkhist_range));
    return arrays;
}

static void free_arrays(const vkhist_arrays *arrays)
{
    const void *const all[] = {arrays->samples,      arrays->mask,    arrays->weights,
                               arrays->counts,       arrays->outside, arrays->sums,
                               arrays->outside_sums, arrays->stats,   arrays->ranges};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        free((void *)all[i]);
}

static vkhist_code call(vkhist_context *cpu, const vkhist_desc *desc, const vkhist_info *info,
                        const vkhist_arrays *arrays)
{
    if (desc->operation == VKHIST_COUNT_ONLY)
        return vkhist_count(cpu, desc, arrays).code;
    if (desc->operation == VKHIST_EXPOSURE)
        return vkhist_meter(cpu, desc, arrays, NULL, &(vkhist_exposure){0}).code;
    if (desc->operation >= VKHIST_DRAW_HISTOGRAM) {
        uint32_t pixels[7][11];
        return vkhist_draw(cpu, desc, arrays, VKHIST_SCOPE(.width = 11, .height = 7), pixels, sizeof pixels)
            .code;
    }
    void *output = exactly(arrays->samples_size);
    const size_t codes = (size_t)power_of_two_below(2 * info->bins - 1) *
                         (info->flags & VKHIST_PER_CHANNEL ? info->channels : 1);
    uint64_t *target = calloc(codes, sizeof *target);
    const vkhist_code code =
        vkhist_correct(cpu, desc, arrays,
                       VKHIST_CORRECTION(.target = target, .target_size = codes * sizeof *target), output,
                       arrays->samples_size)
            .code;
    free(target);
    free(output);
    return code;
}

/* As it would be for a device. */
static void pack_chunks(const vkhist_desc *desc, vkhist_arrays arrays, uint64_t pixels)
{
    struct problem problem;
    struct geometry geometry;
    REQUIRE(vkhist_read_desc(desc, &problem, &geometry).code == VKHIST_OK);
    for (size_t i = 0; i < 2 && vkhist_view_chroma_reach(&geometry.view) != 0; i++)
        arrays.chroma[i] = (const char *)arrays.samples + geometry.chroma_starts[i];
    const struct part_limits limits = {pixels, UINT64_MAX};
    uint64_t packed = 0;
    for (uint64_t i = 0; i < vkhist_part_count(&geometry.view, limits); i++) {
        const struct view part = vkhist_part_at(&geometry.view, limits, i);
        const struct view chunk = vkhist_chunk_view(&problem, &part);
        unsigned char *buffer = exactly((size_t)vkhist_chunk_size(&chunk));
        vkhist_chunk_pack(&(struct pool){.size = 1}, &problem, &part, &arrays, &chunk, buffer);
        packed += view_pixels(&chunk);
        free(buffer);
    }
    REQUIRE(packed == view_pixels(&geometry.view));
}

static void run(vkhist_context *cpu, const vkhist_desc *desc, struct bytes *bytes)
{
    vkhist_info info = {0};
    const vkhist_status status = vkhist_get_info(cpu, desc, &info);
    REQUIRE((status.code == VKHIST_OK) == !status.message[0]);
    if (status.code != VKHIST_OK || desc->format ||
        (info.samples_size | info.mask_size | info.weights_size) > MAX_SIZE ||
        info.histograms * (info.bins + 3) + info.stats > (desc->operation ? MAX_SIZE + 3 : MAX_COUNTERS) ||
        (desc->operation == VKHIST_EXPOSURE && info.bins > MAX_COUNTERS))
        return;
    vkhist_arrays arrays = arrays_for(desc, &info, desc->operation == VKHIST_COUNT_ONLY);
    REQUIRE(call(cpu, desc, &info, &arrays) == VKHIST_OK);
    pack_chunks(desc, arrays, 1 + info.samples_size / 64 + take(bytes, 1));
    if (arrays.samples_size-- != 0)
        REQUIRE(call(cpu, desc, &info, &arrays) == VKHIST_INVALID);
    free_arrays(&arrays);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes bytes = {data, size};
    struct description description;
    vkhist_context *cpu = NULL;
    REQUIRE(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU), &cpu).code == VKHIST_OK);
    description_take(&bytes, &description);
    run(cpu, &description.desc, &bytes);
    description_free(&description);
    vkhist_destroy(cpu);
    return 0;
}
