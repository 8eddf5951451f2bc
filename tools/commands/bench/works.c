#include "commands/bench/works.h"

#include "common/report.h"

#define UNEVEN_BINS 600
#define BATCH_IMAGES 4096

const char *const pattern_names[PATTERNS] = {"uniform",  "constant",   "low-entropy", "Zipf",
                                             "late-hot", "late-few",   "sorted",      "bursts",
                                             "stripes",  "short-runs", "normal",      "photo"};

const struct work works[] = {
    {"u8", VKHIST_U8, 1, 256, 0, 0, 0, PLAIN},
    {"rgb8", VKHIST_U8, 3, 256, 0, 0, 0, PLAIN},
    {"rgba8", VKHIST_U8, 4, 256, 0, 0, 0, PLAIN},
    {"rgba8/256x256", VKHIST_U8, 4, 256, 0, 256, 256, PLAIN},
    {"rgba8/1080p", VKHIST_U8, 4, 256, 0, 1920, 1080, PLAIN},
    {"rgba8/4K", VKHIST_U8, 4, 256, 0, 3840, 2160, PLAIN},
    {"u16/64K", VKHIST_U16, 1, 1 << 16, 0, 0, 0, PLAIN},
    {"3xu16/64K", VKHIST_U16, 3, 1 << 16, 0, 0, 0, PLAIN},
    {"u32/16", VKHIST_U32, 1, 16, 0, 0, 0, PLAIN},
    {"u32/256", VKHIST_U32, 1, 256, 0, 0, 0, PLAIN},
    {"u32/600-scaled", VKHIST_U32, 1, 600, 1000003, 0, 0, PLAIN},
    {"u32/2K", VKHIST_U32, 1, 1 << 11, 0, 0, 0, PLAIN},
    {"u32/8K", VKHIST_U32, 1, 1 << 13, 0, 0, 0, PLAIN},
    {"u32/32K", VKHIST_U32, 1, 1 << 15, 0, 0, 0, PLAIN},
    {"u32/64K", VKHIST_U32, 1, 1 << 16, 0, 0, 0, PLAIN},
    {"u32/256K", VKHIST_U32, 1, 1 << 18, 0, 0, 0, PLAIN},
    {"u32/1M", VKHIST_U32, 1, 1 << 20, 0, 0, 0, PLAIN},
    {"4xu32/32K", VKHIST_U32, 4, 1 << 15, 0, 0, 0, PLAIN},
    {"4xu32/64K", VKHIST_U32, 4, 1 << 16, 0, 0, 0, PLAIN},
    {"4xu32/256K", VKHIST_U32, 4, 1 << 18, 0, 0, 0, PLAIN},
    {"4xu32/1M", VKHIST_U32, 4, 1 << 20, 0, 0, 0, PLAIN},
    {"f32/600", VKHIST_F32, 1, 600, 1, 0, 0, PLAIN},
    {"f32/64K", VKHIST_F32, 1, 1 << 16, 1, 0, 0, PLAIN},
    {"f32/1M", VKHIST_F32, 1, 1 << 20, 1, 0, 0, PLAIN},
    {"f32/1000000", VKHIST_F32, 1, 1000000, 1, 0, 0, PLAIN},
    {"f32/600-edges", VKHIST_F32, 1, UNEVEN_BINS, 1, 0, 0, EDGES},
    {"f32/stats", VKHIST_F32, 1, 1, 1, 0, 0, STATS},
    {"weighted/256", VKHIST_U32, 1, 256, 0, 0, 0, WEIGHTED},
    {"weighted/64K", VKHIST_U32, 1, 1 << 16, 0, 0, 0, WEIGHTED},
    {"u8/4096x64x64", VKHIST_U8, 1, 256, 0, 64, 64, BATCH},
    {"host/rgba8", VKHIST_U8, 4, 256, 0, 0, 0, BLOCKING},
    {"host/u32/64K", VKHIST_U32, 1, 1 << 16, 0, 0, 0, BLOCKING},
};
const size_t work_count = COUNT_OF(works);

/* From 0 to 1, with random widths of which the widest is up to a thousand times the narrowest. They are
 * floats, so that a peer can have the same. */
static const double *uneven_edges(void)
{
    static double edges[UNEVEN_BINS + 1];
    edges[0] = 0;
    for (uint32_t i = 1; i <= UNEVEN_BINS; i++)
        edges[i] = edges[i - 1] + 1 + mix(i) % 1000;
    for (uint32_t i = 1; i <= UNEVEN_BINS; i++)
        edges[i] = (float)(edges[i] / edges[UNEVEN_BINS]);
    return edges;
}

bool has_pattern(const struct work *work, enum pattern pattern, const struct source *photo)
{
    if (work->feature == BLOCKING)
        return pattern == UNIFORM;
    return pattern == PHOTO ? photo != NULL : pattern != NORMAL || work->type == VKHIST_F32;
}

struct row make_row(const struct work *work, enum pattern pattern, const struct source *photo,
                    uint64_t large_size)
{
    const uint32_t pixel_size = vkhist_type_size(work->type) * work->channels;
    const uint64_t width = work->width ? (uint64_t)work->width * work->height
                                       : large_size / pixel_size / PIXEL_STEP * PIXEL_STEP;
    const uint64_t images = work->feature == BATCH ? BATCH_IMAGES : 1;
    const bool weighted = work->feature == WEIGHTED;
    return (struct row){
        .work = work,
        .pattern = pattern,
        .photo = photo,
        .desc = *VKHIST_DESC(.type = work->type, .channels = work->channels, .bins = work->bins,
                             .hi = work->range ? work->range : work->bins, .width = width, .images = images,
                             .edges = work->feature == EDGES ? uneven_edges() : NULL,
                             .flags = work->feature == STATS ? VKHIST_STATS_ONLY : 0,
                             .weights = weighted ? VKHIST_WEIGHTS_F32 : VKHIST_UNWEIGHTED),
        .info.struct_size = sizeof(vkhist_info),
        .samples_size = images * width * pixel_size,
        .size = images * width * (pixel_size + (weighted ? sizeof(float) : 0)),
    };
}
