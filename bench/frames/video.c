/* R, G, B and luma of a video frame, from images and from a buffer; and its HDR10 light levels. */
#include "frames.h"

#include "commands/bench/expected.h"
#include "commands/bench/hash.h"
#include "common/report.h"
#include "common/results.h"

#include <math.h>
#include <stdlib.h>

struct video {
    vkhist_ycbcr layout;
    unsigned char *bytes;
    size_t size;
    struct harness_image planes[2];
    struct harness_buffer buffer;
};

struct job {
    vkhist_arrays expected;
    vkhist_info info;
    struct harness_buffer counts, read_back;
    vkhist_binding *binding;
};

/* `code` is on the scale of 8 bits. P010 fills its further bits with noise, but for flat colours. */
static void write_code(const struct frames *frames, const struct video *video, size_t index, double code)
{
    const double noise =
        frames->content == NOISE || frames->content == PHOTO ? mix((uint32_t)index + 1) * 0x1p-32 - 0.5 : 0;
    if (video->layout == VKHIST_NV12)
        video->bytes[index] = (uint8_t)lround(code);
    else
        ((uint16_t *)(void *)video->bytes)[index] = (uint16_t)(lround(4 * (code + noise)) << 6);
}

/* BT.709 in limited range. Each square has the chroma of its first pixel. */
static void encode(const struct frames *frames, const struct video *video)
{
    const size_t pixels = (size_t)frames->width * frames->height;
    for (size_t i = 0; i < pixels; i++) {
        const uint8_t *rgb = frames->rgba + 4 * i;
        const double luma = (0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2]) / 255;
        const size_t x = i % frames->width;
        const size_t y = i / frames->width;
        write_code(frames, video, i, 16 + 219 * luma);
        if (x % 2 != 0 || y % 2 != 0)
            continue;
        write_code(frames, video, pixels + y / 2 * frames->width + x,
                   128 + 224 * (rgb[2] / 255.0 - luma) / 1.8556);
        write_code(frames, video, pixels + y / 2 * frames->width + x + 1,
                   128 + 224 * (rgb[0] / 255.0 - luma) / 1.5748);
    }
}

static bool create_video(const struct frames *frames, vkhist_ycbcr layout, struct video *video)
{
    const struct harness *harness = &frames->harness;
    const uint32_t size = layout == VKHIST_P010 ? 2 : 1;
    const size_t luma_size = (size_t)frames->width * frames->height * size;
    *video = (struct video){
        .layout = layout,
        .size = luma_size / 2 * 3,
        .planes = {{size == 1 ? VK_FORMAT_R8_UNORM : VK_FORMAT_R16_UNORM, frames->width, frames->height,
                    .texel_size = size},
                   {size == 1 ? VK_FORMAT_R8G8_UNORM : VK_FORMAT_R16G16_UNORM, frames->width / 2,
                    frames->height / 2, .texel_size = 2 * size}},
    };
    video->bytes = malloc(video->size);
    if (!video->bytes)
        return FAILED("out of memory");
    encode(frames, video);
    /* NOLINTBEGIN(clang-analyzer-unix.Malloc): the caller frees the bytes */
    return harness_image_create(harness, &video->planes[0], video->bytes) &&
           harness_image_create(harness, &video->planes[1], video->bytes + luma_size) &&
           harness_buffer_upload(harness, &video->buffer, video->bytes, video->size);
    /* NOLINTEND(clang-analyzer-unix.Malloc) */
}

