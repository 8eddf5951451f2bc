/* From an RGBA16F image to an exposure. */
#include "frames.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>

#define BINS 384
#define MASK_SIZE 64
#define TOLERANCE 1e-3
#define RECORDINGS_A_RUN VKHIST_MAX_SLOTS

static const vkhist_curve_point curve[] = {{-6, -2}, {0, -1}, {4, 0}, {12, 1}};

/* With no seconds, the exposure stays what a first frame made it, and so does the pre-exposure. */
#define ALL_SETTINGS                                                                                         \
    {                                                                                                        \
        .flags = VKHIST_EV100, .low = 0.1F, .high = 0.9F, .darkest = -10, .brightest = 20,                   \
        .transition = 1.5F, .pre_exposure = VKHIST_LAST_SCALE, .pattern = VKHIST_CENTRE_WEIGHTED,            \
        .curve = curve, .curve_points = COUNT_OF(curve)                                                      \
    }

static const struct kind {
    const char *name;
    vkhist_metering metering;
    bool has_mask, has_slots;
} kinds[] = {
    {"vkhist", .metering = {.seconds = 0.016F}},
    {"vkhist with a metering mask", .metering = {.seconds = 0.016F}, .has_mask = true},
    {"vkhist with centre-weighted metering", .metering = {.pattern = VKHIST_CENTRE_WEIGHTED}},
    {"vkhist with spot metering", .metering = {.pattern = VKHIST_SPOT}},
    {"vkhist with every setting", .metering = ALL_SETTINGS, .has_slots = true},
    {"vkhist with every setting and a mask", .metering = ALL_SETTINGS, .has_mask = true, .has_slots = true},
};
#define EVERY_SETTING 4

struct meter {
    const struct kind *kind;
    vkhist_binding *binding;
    struct harness_buffer counts, exposure;
    uint64_t expected_counts[BINS]; /* of the average pattern */
    vkhist_exposure expected;
    VkImageView views[2]; /* of the same pixels */
    uint32_t width;
};

static bool record_meter(const struct harness *harness, void *data)
{
    const struct meter *meter = data;
    return library_ok(vkhist_record_exposure(meter->binding, harness->cmd, &meter->kind->metering));
}

static bool check_meter(const struct harness *harness, void *data)
{
    const struct meter *meter = data;
    uint32_t counts[BINS];
    bool equal = harness_buffer_read(harness, &meter->counts, counts, sizeof counts);
    for (uint32_t bin = 0; equal && meter->kind->metering.pattern == VKHIST_AVERAGE && bin < BINS; bin++)
        equal = counts[bin] == meter->expected_counts[bin];
    vkhist_exposure exposure;
    return equal && harness_buffer_read(harness, &meter->exposure, &exposure, sizeof exposure) &&
           fabsf(exposure.scale / meter->expected.scale - 1) < TOLERANCE &&
           fabsf(exposure.metered - meter->expected.metered) < TOLERANCE;
}

static bool bind_meter(const struct harness *harness, const vkhist_desc *desc, vkhist_buffers buffers,
                       struct meter *meter)
{
    vkhist_info info = {.struct_size = sizeof info};
    if (!library_ok(vkhist_get_info(harness->context, desc, &info)) ||
        !harness_buffer_create(harness, &meter->counts, info.device_counts_size, false) ||
        !harness_buffer_upload(harness, &meter->exposure, &meter->expected, sizeof(vkhist_exposure)))
        return false;
    buffers.exposure = harness_whole(&meter->exposure);
    buffers.counts = harness_whole(&meter->counts);
    return library_ok(plan_and_bind(harness->context, desc, &buffers, &meter->binding));
}

static void destroy_meter(const struct harness *harness, struct meter *meter)
{
    vkhist_binding_destroy(meter->binding);
    harness_buffer_destroy(harness, &meter->counts);
    harness_buffer_destroy(harness, &meter->exposure);
}

/* `weights` is NULL, or has one for each pixel. */
static bool create_exposure(const struct frames *frames, const uint16_t *halves, const uint8_t *weights,
                            const vkhist_buffers *buffers, struct meter *meter)
{
    const size_t pixels = (size_t)frames->width * frames->height;
    vkhist_desc desc = *VKHIST_DESC(.type = VKHIST_F16, .channels = 4, .width = frames->width,
                                    .height = frames->height, .selected = 1, .select = {VKHIST_LUMA},
                                    .flags = VKHIST_STOPS, .lo = -17, .hi = 31, .bins = BINS);
    vkhist_arrays arrays =
        *VKHIST_ARRAYS(.samples = halves, .samples_size = 8 * pixels, .counts = meter->expected_counts,
                       .counts_size = sizeof meter->expected_counts);
    if (!library_ok(vkhist_count(frames->cpu, &desc, &arrays)))
        return false;
    desc.weights = weights ? VKHIST_WEIGHTS_U8 : VKHIST_UNWEIGHTED;
    arrays.weights = weights;
    arrays.weights_size = pixels;
    const vkhist_metering *metering = &meter->kind->metering;
    /* The second frame is the first with a pre-exposure. */
    return library_ok(vkhist_meter(frames->cpu, &desc, &arrays, metering, &meter->expected)) &&
           (metering->pre_exposure == 0 ||
            library_ok(vkhist_meter(frames->cpu, &desc, &arrays, metering, &meter->expected))) &&
           bind_meter(&frames->harness,
                      VKHIST_DESC(.format = VK_FORMAT_R16G16B16A16_SFLOAT, .width = frames->width,
                                  .height = frames->height, .operation = VKHIST_EXPOSURE,
                                  .weights = desc.weights),
                      *buffers, meter);
}

