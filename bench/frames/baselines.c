/* What an exposure is timed against: a shader that only reads, and the usual engine's two passes. */
#include "frames.h"

#include "common/report.h"
#include "frames_spirv.h"

#include <math.h>

#define BINS 256

/* The baseline's log2 is not exact, so a few pixels go to the next bin. */
#define BASELINE_TOLERANCE 0.01

static uint32_t divided_up(uint32_t value, uint32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static bool create_for_image(const struct harness *harness, struct harness_kernel *kernel,
                             const struct harness_image *image, const struct harness_buffer *output)
{
    kernel->input_type = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    return harness_kernel_create(harness, kernel) &&
           harness_kernel_bind(harness, kernel, image->view, (VkDescriptorBufferInfo){0}, output);
}

static bool record_reader(const struct harness *harness, void *data)
{
    const struct reader *reader = data;
    harness_dispatch(harness, &reader->kernel, 0, reader->height, reader->across, reader->down);
    return true;
}

struct workload reader_workload(struct reader *reader)
{
    return (struct workload){.name = "floor", .record = record_reader, .data = reader};
}

bool reader_create(const struct harness *harness, const struct harness_image *image,
                   const struct harness_buffer *sink, struct reader *reader)
{
    /* A workgroup's width and height, the rows in flight, and the rounds. All divide 3840. */
    static const uint32_t shapes[][4] = {{16, 8, 1, 1}, {16, 8, 4, 1}, {16, 8, 4, 4}, {16, 8, 2, 8},
                                         {32, 4, 4, 1}, {32, 4, 8, 1}, {64, 2, 8, 2}, {16, 8, 4, 17},
                                         {8, 16, 4, 2}, {64, 2, 4, 9}};
    double least = INFINITY;
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(shapes); i++) {
        const uint32_t *shape = shapes[i];
        struct reader tried = {
            .kernel = {.code = read_image_spirv,
                       .code_size = sizeof read_image_spirv,
                       .constants = {shape[0], shape[1], shape[2]}},
            .across = image->width / shape[0],
            .down = divided_up(image->height, shape[1] * shape[2] * shape[3]),
            .height = image->height,
        };
        struct workload reading = reader_workload(&tried);
        good = create_for_image(harness, &tried.kernel, image, sink) && measure(harness, &reading, 1);
        if (good && reading.timing.median < least) {
            least = reading.timing.median;
            const struct reader slower = *reader;
            *reader = tried;
            tried = slower;
        }
        harness_kernel_destroy(harness, &tried.kernel);
    }
    return good;
}

static bool record_baseline(const struct harness *harness, void *data)
{
    const struct baseline *baseline = data;
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT,
                                     VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    harness_dispatch(harness, &baseline->histogram, 0, 0, divided_up(baseline->width, 16),
                     divided_up(baseline->height, 16));
    vkCmdPipelineBarrier(harness->cmd, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    harness_dispatch(harness, &baseline->average, 0, baseline->width * baseline->height, 1, 1);
    return true;
}

static bool check_baseline(const struct harness *harness, void *data)
{
    const struct baseline *baseline = data;
    float meter[BINS + 1];
    return harness_buffer_read(harness, &baseline->meter, meter, sizeof meter) &&
           fabsf(meter[BINS] - baseline->expected) < BASELINE_TOLERANCE;
}

struct workload baseline_workload(const char *name, struct baseline *baseline)
{
    return (struct workload){
        .name = name, .record = record_baseline, .check = check_baseline, .data = baseline};
}

bool baseline_create(const struct harness *harness, const struct harness_image *image, bool skips_empty_bins,
                     struct baseline *baseline)
{
    static const uint32_t zeros[BINS + 1];
    baseline->histogram = (struct harness_kernel){.code = engine_histogram_spirv,
                                                  .code_size = sizeof engine_histogram_spirv,
                                                  .constants = {skips_empty_bins}};
    baseline->average =
        (struct harness_kernel){.code = engine_average_spirv, .code_size = sizeof engine_average_spirv};
    baseline->width = image->width;
    baseline->height = image->height;
    return harness_buffer_upload(harness, &baseline->meter, zeros, sizeof zeros) &&
           create_for_image(harness, &baseline->histogram, image, &baseline->meter) &&
           create_for_image(harness, &baseline->average, image, &baseline->meter);
}

void baseline_destroy(const struct harness *harness, struct baseline *baseline)
{
    harness_kernel_destroy(harness, &baseline->histogram);
    harness_kernel_destroy(harness, &baseline->average);
    harness_buffer_destroy(harness, &baseline->meter);
}
