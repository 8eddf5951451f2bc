/* A correction on a discrete GPU, which travels both ways in chunks. The device is simulated. */
#include "support/corrected.h"
#include "support/spy/spy.h"

#include <stdlib.h>
#include <string.h>

#define SIZE (1 << 20)

static vkhist_context *open_chunked(const struct harness *harness, uint64_t chunk_size)
{
    const vkhist_vulkan vulkan = spied_vulkan(harness);
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, VKHIST_OPTIONS(.chunk_size = chunk_size, .max_threads = 3), &context));
    return context;
}

static void chunks_of_rows_of_images_and_of_one_row(void **state)
{
    static const vkhist_rect regions[] = {{1, 2, 499, 190}, {0, 0, 33, 7}, {5, 5, 491, 3}};
    static const uint64_t chunk_sizes[] = {300000, 2000, 700};
    uint8_t *noise = dull_noise(1, SIZE);
    keep_pipelines();
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        vkhist_context *context = open_chunked(*state, chunk_sizes[i]);
        const struct job job = {{.channels = 3,
                                 .width = 501,
                                 .height = 200,
                                 .images = 3,
                                 .pitch = 1511,
                                 .region = regions[i],
                                 .flags = VKHIST_MASKED,
                                 .operation = VKHIST_EQUALIZE},
                                {0},
                                noise,
                                noise,
                                SIZE};
        uint8_t *got = corrected_by(context, &job);
        assert_true(spied.submissions >= 3);
        uint8_t *expected = corrected_on_cpu(&job);
        expect_bytes(got, expected, SIZE, "in chunks");
        free(expected);
        free(got);
        vkhist_destroy(context);
    }
    drop_pipelines(*state);
    free(noise);
}

/* By the last submission, some chunks have been written already. */
static void a_failure_half_way_back_leaves_the_output_as_it_was(void **state)
{
    enum {
        CHUNKS = 6,
        CHUNK = 64,
        PIXELS = CHUNKS * CHUNK
    };
    uint8_t *before = dull_noise(2, sizeof(uint8_t[2][PIXELS]));
    keep_pipelines();
    EACH_SEED (story, 0, 4 * (2UL * CHUNKS - 1)) {
        const size_t submission = 1 + story / 4;
        const bool is_lost = story & 1;
        uint8_t pixels[2][PIXELS];
        memcpy(pixels, before, sizeof pixels);
        vkhist_context *context = open_chunked(*state, CHUNK);
        *(is_lost ? &faults.dropped_submission : &faults.submission) = submission;
        trying("story %zu", (size_t)story);
        expect_error(vkhist_correct(context, VKHIST_DESC(.width = PIXELS, .operation = VKHIST_EQUALIZE),
                                    VKHIST_ARRAYS(.samples = pixels[0], .samples_size = PIXELS), NULL,
                                    pixels[story / 2 & 1], PIXELS),
                     is_lost ? VKHIST_DEVICE_LOST : VKHIST_OUT_OF_MEMORY, " ");
        assert_memory_equal(pixels, before, sizeof pixels);
        vkhist_destroy(context);
        assert_int_equal(spied.live, 0);
    }
    drop_pipelines(*state);
    free(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_of_rows_of_images_and_of_one_row),
        cmocka_unit_test(a_failure_half_way_back_leaves_the_output_as_it_was),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