/* A mask that favours the centre. Also writes the weight that each pixel gets from it. */
static bool create_mask(const struct frames *frames, struct harness_image *mask, uint8_t *weights)
{
    uint8_t texels[MASK_SIZE][MASK_SIZE];
    for (int y = 0; y < MASK_SIZE; y++) {
        for (int x = 0; x < MASK_SIZE; x++)
            texels[y][x] = (uint8_t)(255 - 5 * hypot(x - MASK_SIZE / 2.0, y - MASK_SIZE / 2.0));
    }
    for (size_t y = 0; y < frames->height; y++) {
        for (size_t x = 0; x < frames->width; x++)
            *weights++ = texels[(2 * y + 1) * MASK_SIZE / 2 / frames->height]
                               [(2 * x + 1) * MASK_SIZE / 2 / frames->width];
    }
    *mask = (struct harness_image){
        .format = VK_FORMAT_R8_UNORM, .width = MASK_SIZE, .height = MASK_SIZE, .texel_size = 1};
    return harness_image_create(&frames->harness, mask, texels);
}

/* Each has another view and size than the one before. */
static bool record_frame(const struct harness *harness, const struct meter *meter, uint32_t number)
{
    return library_ok(vkhist_record_frame(meter->binding, harness->cmd,
                                          VKHIST_FRAME(.slot = number, .image = meter->views[number % 2],
                                                       .width = meter->width - number,
                                                       .metering = &meter->kind->metering)));
}

/* The host's part of recording a meter, with a barrier after it. Nothing is submitted. */
static bool time_recording(const struct harness *harness, void *data, double *microseconds)
{
    const struct meter *meter = data;
    bool good = harness_begin(harness);
    const double start = seconds_now();
    for (uint32_t i = 0; good && i < RECORDINGS_A_RUN; i++) {
        good = meter->kind->has_slots ? record_frame(harness, meter, i) : record_meter(harness, data);
        harness_barrier(harness);
    }
    *microseconds = (seconds_now() - start) * 1e6 / RECORDINGS_A_RUN;
    return good && VULKAN_OK(vkEndCommandBuffer, harness->cmd);
}

/* After the workloads, it times the recording of the meters. */
static bool measure_and_print(const struct frames *frames, const char *work, struct workload *workloads,
                              size_t count, struct meter *meters)
{
    struct workload recordings[] = {
        {.name = "recording on the host", .data = &meters[0], .time = time_recording},
        {.name = "recording a new view and size on the host",
         .data = &meters[EVERY_SETTING],
         .time = time_recording},
    };
    if (!measure(&frames->harness, workloads, count) ||
        !measure(&frames->harness, recordings, COUNT_OF(recordings)))
        return false;
    print_rows(frames, work, workloads, count);
    print_rows(frames, work, recordings, COUNT_OF(recordings));
    return true;
}

static bool time_hdr(const struct frames *frames, const uint16_t *halves, uint8_t *weights,
                     const struct harness_buffer *sink)
{
    const struct harness *harness = &frames->harness;
    struct harness_image image = {.format = VK_FORMAT_R16G16B16A16_SFLOAT,
                                  .width = frames->width,
                                  .height = frames->height,
                                  .texel_size = 8};
    struct harness_image other = image;
    struct harness_image mask = {0};
    struct reader reader = {0};
    struct meter meters[COUNT_OF(kinds)] = {0};
    struct baseline baselines[2] = {0};
    struct workload workloads[COUNT_OF(kinds) + 3];
    bool good = harness_image_create(harness, &image, halves) &&
                harness_image_create(harness, &other, halves) && create_mask(frames, &mask, weights) &&
                baseline_create(harness, &image, false, &baselines[0]) &&
                baseline_create(harness, &image, true, &baselines[1]) &&
                reader_create(harness, &image, sink, &reader);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const struct kind *kind = &kinds[i];
        meters[i] = (struct meter){kind, .views = {image.view, other.view}, .width = frames->width};
        good = good &&
               create_exposure(frames, halves, kind->has_mask ? weights : NULL,
                               VKHIST_BUFFERS(.image = image.view,
                                              .weights_image = kind->has_mask ? mask.view : VK_NULL_HANDLE,
                                              .slots = kind->has_slots ? RECORDINGS_A_RUN : 0),
                               &meters[i]);
        workloads[1 + i] = (struct workload){kind->name, &meters[i], record_meter, .check = check_meter};
    }
    baselines[0].expected = baselines[1].expected = meters[0].expected.metered;
    workloads[0] = reader_workload(&reader);
    workloads[COUNT_OF(kinds) + 1] = baseline_workload("engine shader", &baselines[0]);
    workloads[COUNT_OF(kinds) + 2] = baseline_workload("engine shader that skips empty bins", &baselines[1]);
    good = good && measure_and_print(frames, "exposure of RGBA16F", workloads, COUNT_OF(workloads), meters);
    for (size_t i = 0; i < COUNT_OF(meters); i++)
        destroy_meter(harness, &meters[i]);
    for (size_t i = 0; i < COUNT_OF(baselines); i++)
        baseline_destroy(harness, &baselines[i]);
    harness_kernel_destroy(harness, &reader.kernel);
    harness_image_destroy(harness, &mask);
    harness_image_destroy(harness, &other);
    harness_image_destroy(harness, &image);
    return good;
}

bool time_exposure(const struct frames *frames)
{
    uint16_t *halves = frame_as_halves(frames);
    uint8_t *weights = malloc((size_t)frames->width * frames->height);
    struct harness_buffer sink = {0};
    const bool good = ((halves && weights) || FAILED("out of memory")) &&
                      harness_buffer_create(&frames->harness, &sink, sizeof(uint32_t), false) &&
                      time_hdr(frames, halves, weights, &sink);
    harness_buffer_destroy(&frames->harness, &sink);
    free(halves);
    free(weights);
    return good;
}