static bool create_job(const struct frames *frames, const struct video *video, vkhist_desc desc,
                       bool from_images, struct job *job)
{
    const struct harness *harness = &frames->harness;
    if (!library_ok(vkhist_get_info(harness->context, &desc, &job->info)) ||
        !(results_allocate(&job->expected, &job->info, VKHIST_UNWEIGHTED) || FAILED("out of memory")))
        return false;
    job->expected.samples = video->bytes;
    job->expected.samples_size = video->size;
    if (!library_ok(vkhist_count(frames->cpu, &desc, &job->expected)) ||
        !harness_buffer_create(harness, &job->counts, job->info.device_counts_size, false) ||
        !harness_buffer_create(harness, &job->read_back, job->info.cumulative_offset, true))
        return false;
    vkhist_buffers buffers = {.counts = harness_whole(&job->counts)};
    if (from_images) {
        desc.format = video->planes[0].format;
        buffers.image = video->planes[0].view;
        buffers.chroma_images[0] = video->planes[1].view;
    } else {
        buffers.samples = harness_whole(&video->buffer);
    }
    return library_ok(plan_and_bind(harness->context, &desc, &buffers, &job->binding));
}

static bool record_job(const struct harness *harness, void *data)
{
    return library_ok(vkhist_record(((const struct job *)data)->binding, harness->cmd, 0));
}

static bool read_job_back(const struct harness *harness, void *data)
{
    const struct job *job = data;
    harness_barrier(harness);
    harness_copy(harness, &job->counts, &job->read_back, job->read_back.size);
    return true;
}

static bool check_job(const struct harness *harness, void *data)
{
    (void)harness;
    const struct job *job = data;
    return is_expected(&job->expected, &job->info, job->read_back.mapped);
}

static bool time_work(const struct frames *frames, const struct video *video, const char *work,
                      const vkhist_desc *desc)
{
    const struct harness *harness = &frames->harness;
    struct job jobs[2] = {0};
    struct workload workloads[] = {
        {"vkhist on images", &jobs[0], record_job, read_job_back, .check = check_job},
        {"vkhist on a buffer", &jobs[1], record_job, read_job_back, .check = check_job},
    };
    const bool good = create_job(frames, video, *desc, true, &jobs[0]) &&
                      create_job(frames, video, *desc, false, &jobs[1]) &&
                      measure(harness, workloads, COUNT_OF(workloads));
    if (good)
        print_rows(frames, work, workloads, COUNT_OF(workloads));
    for (struct job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        vkhist_binding_destroy(job->binding);
        harness_buffer_destroy(harness, &job->counts);
        harness_buffer_destroy(harness, &job->read_back);
        results_free(&job->expected);
    }
    return good;
}

static bool time_light_levels(const struct frames *frames, const struct video *video)
{
    static const double fractions[] = {0.5, 0.9999};
    return time_work(
        frames, video, "light levels of P010",
        VKHIST_DESC(.ycbcr = VKHIST_P010, .width = frames->width, .height = frames->height,
                    .luma = VKHIST_BT2020,
                    .flags = VKHIST_PQ | VKHIST_LINEAR | VKHIST_STATS | VKHIST_STOPS | VKHIST_CLAMP,
                    .lo = -14, .hi = 14, .bins = 3584, .selected = 1, .select = {VKHIST_MAX_RGB},
                    .fractions = fractions, .fraction_count = COUNT_OF(fractions)));
}

bool time_video(const struct frames *frames)
{
    bool good = true;
    for (vkhist_ycbcr layout = VKHIST_NV12; good && layout <= VKHIST_P010; layout++) {
        struct video video;
        good =
            create_video(frames, layout, &video) &&
            time_work(frames, &video, layout == VKHIST_NV12 ? "RGB and luma of NV12" : "RGB and luma of P010",
                      VKHIST_DESC(.ycbcr = layout, .width = frames->width, .height = frames->height,
                                  .selected = 4,
                                  .select = {VKHIST_RED, VKHIST_GREEN, VKHIST_BLUE, VKHIST_LUMA})) &&
            (layout == VKHIST_NV12 || time_light_levels(frames, &video));
        for (size_t i = 0; i < COUNT_OF(video.planes); i++)
            harness_image_destroy(&frames->harness, &video.planes[i]);
        harness_buffer_destroy(&frames->harness, &video.buffer);
        free(video.bytes);
    }
    return good;
}
