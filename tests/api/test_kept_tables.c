/* A correction's tables: one for each channel, and measured here to be applied there. */
#include "support/corrected.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 40
#define HEIGHT 24
#define PIXELS ((size_t)WIDTH * HEIGHT)

static void each_channel_is_corrected_as_a_grey_picture_of_it(void **state)
{
    uint8_t *rgba = dull_noise(1, (size_t)2 * 4 * PIXELS);
    uint64_t targets[3][256] = {{0}};
    for (size_t i = 0; i < (size_t)2 * 4 * PIXELS; i++) {
        rgba[i] = (uint8_t)(rgba[i] / (i % 4 + 1));
        targets[i % 3][(i * i >> i % 3) % 256]++;
    }
    EACH_SEED (operation, VKHIST_EQUALIZE, VKHIST_MATCH + 1) {
        uint8_t expected[(size_t)2 * 4 * PIXELS];
        uint8_t grey[2 * PIXELS];
        memcpy(expected, rgba, sizeof expected);
        struct job job = job_of(
            (vkhist_desc){
                .width = WIDTH, .height = HEIGHT, .images = 2, .operation = (vkhist_operation)operation},
            (vkhist_correction){.shadows = 0.05, .target_size = sizeof *targets}, grey, sizeof grey);
        for (size_t channel = 0; channel < 3; channel++) {
            for (size_t i = 0; i < sizeof grey; i++)
                grey[i] = rgba[4 * i + channel];
            job.correction.target = targets[channel];
            uint8_t *corrected = corrected_on_cpu(&job);
            for (size_t i = 0; i < sizeof grey; i++)
                expected[4 * i + channel] = corrected[i];
            free(corrected);
        }
        job.desc.channels = 4;
        job.desc.flags = VKHIST_PER_CHANNEL;
        job.correction.target = *targets;
        job.correction.target_size = sizeof targets;
        job.samples = rgba;
        job.size = sizeof expected;
        expect_on_every_path(*state, &job, expected);
    }
    free(rgba);
}

/* The caller frees them. */
static void *measured_by(vkhist_context *context, const struct job *job, size_t size)
{
    void *tables = memset(allocate(size), UNTOUCHED, size);
    expect_ok(vkhist_measure(context, &job->desc,
                             VKHIST_ARRAYS(.samples = job->samples, .samples_size = job->size),
                             &job->correction, tables, size));
    return tables;
}

/* The other picture is a stack of the first, a dark one and the first again. */
static void expect_applied(const struct harness *harness, struct job job, const struct bound *preview)
{
    const size_t size = job.size;
    const size_t table_size = (size_t)preview->info.table_size;
    const char *table = results_at(preview, preview->info.tables_offset);
    uint8_t *corrected = corrected_on_cpu(&job);
    uint8_t *stack = allocate(3 * size);
    memcpy(stack, job.samples, size);
    memcpy(stack + 2 * size, job.samples, size);
    job.desc.images = 3;
    job.desc.lo = job.desc.hi = 0;
    job.correction = (vkhist_correction){.table = table, .table_size = table_size};
    job.samples = stack;
    job.size = 3 * size;
    uint8_t *outputs[] = {corrected_on_cpu(&job), corrected_by(harness->context, &job)};
    expect_bytes(outputs[0], corrected, size, "the first page");
    expect_bytes(outputs[0] + 2 * size, corrected, size, "the last page");
    expect_bytes(outputs[1], outputs[0], job.size, "the blocking call");

    struct harness_buffer input = buffer_with(harness, stack, job.size);
    struct harness_buffer output = buffer_with(harness, NULL, job.size);
    vkhist_binding *binding = NULL;
    expect_ok(plan_and_bind(
        harness->context, &job.desc,
        VKHIST_BUFFERS(.samples = harness_whole(&input), .output = harness_whole(&output),
                       .table = {preview->counts.handle,
                                 (size_t)(table - (const char *)preview->counts.mapped), table_size}),
        &binding));
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record_correction(binding, harness->cmd, NULL));
    assert_true(harness_run(harness));
    expect_bytes(output.mapped, outputs[0], job.size, "the recording");
    vkhist_binding_destroy(binding);
    harness_buffer_destroy(harness, &output);
    harness_buffer_destroy(harness, &input);
    free(outputs[0]);
    free(outputs[1]);
    free(stack);
    free(corrected);
}

