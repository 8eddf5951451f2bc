/* CLAHE of 8-bit grey and RGBA, in buffers and in images. */
#include "frames.h"

#include "common/report.h"

#include <stdlib.h>
#include <string.h>

struct job {
    const vkhist_desc *desc;
    const uint8_t *pixels;
    size_t size;
    uint8_t *expected, *got;
    struct harness_buffer input, output, counts;
    struct harness_image image, output_image;
    vkhist_binding *binding;
};

static bool record_job(const struct harness *harness, void *data)
{
    return library_ok(vkhist_record_correction(((const struct job *)data)->binding, harness->cmd, NULL));
}

static bool check_job(const struct harness *harness, void *data)
{
    const struct job *job = data;
    return (job->image.view ? harness_image_read(harness, &job->output_image, job->got)
                            : harness_buffer_read(harness, &job->output, job->got, job->size)) &&
           memcmp(job->got, job->expected, job->size) == 0;
}

static bool create_images(const struct harness *harness, struct job *job)
{
    const vkhist_desc *desc = job->desc;
    job->image =
        (struct harness_image){.format = desc->channels == 1 ? VK_FORMAT_R8_UNORM : VK_FORMAT_R8G8B8A8_UNORM,
                               .width = (uint32_t)desc->width,
                               .height = (uint32_t)desc->height,
                               .texel_size = desc->channels};
    job->output_image = job->image;
    job->output_image.is_output = true;
    return harness_image_create(harness, &job->image, job->pixels) &&
           harness_image_create(harness, &job->output_image, job->pixels);
}

static bool create_buffers(const struct harness *harness, struct job *job)
{
    return harness_buffer_upload(harness, &job->input, job->pixels, job->size) &&
           harness_buffer_create(harness, &job->output, job->size, false);
}

/* To the images if it has those, else to the buffers. */
static bool bind_job(const struct harness *harness, struct job *job)
{
    vkhist_desc desc = *job->desc;
    desc.format = job->image.format;
    desc.channels = desc.format ? 0 : desc.channels;
    vkhist_info info = {.struct_size = sizeof info};
    return library_ok(vkhist_get_info(harness->context, &desc, &info)) &&
           harness_buffer_create(harness, &job->counts, info.device_counts_size, false) &&
           library_ok(plan_and_bind(
               harness->context, &desc,
               VKHIST_BUFFERS(.samples = harness_whole(&job->input), .output = harness_whole(&job->output),
                              .counts = harness_whole(&job->counts), .image = job->image.view,
                              .output_image = job->output_image.view),
               &job->binding));
}

static void destroy_job(const struct harness *harness, struct job *job)
{
    vkhist_binding_destroy(job->binding);
    harness_image_destroy(harness, &job->image);
    harness_image_destroy(harness, &job->output_image);
    harness_buffer_destroy(harness, &job->input);
    harness_buffer_destroy(harness, &job->output);
    harness_buffer_destroy(harness, &job->counts);
}

static vkhist_status correct_on_host(vkhist_context *context, const struct job *job, uint8_t *output)
{
    return vkhist_correct(context, job->desc,
                          VKHIST_ARRAYS(.samples = job->pixels, .samples_size = job->size), NULL, output,
                          job->size);
}

static bool time_blocking(const struct harness *harness, void *data, double *microseconds)
{
    const struct job *job = data;
    memset(job->got, 0, job->size);
    const double start = seconds_now();
    const vkhist_status status = correct_on_host(harness->context, job, job->got);
    *microseconds = (seconds_now() - start) * 1e6;
    return library_ok(status) && (memcmp(job->got, job->expected, job->size) == 0 ||
                                  FAILED("the blocking call: the result differs from the CPU's"));
}

static bool time_pixels(const struct frames *frames, const uint8_t *pixels, uint32_t channels,
                        const char *work)
{
    const struct harness *harness = &frames->harness;
    const size_t size = (size_t)frames->width * frames->height * channels;
    const vkhist_desc *desc = VKHIST_DESC(.channels = channels, .width = frames->width,
                                          .height = frames->height, .operation = VKHIST_CLAHE);
    struct job on_buffers = {
        .desc = desc, .pixels = pixels, .size = size, .expected = malloc(size), .got = malloc(size)};
    struct job on_images = on_buffers;
    struct workload workloads[] = {
        {.name = "vkhist on buffers", .data = &on_buffers, .record = record_job, .check = check_job},
        {.name = "vkhist on images", .data = &on_images, .record = record_job, .check = check_job},
        {.name = "blocking call", .data = &on_buffers, .time = time_blocking},
    };
    bool good = ((pixels && on_buffers.expected && on_buffers.got) || FAILED("out of memory")) &&
                library_ok(correct_on_host(frames->cpu, &on_buffers, on_buffers.expected)) &&
                create_buffers(harness, &on_buffers) && bind_job(harness, &on_buffers) &&
                create_images(harness, &on_images) && bind_job(harness, &on_images);
    for (size_t i = 0; good && i < COUNT_OF(workloads); i++)
        good = measure(harness, &workloads[i], 1);
    if (good)
        print_rows(frames, work, workloads, COUNT_OF(workloads));
    destroy_job(harness, &on_buffers);
    destroy_job(harness, &on_images);
    free(on_buffers.expected);
    free(on_buffers.got);
    return good;
}

bool time_clahe(const struct frames *frames)
{
    uint8_t *grey = frame_as_grey(frames);
    const bool good = time_pixels(frames, grey, 1, "CLAHE of grey") &&
                      time_pixels(frames, frames->rgba, 4, "CLAHE of RGBA8");
    free(grey);
    return good;
}
