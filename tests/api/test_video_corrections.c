/* A correction of a video frame takes its luma, and keeps to its range. */
#include "support/corrected.h"
#include "support/video.h"

#include <stdlib.h>
#include <string.h>

#define WIDTH 48
#define HEIGHT 40
#define PIXELS ((size_t)WIDTH * HEIGHT)

static uint32_t unit_of(const struct video *video)
{
    return (video->max_code + 1) / 256;
}

/* Dull, with a few codes under black and over white. */
static struct video dull_video(vkhist_desc desc)
{
    desc.width = WIDTH;
    desc.height = HEIGHT;
    struct video video = new_video(desc);
    uint8_t *noise = dull_noise(1, PIXELS);
    for (size_t i = 0; i < PIXELS; i++)
        video.codes[0][i] = (uint16_t)((size_t)noise[i] * unit_of(&video) + i % unit_of(&video));
    video.codes[0][5] = 0;
    video.codes[0][6] = (uint16_t)video.max_code;
    free(noise);
    write_video_bytes(&video);
    return video;
}

/* The codes that all the paths agree on. The caller frees them. */
static uint16_t *corrected(const struct harness *harness, const struct video *video,
                           vkhist_correction correction)
{
    const size_t size = video->bits > 8 ? 2 : 1;
    const struct job job = job_of(video->desc, correction, video->bytes, PIXELS * size);
    uint8_t *bytes = corrected_on_cpu(&job);
    expect_on_every_path(harness, &job, bytes);

    struct video_images images = upload_video(harness, video);
    struct harness_image output = images.planes[0];
    output.is_output = true;
    output = image_with(harness, output, video->bytes);
    struct bound bound =
        record_correction(harness, &images.desc, correction,
                          *VKHIST_BUFFERS(.image = images.planes[0].view, .output_image = output.view));
    uint16_t *codes = allocate(PIXELS * sizeof *codes);
    assert_true(harness_image_read(harness, &output, codes));
    expect_bytes((uint8_t *)codes, bytes, job.size, "an image");
    for (size_t i = 0; size == 1 && i < PIXELS; i++)
        codes[i] = bytes[i];
    for (size_t i = 0; video->desc.ycbcr == VKHIST_P010 && i < PIXELS; i++) {
        assert_int_equal(codes[i] % 64, 0);
        codes[i] /= 64;
    }
    unbind(harness, &bound);
    harness_image_destroy(harness, &output);
    destroy_video_images(harness, &images);
    free(bytes);
    return codes;
}

static uint32_t within_range(const struct video *video, uint32_t code)
{
    const uint32_t unit = unit_of(video);
    return code < 16 * unit ? 16 * unit : code > 235 * unit ? 235 * unit : code;
}

static void a_limited_range_is_filled_and_not_left(void **state)
{
    static const vkhist_operation operations[] = {VKHIST_EQUALIZE, VKHIST_LEVELS, VKHIST_THRESHOLD,
                                                  VKHIST_CLAHE};
    EACH_SEED (i, 0, 2 * COUNT_OF(operations)) {
        const vkhist_operation operation = operations[i / 2];
        trying("operation %d of %s", operation, i % 2 ? "P010" : "NV12");
        struct video video =
            dull_video((vkhist_desc){.ycbcr = i % 2 ? VKHIST_P010 : VKHIST_NV12, .operation = operation});
        uint16_t *codes =
            corrected(*state, &video, (vkhist_correction){.shadows = 0.05, .highlights = 0.05, .clip = 40});
        size_t moved = 0;
        for (size_t k = 0; k < PIXELS; k++) {
            assert_int_equal(codes[k], within_range(&video, codes[k]));
            moved += abs(codes[k] - video.codes[0][k]) > 10 * (int)unit_of(&video);
        }
        assert_true(moved > PIXELS / 2);
        assert_in_range(codes[5], 16 * unit_of(&video),
                        (operation == VKHIST_CLAHE ? 30 : 16) * unit_of(&video));
        assert_int_equal(codes[6], 235 * unit_of(&video));
        free(codes);
        free_video(&video);
    }
}

static void a_frame_matched_to_its_own_counts_stays(void **state)
{
    EACH_SEED (is_deep, 0, 2) {
        struct video video = dull_video(
            (vkhist_desc){.ycbcr = is_deep ? VKHIST_P010 : VKHIST_NV12, .operation = VKHIST_MATCH});
        uint64_t target[1024] = {0};
        for (size_t i = 0; i < PIXELS; i++)
            target[within_range(&video, video.codes[0][i])]++;
        uint16_t *codes = corrected(
            *state, &video,
            (vkhist_correction){.target = target, .target_size = (video.max_code + 1) * sizeof *target});
        for (size_t i = 0; i < PIXELS; i++)
            assert_int_equal(codes[i], within_range(&video, video.codes[0][i]));
        free(codes);
        free_video(&video);
    }
}

static void a_full_range_is_corrected_as_grey_is(void **state)
{
    struct video video = dull_video(
        (vkhist_desc){.ycbcr = VKHIST_P010, .flags = VKHIST_FULL_RANGE, .operation = VKHIST_EQUALIZE});
    const struct job grey = job_of(
        (vkhist_desc){
            .type = VKHIST_U16, .bits = 10, .width = WIDTH, .height = HEIGHT, .operation = VKHIST_EQUALIZE},
        (vkhist_correction){0}, video.codes[0], PIXELS * sizeof(uint16_t));
    uint8_t *expected = corrected_on_cpu(&grey);
    uint16_t *codes = corrected(*state, &video, (vkhist_correction){0});
    expect_bytes((uint8_t *)codes, expected, grey.size, "the luma");
    free(expected);
    free(codes);
    free_video(&video);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limited_range_is_filled_and_not_left),
        cmocka_unit_test(a_frame_matched_to_its_own_counts_stays),
        cmocka_unit_test(a_full_range_is_corrected_as_grey_is),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
