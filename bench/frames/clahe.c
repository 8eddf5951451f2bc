/* CLAHE of 8-bit grey and RGBA, in buffers and in images. */
#include "frames.h"

#include "common/report.h"

#include <stdlib.h>
#include <string.h>

struct job {
    size_t size;
    uint8_t *expected, *got;
    struct harness_buffer input, output, counts;
    struct harness_image image, output_image;
    vkhist_binding *binding;
};

static bool record_job(const struct harness *harness, const void *subject)
{
    return library_ok(vkhist_record_correction(((const struct job *)subject)->binding, harness->cmd, NULL));
}

static bool check_job(const struct harness *harness, const void *subject)
{
    const struct job *job = subject;
    return (job->image.view ? harness_image_read(harness, &job->output_image, job->got)
                            : download(harness, &job->output, job->got, job->size)) &&
           memcmp(job->got, job->expected, job->size) == 0;
}

static bool bind_buffers(const struct harness *harness, const vkhist_desc *desc, const uint8_t *pixels,
                         struct job *job)
{
    return harness_buffer_create(harness, &job->input, job->size, false) &&
           upload(harness, pixels, &job->input) &&
           harness_buffer_create(harness, &job->output, job->size, false) &&
           bind_plan(harness, desc,
                     *VKHIST_BUFFERS(.samples = {job->input.handle, 0, job->size},
                                     .output = {job->output.handle, 0, job->size}),
                     &job->counts, &job->binding);
}

static bool bind_images(const struct harness *harness, vkhist_desc desc, const uint8_t *pixels,
                        struct job *job)
{
    job->image =
        (struct harness_image){.format = desc.channels == 1 ? VK_FORMAT_R8_UNORM : VK_FORMAT_R8G8B8A8_UNORM,
                               .width = (uint32_t)desc.width,
                               .height = (uint32_t)desc.height,
                               .texel_size = desc.channels};
    job->output_image = job->image;
    job->output_image.is_output = true;
    desc.format = job->image.format;
    desc.channels = 0;
    return harness_image_create(harness, &job->image, pixels) &&
           harness_image_create(harness, &job->output_image, pixels) &&
           bind_plan(harness, &desc,
                     *VKHIST_BUFFERS(.image = job->image.view, .output_image = job->output_image.view),
                     &job->counts, &job->binding);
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

static bool time_blocking(const struct frames *frames, const vkhist_desc *desc, const vkhist_arrays *arrays,
                          const struct job *job, struct timing *timing)
{
    const uint32_t runs = frames->harness.facts.kind == VKHIST_DEVICE_SOFTWARE ? 1 : RUNS;
    double times[RUNS];
    for (uint32_t run = 0; run < runs; run++) {
        memset(job->got, 0, job->size);
        const double start = seconds_now();
        if (!library_ok(vkhist_correct(frames->harness.context, desc, arrays, NULL, job->got, job->size)))
            return false;
        times[run] = (seconds_now() - start) * 1e6;
        if (memcmp(job->got, job->expected, job->size) != 0)
            return FAILED("the blocking call: the result differs from the CPU's");
    }
    *timing = timing_of(times, runs);
    return true;
}

static bool time_pixels(const struct frames *frames, const uint8_t *pixels, uint32_t channels,
                        const char *work)
{
    const struct harness *harness = &frames->harness;
    const size_t size = (size_t)frames->width * frames->height * channels;
    const vkhist_desc *desc = VKHIST_DESC(.channels = channels, .width = frames->width,
                                          .height = frames->height, .operation = VKHIST_CLAHE);
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = pixels, .samples_size = size);
    struct job jobs[2] = {{.size = size, .expected = malloc(size), .got = malloc(size)}};
    jobs[1] = jobs[0];
    struct runner runners[] = {
        {.name = "vkhist on buffers", .record = record_job, .check = check_job, .subject = &jobs[0]},
        {.name = "vkhist on images", .record = record_job, .check = check_job, .subject = &jobs[1]}};
    struct timing blocking;
    bool good = ((pixels && jobs->expected && jobs->got) || FAILED("out of memory")) &&
                library_ok(vkhist_correct(frames->cpu, desc, arrays, NULL, jobs->expected, size)) &&
                bind_buffers(harness, desc, pixels, &jobs[0]) &&
                bind_images(harness, *desc, pixels, &jobs[1]) && race(harness, &runners[0], 1) &&
                race(harness, &runners[1], 1) && time_blocking(frames, desc, arrays, jobs, &blocking);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        if (good)
            print_row(frames, work, runners[i].name, runners[i].timing);
        destroy_job(harness, &jobs[i]);
    }
    if (good)
        print_row(frames, work, "blocking call", blocking);
    free(jobs->expected);
    free(jobs->got);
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
