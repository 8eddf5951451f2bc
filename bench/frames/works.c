/* What imaging apps and engines ask for. bench/README.md describes the inputs. */
#include "pictures.h"

#include "common/report.h"

#define RGB .selected = 3, .select = {0, 1, 2}
#define LUMA .selected = 1, .select = {VKHIST_LUMA}
#define RGB_AND_LUMA .selected = 4, .select = {0, 1, 2, VKHIST_LUMA}
#define U16 .type = VKHIST_U16
#define TWELVE_BITS U16, .hi = 4096
#define RGBA16F .type = VKHIST_F16, .channels = 4
#define FLOATS(count) .type = VKHIST_F32, .bins = (count), .hi = 1
#define STOPS(count) .flags = VKHIST_STOPS, .lo = -16, .hi = 4, .bins = (count)
#define WEIGHTED .weights = VKHIST_WEIGHTS_F32

#define LARGE(size) .millions = (size)
#define NORMAL(size) .millions = (size), .is_normal = true
#define RGBA8_IMAGE .format = VK_FORMAT_R8G8B8A8_UNORM
#define FOURTEEN_BITS U16, .hi = 16384
#define BAYER .mosaic = "RGGB"
#define X_TRANS .mosaic = "GGRGGB/GGBGGR/BRGRBG/GGBGGR/GGRGGB/RBGBRG"

