/* A linear RGBA16F frame to each drawn scope, through a matrix and sRGB's encoding. */
#include "frames.h"

#include "common/report.h"

#include <stdlib.h>

#define PANEL_WIDTH 512
#define PANEL_HEIGHT 256
#define PANEL_SIZE ((size_t)4 * PANEL_WIDTH * PANEL_HEIGHT)

/* From BT.709's primaries to those of Display P3. */
static const vkhist_transform transform = {
    .encoding = VKHIST_ENCODE_SRGB,
    .matrix = {{0.8225F, 0.1774F, 0}, {0.0332F, 0.9669F, 0}, {0.0171F, 0.0724F, 0.9108F}}};
static const vkhist_scope scope = {.width = PANEL_WIDTH, .height = PANEL_HEIGHT};

struct job {
    struct harness_image panel;
    struct harness_buffer counts;
    vkhist_binding *binding;
    uint8_t expected[PANEL_SIZE], drawn[PANEL_SIZE];
};

static bool record_job(const struct harness *harness, void *data)
{
    return library_ok(vkhist_record_scope(((const struct job *)data)->binding, harness->cmd, &scope));
}

/* A sample on a bin's edge may round to either side of it, so a few pixels may differ by more than a code. */
static bool check_job(const struct harness *harness, void *data)
{
    struct job *job = data;
    if (!harness_image_read(harness, &job->panel, job->drawn))
        return false;
    size_t wrong = 0;
    for (size_t i = 0; i < PANEL_SIZE; i++)
        wrong += abs(job->drawn[i] - job->expected[i]) > 1;
    return wrong < PANEL_SIZE / 1000;
}

static bool create_job(const struct frames *frames, const uint16_t *halves, const struct harness_image *image,
                       vkhist_operation operation, struct job *job)
{
    const struct harness *harness = &frames->harness;
    vkhist_desc desc = {.format = image->format,
                        .width = frames->width,
                        .height = frames->height,
                        .operation = operation,
                        .transform = &transform};
    vkhist_info info = {0};
    job->panel = (struct harness_image){VK_FORMAT_R8G8B8A8_UNORM, PANEL_WIDTH, PANEL_HEIGHT, .texel_size = 4,
                                        .is_output = true};
    if (!library_ok(vkhist_get_info(harness->context, &desc, &info)) ||
        !harness_image_create(harness, &job->panel, job->drawn) ||
        !harness_buffer_create(harness, &job->counts, info.device_counts_size, false) ||
        !library_ok(plan_and_bind(harness->context, &desc,
                                  VKHIST_BUFFERS(.image = image->view, .counts = harness_whole(&job->counts),
                                                 .output_image = job->panel.view),
                                  &job->binding)))
        return false;
    desc.format = 0;
    desc.type = VKHIST_F16;
    desc.channels = 4;
    return library_ok(
        vkhist_draw(frames->cpu, &desc,
                    VKHIST_ARRAYS(.samples = halves,
                                  .samples_size = (size_t)image->texel_size * frames->width * frames->height),
                    &scope, job->expected, PANEL_SIZE));
}

bool time_scopes(const struct frames *frames)
{
    static const char *const names[] = {"histogram", "waveform", "parade", "vectorscope"};
    const struct harness *harness = &frames->harness;
    struct harness_image image = {VK_FORMAT_R16G16B16A16_SFLOAT, frames->width, frames->height,
                                  .texel_size = 8};
    uint16_t *halves = frame_as_halves(frames);
    struct job *jobs = calloc(COUNT_OF(names), sizeof *jobs);
    struct workload workloads[COUNT_OF(names)];
    bool good = halves && jobs ? harness_image_create(harness, &image, halves) : FAILED("out of memory");
    for (uint32_t i = 0; good && i < COUNT_OF(names); i++) {
        workloads[i] = (struct workload){names[i], &jobs[i], record_job, .check = check_job};
        good = create_job(frames, halves, &image, VKHIST_DRAW_HISTOGRAM + i, &jobs[i]);
    }
    good = good && measure(harness, workloads, COUNT_OF(names));
    if (good)
        print_rows(frames, "drawn scopes of RGBA16F", workloads, COUNT_OF(names));
    for (size_t i = 0; jobs && i < COUNT_OF(names); i++) {
        vkhist_binding_destroy(jobs[i].binding);
        harness_buffer_destroy(harness, &jobs[i].counts);
        harness_image_destroy(harness, &jobs[i].panel);
    }
    harness_image_destroy(harness, &image);
    free(jobs);
    free(halves);
    return good;
}