static void a_table_is_the_same_everywhere_and_corrects_another_picture(void **state)
{
    const struct harness *harness = *state;
    static const vkhist_desc cases[] = {
        {.channels = 3, .operation = VKHIST_MATCH},
        {.channels = 4, .flags = VKHIST_PER_CHANNEL, .operation = VKHIST_LEVELS},
        {.type = VKHIST_U16, .channels = 1, .operation = VKHIST_CLAHE, .tile_columns = 4, .tile_rows = 3},
        {.type = VKHIST_S16, .channels = 1, .operation = VKHIST_EQUALIZE},
        {.type = VKHIST_F16, .channels = 3, .lo = 0.25, .hi = 300, .operation = VKHIST_CLAHE},
    };
    static const uint64_t target[256] = {[30] = 5, [100] = 9, [220] = 4};
    EACH_SEED (seed, 0, COUNT_OF(cases)) {
        const size_t size = PIXELS * cases[seed].channels * vkhist_type_size(cases[seed].type);
        uint8_t *samples = dull_noise(seed, size);
        struct job job = job_of(
            cases[seed], (vkhist_correction){.shadows = 0.02, .target = target, .target_size = sizeof target},
            samples, size);
        job.desc.width = WIDTH;
        job.desc.height = HEIGHT;
        struct harness_buffer input = buffer_with(harness, samples, size);
        struct bound preview = record_correction(harness, &job.desc, job.correction,
                                                 (vkhist_buffers){.samples = harness_whole(&input)});
        const size_t table_size = (size_t)preview.info.table_size;
        vkhist_context *contexts[] = {open_reference(), open_cpu(), harness->context};
        for (size_t i = 0; i < COUNT_OF(contexts); i++) {
            uint8_t *table = measured_by(contexts[i], &job, table_size);
            expect_bytes(table, results_at(&preview, preview.info.tables_offset), table_size, "the table");
            free(table);
        }
        expect_applied(harness, job, &preview);
        vkhist_destroy(contexts[0]);
        vkhist_destroy(contexts[1]);
        unbind(harness, &preview);
        harness_buffer_destroy(harness, &input);
        free(samples);
    }
}

/* As docs/formats.md has it: a table that was kept must go on working. */
static void a_table_written_by_hand_is_applied(void **state)
{
    (void)state;
    static uint32_t table[65568];
    for (uint32_t code = 0; code < 65536; code++)
        table[code] = 65535 - code;
    memcpy(&table[65537], (float[]){10, 6553.5F}, 8);
    static const float samples[] = {5, 10, 20};
    const struct job job =
        job_of((vkhist_desc){.type = VKHIST_F32, .width = 3, .operation = VKHIST_LEVELS},
               (vkhist_correction){.table = table, .table_size = sizeof table}, samples, sizeof samples);
    uint8_t *got = corrected_on_cpu(&job);
    assert_memory_equal(got, ((float[]){1, 1, 0}), sizeof samples);
    free(got);
}

static void a_table_of_another_kind_is_refused(void **state)
{
    vkhist_context *context = ((struct harness *)*state)->context;
    static uint32_t table[65568] = {256};
    static const struct {
        vkhist_type type;
        size_t size;
        const char *words;
    } cases[] = {{VKHIST_U8, sizeof table, "has 1152 bytes"},
                 {VKHIST_U8, 1152, "level of 256"},
                 {VKHIST_S16, sizeof table, "no window"}};
    uint16_t pixel = 7;
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = &pixel, .samples_size = 2);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(vkhist_correct(
                         context, VKHIST_DESC(.type = cases[i].type, .width = 1, .operation = VKHIST_LEVELS),
                         arrays, VKHIST_CORRECTION(.table = table, .table_size = cases[i].size), &pixel, 2),
                     VKHIST_INVALID, cases[i].words);
    assert_int_equal(pixel, 7);
    expect_error(vkhist_measure(context, VKHIST_DESC(.width = 1, .images = 2, .operation = VKHIST_LEVELS),
                                arrays, NULL, table, 1152),
                 VKHIST_INVALID, "tables_size is 1152");
    expect_error(
        vkhist_get_info(context,
                        VKHIST_DESC(.channels = 3, .flags = VKHIST_PER_CHANNEL, .operation = VKHIST_CLAHE),
                        &(vkhist_info){0}),
        VKHIST_INVALID, "VKHIST_PER_CHANNEL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_channel_is_corrected_as_a_grey_picture_of_it),
        cmocka_unit_test(a_table_is_the_same_everywhere_and_corrects_another_picture),
        cmocka_unit_test(a_table_written_by_hand_is_applied),
        cmocka_unit_test(a_table_of_another_kind_is_refused),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
