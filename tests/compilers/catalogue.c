/* Lists a wide choice of pipelines on standard error, each with its module and constants, and runs none.
 *   catalogue          builds them on the best device, which may be one that only compiles
 *   catalogue FOLDER   writes the SPIR-V that an Apple GPU would get there, as 0.spv and so on */
#include "api/context.h"
#include "base/heap.h"
#include "base/status.h"
#include "desc/check.h"
#include "policy/strategies.h"
#include "vulkan/modules.h"
#include "vulkan/pipelines.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_VARIANTS 1024

/* Each that has a kernel. */
#define EACH_STRATEGY(strategy)                                                                              \
    for (vkhist_strategy strategy = 0; vkhist_strategy_of(strategy); (strategy)++)                           \
        if (vkhist_strategy_of(strategy)->counts.kernel)

static struct device apple = {.facts = {.kind = VKHIST_DEVICE_INTEGRATED,
                                        .vendor_id = 0x106b,
                                        .max_workgroup_size = 1024,
                                        .max_workgroups = 1 << 30,
                                        .shared_size = 32768,
                                        .offset_alignment = 16,
                                        .max_buffer_range = 1 << 30,
                                        .max_buffers = 31,
                                        .min_subgroup_size = 32,
                                        .subgroup_operations = 0xff,
                                        .rounds_to_even = 1}};
static struct device *device = &apple;
static const char *folder;

static void require(vkhist_status status)
{
    if (status.code != VKHIST_OK) {
        fprintf(stderr, "%s\n", status.message);
        exit(1);
    }
}

static void write_module(const struct module *module, size_t index)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%zu.spv", folder, index);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(module->code, sizeof *module->code, module->words, file) != module->words ||
        fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

static void build_variant(const struct variant *variant)
{
    static struct variant built[MAX_VARIANTS];
    static size_t count;
    for (size_t i = 0; i < count; i++) {
        if (same_variant(&built[i], variant))
            return;
    }
    struct module module;
    require(count < MAX_VARIANTS ? vkhist_module_unpack(variant, &module)
                                 : FAIL(VKHIST_INVALID, "too many variants"));
    fprintf(stderr, "PIPELINE %s", module.name);
    for (unsigned id = 0; id < SPEC_COUNT; id++) {
        if (variant->constants[id] != 0)
            fprintf(stderr, " %u:%u", id, (unsigned)variant->constants[id]);
    }
    fputc('\n', stderr);
    if (folder)
        write_module(&module, count);
    else
        require(vkhist_pipeline_get(device, variant, &(VkPipeline){VK_NULL_HANDLE}));
    vkhist_heap_free(module.code);
    built[count++] = *variant;
}

/* Leaves out what a forced strategy cannot count. */
static void build(vkhist_desc desc)
{
    desc.width = 3840;
    desc.height = 2160;
    struct problem problem;
    struct geometry geometry;
    struct choice choice;
    require(vkhist_desc_check(&desc, &problem, &geometry));
    problem.is_planned = desc.ycbcr != VKHIST_NOT_YCBCR || desc.layout == VKHIST_PLANAR;
    const vkhist_status status = vkhist_policy_choose(
        &(struct policy_input){&device->facts, &device->tuning, &problem, &geometry}, &choice);
    if (status.code == VKHIST_UNSUPPORTED && desc.strategy != VKHIST_STRATEGY_AUTO)
        return;
    require(status);
    for (enum step step = 0; step < STEPS; step++) {
        if (takes_step(&choice, step))
            build_variant(&choice.steps[step]);
    }
}