const struct picture_work picture_works[] = {
    {"RGBA8", {.channels = 4}, LARGE(64)},
    {"RGB16 in 256 bins", {U16, .channels = 3, .bins = 256}, LARGE(64)},
    {"12 bits in 4K bins", {TWELVE_BITS}, LARGE(128), .depth = 12},
    {"f32 in 600 bins", {FLOATS(600)}, NORMAL(64)},
    {"RGB of RGBA8", {.channels = 4, RGB}, LARGE(64)},
    {"luma of RGBA8", {.channels = 4, LUMA}, LARGE(64)},
    {"RGB and luma of RGBA8", {.channels = 4, RGB_AND_LUMA}, LARGE(64)},
    {"luma of RGB8", {.channels = 3, LUMA}, LARGE(64)},
    {"masked RGBA8", {.channels = 4, .flags = VKHIST_MASKED}, LARGE(64)},
    {"masked u8", {.flags = VKHIST_MASKED}, LARGE(128)},
    {"masked 12 bits", {TWELVE_BITS, .flags = VKHIST_MASKED}, LARGE(128), .depth = 12},
    {"masked f32", {FLOATS(600), .flags = VKHIST_MASKED}, NORMAL(64)},
    {"RGBA8 less its transparent pixels", {.channels = 4, .flags = VKHIST_SKIP_TRANSPARENT}, LARGE(64)},
    {"RGBA8 in 8x8 tiles", {.channels = 4, .tile_columns = 8, .tile_rows = 8}, LARGE(64)},
    {"RGBA8 with statistics", {.channels = 4, .flags = VKHIST_STATS}, LARGE(64)},
    {"12 bits in 64K bins", {U16}, LARGE(128), .depth = 12},
    {"RGB of 12 bits in 4K bins", {TWELVE_BITS, .channels = 3}, LARGE(64), .depth = 12},
    {"16 bits in 64K bins", {U16}, LARGE(128)},
    {"RGB16 in 64K bins", {U16, .channels = 3}, LARGE(64)},
    {"u8", {0}, LARGE(128)},
    {"12 bits in 256 bins", {TWELVE_BITS, .bins = 256}, LARGE(128), .depth = 12},
    {"14 bits in 16K bins", {FOURTEEN_BITS}, LARGE(128), .depth = 14},
    {"Bayer mosaic of u8", {BAYER}, LARGE(128)},
    {"Bayer mosaic of 12 bits in 256 bins", {TWELVE_BITS, .bins = 256, BAYER}, LARGE(128), .depth = 12},
    {"Bayer mosaic of 12 bits in 4K bins", {TWELVE_BITS, BAYER}, LARGE(128), .depth = 12},
    {"X-Trans mosaic of 12 bits in 4K bins", {TWELVE_BITS, X_TRANS}, LARGE(128), .depth = 12},
    {"Bayer mosaic of 14 bits in 16K bins", {FOURTEEN_BITS, BAYER}, LARGE(128), .depth = 14},
    {"X-Trans mosaic of 14 bits in 16K bins", {FOURTEEN_BITS, X_TRANS}, LARGE(128), .depth = 14},
    {"Bayer mosaic of 12 bits in 64K bins", {U16, BAYER}, LARGE(128), .depth = 12},
    {"RGBA16F in 256 bins", {RGBA16F, .bins = 256, .hi = 1, .flags = VKHIST_CLOSED}, LARGE(64)},
    {"RGB of RGBA16F in stops", {RGBA16F, RGB, STOPS(256)}, LARGE(64)},
    {"f32 in logarithmic bins", {.type = VKHIST_F32, STOPS(256)}, NORMAL(64)},
    {"f64 in 600 bins", {.type = VKHIST_F64, .bins = 600, .hi = 1}, NORMAL(32)},
    {"automatic range of u16", {U16, .flags = VKHIST_AUTO_RANGE}, LARGE(128)},
    {"automatic range of f32", {.type = VKHIST_F32}, NORMAL(64)},
    {"automatic range of f64", {.type = VKHIST_F64}, NORMAL(32)},
    {"RGB cube of RGBA8 in 32^3 bins", {.channels = 4, RGB, .bins = 32, .flags = VKHIST_JOINT}, LARGE(64)},
    {"two f32 in 256^2 bins", {FLOATS(256), .channels = 2, .flags = VKHIST_JOINT}, NORMAL(32)},
    {"weighted f32 in 60 bins", {FLOATS(60), WEIGHTED}, NORMAL(64)},
    {"weighted f32 in 4K bins", {FLOATS(1 << 12), WEIGHTED}, NORMAL(64)},
    {"weighted f32 in 1M bins", {FLOATS(1 << 20), WEIGHTED}, NORMAL(64)},

    {"4K: RGBA8 image", {.channels = 4}, RGBA8_IMAGE},
    {"4K: RGB and luma", {.channels = 4, RGB_AND_LUMA}, RGBA8_IMAGE},
    {"4K: luma", {.channels = 4, LUMA}, RGBA8_IMAGE},
    {"4K: RGB and luma of sRGB", {.channels = 4, RGB_AND_LUMA}, .format = VK_FORMAT_R8G8B8A8_SRGB},
    {"4K: R8 image", {.channels = 1}, .format = VK_FORMAT_R8_UNORM},
    {"4K: R16 image in 1K bins", {U16, .bins = 1024}, .format = VK_FORMAT_R16_UNORM},
    {"4K: Bayer mosaic of an R16 image in 1K bins",
     {U16, .bins = 1024, BAYER},
     .format = VK_FORMAT_R16_UNORM},
    {"4K: R16 image in 64K bins", {U16}, .format = VK_FORMAT_R16_UNORM},
    {"4K: waveform of 256 columns", {.channels = 4, LUMA, .tile_columns = 256}, RGBA8_IMAGE},
    {"4K: waveform of 1920 columns", {.channels = 4, LUMA, .tile_columns = 1920}, RGBA8_IMAGE},
    {"4K: parade of 640 columns", {.channels = 4, RGB, .tile_columns = 640}, RGBA8_IMAGE},
    {"4K: vectorscope",
     {.channels = 4, .selected = 2, .select = {VKHIST_CB, VKHIST_CR}, .flags = VKHIST_JOINT},
     RGBA8_IMAGE},
    {"4K: RGBA16F in 60x34 tiles",
     {RGBA16F, LUMA, STOPS(32), .tile_columns = 60, .tile_rows = 34},
     .format = VK_FORMAT_R16G16B16A16_SFLOAT},
    {"4K: CLAHE of a u16 buffer", {U16, .operation = VKHIST_CLAHE}, .depth = 16},
    {"4K: levels of 12 bits in a u16 buffer", {U16, .operation = VKHIST_LEVELS}, .depth = 12},
};
const size_t picture_work_count = COUNT_OF(picture_works);
