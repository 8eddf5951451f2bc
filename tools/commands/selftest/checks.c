#include "commands/selftest/checks.h"

#include "common/report.h"

#define RGBA8 .type = VKHIST_U8, .channels = 4
#define FLOATS .type = VKHIST_F32, .lo = -0.3, .hi = 1.7
#define WEIGHTED .type = VKHIST_U16, .weights = VKHIST_WEIGHTS_F32

static const double edges[] = {-1e30, -2, -1e-40, 0, 1e-42, 0.1, 0.5, 1, 1.0000001, 300};
/* It rounds nothing, so every device must agree with the CPU. */
static const vkhist_transform exact = {sizeof exact, .gains = {2, 0.5F, 1},
                                       .matrix = {{0, 1}, {0, 0, -1}, {4}}};

const struct check features[] = {
    {"RGBA8", BLOCKING, .desc = {RGBA8}},
    {"RGBA8 in small copied chunks", SMALL_CHUNKS, .desc = {RGBA8}},
    {"a million bins", BLOCKING, .desc = {.type = VKHIST_U32, .bins = 1 << 20}},
    {"custom edges, and denormals", BLOCKING,
     .desc = {.type = VKHIST_F32, .bins = COUNT_OF(edges) - 1, .edges = edges}},
    {"a joint histogram with a mask", BLOCKING,
     .desc = {.channels = 3, .bins = 16, .flags = VKHIST_JOINT | VKHIST_MASKED}},
    {"luma and chroma in tiles", BLOCKING,
     .desc = {RGBA8, .selected = 2, .select = {VKHIST_LUMA, VKHIST_CR}, .tile_columns = 5, .tile_rows = 3}},
    {"weights, private", BLOCKING, .desc = {WEIGHTED, .bins = 200, .strategy = VKHIST_STRATEGY_PRIVATE}},
    {"weights, partition", BLOCKING, .desc = {WEIGHTED, .bins = 5000, .strategy = VKHIST_STRATEGY_PARTITION}},
    {"integer weights, global", BLOCKING,
     .desc = {.type = VKHIST_U16, .weights = VKHIST_WEIGHTS_U32, .strategy = VKHIST_STRATEGY_GLOBAL}},
    {"statistics", BLOCKING, .desc = {FLOATS, .flags = VKHIST_STATS}},
    {"equalize RGB16", BLOCKING, .corrects = true,
     .desc = {.type = VKHIST_U16, .channels = 3, .operation = VKHIST_EQUALIZE}},
    {"levels of RGBA8", BLOCKING, .corrects = true, .desc = {RGBA8, .operation = VKHIST_LEVELS}},
    {"CLAHE of 15 bits with a mask", BLOCKING, .corrects = true,
     .desc = {.type = VKHIST_U16, .bits = 15, .flags = VKHIST_MASKED, .operation = VKHIST_CLAHE}},
    {"threshold", BLOCKING, .corrects = true, .desc = {.operation = VKHIST_THRESHOLD}},
    {"levels of floats, by channel", BLOCKING, .corrects = true,
     .desc = {FLOATS, .channels = 3, .flags = VKHIST_PER_CHANNEL, .operation = VKHIST_LEVELS}},
    {"equalize s16", BLOCKING, .corrects = true, .desc = {.type = VKHIST_S16, .operation = VKHIST_EQUALIZE}},
    {"a Bayer mosaic of 12 bits", BLOCKING, .desc = {.type = VKHIST_U16, .bits = 12, .mosaic = "RGGB"}},
    {"a Bayer mosaic of 14 bits", BLOCKING, .desc = {.type = VKHIST_U16, .bits = 14, .mosaic = "RGGB"}},
    {"planar channels, bottom up", BLOCKING,
     .desc = {FLOATS, .channels = 3, .layout = VKHIST_PLANAR, .flags = VKHIST_BOTTOM_UP, .tile_rows = 2}},
    {"the least of transformed R, G, B", BLOCKING,
     .desc =
         {.type = VKHIST_F16, .channels = 4, .selected = 1, .select = {VKHIST_MIN_RGB}, .transform = &exact}},
    {"a waveform, drawn", BLOCKING, .desc = {RGBA8, .operation = VKHIST_DRAW_WAVEFORM}},
    {"recorded: 64-bit counts", RECORDED, .desc = {RGBA8, .flags = VKHIST_COUNTS_64}},
    {"recorded: an automatic log range", RECORDED,
     .desc = {.type = VKHIST_F32, .bins = 100, .flags = VKHIST_LOG}},
    {"recorded: RGB and luma of NV12", RECORDED,
     .desc = {.ycbcr = VKHIST_NV12,
              .selected = 4,
              .select = {VKHIST_RED, VKHIST_GREEN, VKHIST_BLUE, VKHIST_LUMA}}},
    {"recorded: exposure of P010 in HLG", RECORDED,
     .desc = {.type = VKHIST_U16, .ycbcr = VKHIST_P010, .flags = VKHIST_HLG, .operation = VKHIST_EXPOSURE}},
    {"an RGBA8 image", RECORDED, VK_FORMAT_R8G8B8A8_UNORM, .desc = {RGBA8}},
    {"an R16_UINT image", RECORDED, VK_FORMAT_R16_UINT, .desc = {.type = VKHIST_U16}},
    {"an R32_SINT image", RECORDED, VK_FORMAT_R32_SINT, .desc = {.type = VKHIST_S32, .bins = 999}},
    {"the exposure of an sRGB image", RECORDED, VK_FORMAT_R8G8B8A8_SRGB,
     .desc = {RGBA8, .flags = VKHIST_SRGB, .operation = VKHIST_EXPOSURE}},
    {"CLAHE from image to image", RECORDED, VK_FORMAT_R8G8B8A8_UNORM, .corrects = true,
     .desc = {RGBA8, .operation = VKHIST_CLAHE}},
};
const size_t feature_count = COUNT_OF(features);

/* The ranges divide into no whole bins, and leave samples below and above. A type with no row here gets one
 * channel, and the library's default range. */
struct check table_check(vkhist_type type, vkhist_strategy strategy)
{
    static const vkhist_desc descs[] = {
        [VKHIST_U8] = {.channels = 3, .lo = 3.5, .hi = 250},
        [VKHIST_U16] = {.channels = 1, .lo = 100, .hi = 65000},
        [VKHIST_U32] = {.channels = 2, .lo = 1e6, .hi = 4e9},
        [VKHIST_S8] = {.channels = 1, .lo = -100, .hi = 120.25},
        [VKHIST_S16] = {.channels = 2, .lo = -30001, .hi = 32000},
        [VKHIST_S32] = {.channels = 4, .lo = -2e9, .hi = 1.9e9},
        [VKHIST_F16] = {.channels = 1, .lo = -0.3, .hi = 1.7},
        [VKHIST_F32] = {.channels = 1, .lo = -0.3, .hi = 1.7},
        [VKHIST_F64] = {.channels = 1, .lo = -0.3, .hi = 1.7},
    };
    struct check check = {.route = BLOCKING,
                          .desc = type < COUNT_OF(descs) ? descs[type] : (vkhist_desc){.channels = 1}};
    check.desc.type = type;
    check.desc.strategy = strategy;
    /* A private histogram must fit in 16 KiB of shared memory. The others get far more bins than their caches
     * hold. */
    const bool is_private = strategy == VKHIST_STRATEGY_PRIVATE || strategy == VKHIST_STRATEGY_SUBGROUP;
    check.desc.bins = (is_private ? 3001 : 50021) / check.desc.channels;
    return check;
}