static void build_buffers(vkhist_strategy strategy)
{
    const uint32_t bins =
        strategy == VKHIST_STRATEGY_PRIVATE || strategy == VKHIST_STRATEGY_SUBGROUP ? 256 : 16384;
    for (vkhist_type type = 0; vkhist_type_size(type) != 0; type++) {
        /* By a fixed-point scale, and by a search; plain, and with a mask. */
        build((vkhist_desc){
            .strategy = strategy, .type = type, .bins = bins, .hi = is_float(vkhist_type_of(type))});
        build((vkhist_desc){.strategy = strategy,
                            .type = type,
                            .bins = bins,
                            .channels = 2 + type % 3,
                            .flags = type % 2 ? VKHIST_LOG : VKHIST_LOG | VKHIST_MASKED,
                            .lo = 1,
                            .hi = 100});
    }
    build((vkhist_desc){.strategy = strategy, .channels = 3});
    build((vkhist_desc){.strategy = strategy, .channels = 4});
    build((vkhist_desc){.strategy = strategy, .channels = 3, .bins = 16, .flags = VKHIST_JOINT});
    build((vkhist_desc){.strategy = strategy,
                        .channels = 4,
                        .selected = 4,
                        .select = {0, 1, 2, VKHIST_LUMA},
                        .tile_rows = 2});
    for (vkhist_weights weights = VKHIST_WEIGHTS_U32; weights <= VKHIST_WEIGHTS_F32; weights++)
        build((vkhist_desc){
            .strategy = strategy, .type = VKHIST_F32, .bins = bins, .hi = 1, .weights = weights});
}

static void build_images(uint32_t view)
{
    static const VkFormat formats[] = {VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R16_UINT, VK_FORMAT_R32_SINT};
    static const VkFormat outputs[] = {VK_FORMAT_R8_UNORM, VK_FORMAT_R16_UNORM, VK_FORMAT_R8G8B8A8_SRGB,
                                       VK_FORMAT_R16G16B16A16_UNORM};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        EACH_STRATEGY (strategy) {
            vkhist_desc desc = {.format = formats[i],
                                .flags = view | VKHIST_STATS,
                                .strategy = strategy,
                                .bins = 128,
                                .hi = 999};
            build(desc);
            desc.weights = VKHIST_WEIGHTS_U8;
            build(desc);
        }
    }
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        build((vkhist_desc){
            .format = outputs[i], .flags = view, .operation = view ? VKHIST_EQUALIZE : VKHIST_CLAHE});
}

#define RGB_AND_LUMA .selected = 4, .select = {VKHIST_RED, VKHIST_GREEN, VKHIST_BLUE, VKHIST_LUMA}

