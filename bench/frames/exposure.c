/* From an RGBA16F image to an exposure. */
#include "frames.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>

#define BINS 384
#define MASK_SIZE 64
#define TOLERANCE 1e-3
#define RECORDINGS_A_RUN 100

struct meter {
    vkhist_binding *binding;
    struct harness_buffer counts, exposure;
    uint64_t expected_counts[BINS];
    vkhist_exposure expected;
};

static bool record_meter(const struct harness *harness, void *data)
{
    const struct meter *meter = data;
    return library_ok(
        vkhist_record_exposure(meter->binding, harness->cmd, VKHIST_METERING(.seconds = 0.016F)));
}

static bool check_meter(const struct harness *harness, void *data)
{
    const struct meter *meter = data;
    uint32_t counts[BINS];
    bool equal = harness_buffer_read(harness, &meter->counts, counts, sizeof counts);
    for (uint32_t bin = 0; equal && bin < BINS; bin++)
        equal = counts[bin] == meter->expected_counts[bin];
    vkhist_exposure exposure;
    return equal && harness_buffer_read(harness, &meter->exposure, &exposure, sizeof exposure) &&
           fabsf(exposure.scale / meter->expected.scale - 1) < TOLERANCE;
}

static struct workload meter_workload(const char *name, struct meter *meter)
{
    return (struct workload){.name = name, .record = record_meter, .check = check_meter, .data = meter};
}

static bool bind_meter(const struct harness *harness, const vkhist_desc *desc, vkhist_buffers buffers,
                       struct meter *meter)
{
    vkhist_info info = {.struct_size = sizeof info};
    if (!library_ok(vkhist_get_info(harness->context, desc, &info)) ||
        !harness_buffer_create(harness, &meter->counts, info.device_counts_size, false) ||
        !harness_buffer_upload(harness, &meter->exposure, &(vkhist_exposure){0}, sizeof(vkhist_exposure)))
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
    vkhist_desc desc =
        *VKHIST_DESC(.type = VKHIST_F16, .channels = 4, .width = pixels, .selected = 1,
                     .select = {VKHIST_LUMA}, .flags = VKHIST_STOPS, .lo = -17, .hi = 31, .bins = BINS);
    vkhist_arrays arrays =
        *VKHIST_ARRAYS(.samples = halves, .samples_size = 8 * pixels, .counts = meter->expected_counts,
                       .counts_size = sizeof meter->expected_counts);
    if (!library_ok(vkhist_count(frames->cpu, &desc, &arrays)))
        return false;
    desc.weights = weights ? VKHIST_WEIGHTS_U8 : VKHIST_UNWEIGHTED;
    arrays.weights = weights;
    arrays.weights_size = pixels;
    return library_ok(vkhist_meter(frames->cpu, &desc, &arrays, NULL, &meter->expected)) &&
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

/* The host's part of recording a meter, with a barrier after it. Nothing is submitted. */
static bool time_recording(const struct harness *harness, void *data, double *microseconds)
{
    bool good = harness_begin(harness);
    const double start = seconds_now();
    for (int i = 0; good && i < RECORDINGS_A_RUN; i++) {
        good = record_meter(harness, data);
        harness_barrier(harness);
    }
    *microseconds = (seconds_now() - start) * 1e6 / RECORDINGS_A_RUN;
    return good && VULKAN_OK(vkEndCommandBuffer, harness->cmd);
}

/* After the workloads, it times the recording of `meter`. */
static bool measure_and_print(const struct frames *frames, const char *work, struct workload *workloads,
                              size_t count, struct meter *meter)
{
    struct workload recording = {.name = "recording on the host", .data = meter, .time = time_recording};
    if (!measure(&frames->harness, workloads, count) || !measure(&frames->harness, &recording, 1))
        return false;
    print_rows(frames, work, workloads, count);
    print_rows(frames, work, &recording, 1);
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
    struct harness_image mask = {0};
    struct reader reader = {0};
    struct meter meters[2] = {0};
    struct baseline baselines[2] = {0};
    bool good =
        harness_image_create(harness, &image, halves) && create_mask(frames, &mask, weights) &&
        create_exposure(frames, halves, NULL, VKHIST_BUFFERS(.image = image.view), &meters[0]) &&
        create_exposure(frames, halves, weights,
                        VKHIST_BUFFERS(.image = image.view, .weights_image = mask.view), &meters[1]) &&
        baseline_create(harness, &image, false, &baselines[0]) &&
        baseline_create(harness, &image, true, &baselines[1]) &&
        reader_create(harness, &image, sink, &reader);
    baselines[0].expected = baselines[1].expected = meters[0].expected.metered;
    struct workload workloads[] = {reader_workload(&reader), meter_workload("vkhist", &meters[0]),
                                   meter_workload("vkhist with a metering mask", &meters[1]),
                                   baseline_workload("engine shader", &baselines[0]),
                                   baseline_workload("engine shader that skips empty bins", &baselines[1])};
    good =
        good && measure_and_print(frames, "exposure of RGBA16F", workloads, COUNT_OF(workloads), &meters[0]);
    for (int i = 0; i < 2; i++) {
        destroy_meter(harness, &meters[i]);
        baseline_destroy(harness, &baselines[i]);
    }
    harness_kernel_destroy(harness, &reader.kernel);
    harness_image_destroy(harness, &mask);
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