static void build_pictures(void)
{
    static const vkhist_transform transform = {0};
    static const vkhist_desc descs[] = {
        {.channels = 3, .flags = VKHIST_MASKED | VKHIST_STATS | VKHIST_LINEAR | VKHIST_SRGB},
        {.type = VKHIST_U16, .channels = 3},
        {.type = VKHIST_U16, .channels = 2, .hi = 8192, .flags = VKHIST_MASKED},
        {.type = VKHIST_F32, .channels = 3, .hi = 1, .flags = VKHIST_MASKED},
        {.type = VKHIST_F16, .channels = 4, .hi = 1, .bins = 64, .weights = VKHIST_WEIGHTS_U16},
        {.type = VKHIST_F32, .flags = VKHIST_LOG},
        {.format = VK_FORMAT_R8_UNORM},
        {.format = VK_FORMAT_R16_UNORM, .strategy = VKHIST_STRATEGY_PACKED},
        {.format = VK_FORMAT_R8G8B8A8_SRGB, .tile_columns = 640},
        {.format = VK_FORMAT_R8G8B8A8_UNORM,
         .selected = 2,
         .select = {VKHIST_CB, VKHIST_CR},
         .flags = VKHIST_JOINT},
        {.format = VK_FORMAT_R8G8B8A8_UNORM, .mask_format = VK_FORMAT_R8_UINT},
        {.ycbcr = VKHIST_NV12, RGB_AND_LUMA},
        {.ycbcr = VKHIST_P010,
         .format = VK_FORMAT_R16_UNORM,
         .mask_format = VK_FORMAT_R8_UNORM,
         RGB_AND_LUMA},
        {.ycbcr = VKHIST_YUV422,
         .format = VK_FORMAT_R16_UNORM,
         .bits = 10,
         .flags = VKHIST_ARRAY_VIEW | VKHIST_HLG,
         .operation = VKHIST_EXPOSURE},
        {.ycbcr = VKHIST_P010, .operation = VKHIST_LEVELS},
        {.mosaic = "RGGB"},
        {.mosaic = "GGRGGB/GGBGGR/BRGRBG/GGBGGR/GGRGGB/RBGBRG", .type = VKHIST_U16, .bits = 12},
        {.mosaic = "RGGB", .type = VKHIST_U16, .bits = 14},
        {.mosaic = "RGGB", .format = VK_FORMAT_R16_UINT, .bits = 14},
        {.mosaic = "RGGB", .format = VK_FORMAT_R16_UNORM, .bins = 256},
        {.layout = VKHIST_PLANAR, .type = VKHIST_F16, .channels = 4, .operation = VKHIST_CLAHE},
        {.layout = VKHIST_ALPHA_FIRST, .type = VKHIST_F32, .channels = 4, .operation = VKHIST_EQUALIZE},
        {.layout = VKHIST_RGB10_A2, .flags = VKHIST_PER_CHANNEL, .operation = VKHIST_MATCH},
        {.format = VK_FORMAT_R16_SINT, .operation = VKHIST_LEVELS},
        {.format = VK_FORMAT_R16G16B16A16_SFLOAT, .operation = VKHIST_CLAHE},
        {.format = VK_FORMAT_R16G16B16A16_SFLOAT, .operation = VKHIST_DRAW_PARADE, .transform = &transform},
        {.format = VK_FORMAT_R16G16B16A16_SFLOAT,
         .operation = VKHIST_DRAW_VECTORSCOPE,
         .transform = &transform},
    };
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        build(descs[i]);
}

static bool is_operation(vkhist_operation operation)
{
    return vkhist_desc_check(&(vkhist_desc){.channels = 3, .operation = operation}, &(struct problem){0},
                             &(struct geometry){0})
               .code == VKHIST_OK;
}

static void build_the_rest(void)
{
    static const vkhist_type types[] = {VKHIST_U8, VKHIST_S32, VKHIST_F32, VKHIST_F64};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        build((vkhist_desc){.type = types[i], .flags = VKHIST_AUTO_RANGE | VKHIST_STATS | VKHIST_COUNTS_64});
    build((vkhist_desc){.flags = VKHIST_OTSU, .fraction_count = 1, .fractions = &(double){0.5}});
    for (vkhist_operation operation = VKHIST_EXPOSURE; is_operation(operation); operation++)
        build((vkhist_desc){.channels = 3, .operation = operation});
    build((vkhist_desc){
        .type = VKHIST_U16, .bits = 12, .channels = 3, .flags = VKHIST_MASKED, .operation = VKHIST_CLAHE});
    build((vkhist_desc){.format = VK_FORMAT_R16G16B16A16_SFLOAT, .operation = VKHIST_EXPOSURE});
    build((vkhist_desc){
        .format = VK_FORMAT_R8G8B8A8_SRGB, .operation = VKHIST_EXPOSURE, .weights = VKHIST_WEIGHTS_U8});
}

int main(int argc, char **argv)
{
    /* A driver's listing comes a few bytes at a time. */
    setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    vkhist_context *context = NULL;
    apple.tuning = vkhist_tuning_for(&apple.facts);
    folder = argc > 1 ? argv[1] : NULL;
    if (!folder) {
        require(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_VULKAN), &context));
        device = context->device;
        puts(device->facts.name);
    }
    EACH_STRATEGY (strategy)
        build_buffers(strategy);
    build_images(0);
    build_images(VKHIST_ARRAY_VIEW);
    build_pictures();
    build_the_rest();
    vkhist_destroy(context);
    return 0;
}
