/* Fails each allocation and each Vulkan call in turn. An error must come back, with the caller's memory as it
 * was and nothing leaked; and then the context works again, or says that it cannot. */
#include "support/random.h"
#include "support/spy/spy.h"

#include <stdlib.h>
#include <string.h>

#define INPUT_SIZE (1 << 20)
#define PATTERN 0xa5

struct outputs {
    uint64_t counts[300];
    vkhist_sums sums[300];
    vkhist_stats stats;
    vkhist_exposure exposure;
    double median;
    unsigned char bytes[INPUT_SIZE];
};

struct scene {
    const struct harness *harness;
    vkhist_context *context;
    const unsigned char *input;
    struct outputs *out;
};

struct story {
    vkhist_status (*tell)(const struct scene *scene, const vkhist_desc *desc);
    vkhist_desc desc;
    vkhist_options options;
};

static vkhist_arrays arrays_of(const struct scene *scene, const vkhist_desc *desc)
{
    struct outputs *out = scene->out;
    return *VKHIST_ARRAYS(.samples = scene->input, .samples_size = INPUT_SIZE,
                          .weights = desc->weights ? scene->input : NULL, .weights_size = INPUT_SIZE,
                          .counts = out->counts, .counts_size = sizeof out->counts, .sums = out->sums,
                          .sums_size = sizeof out->sums, .stats = &out->stats,
                          .stats_size = sizeof out->stats);
}

static vkhist_status count(const struct scene *scene, const vkhist_desc *desc)
{
    const vkhist_arrays arrays = arrays_of(scene, desc);
    return vkhist_count(scene->context, desc, &arrays);
}

static vkhist_status meter(const struct scene *scene, const vkhist_desc *desc)
{
    const vkhist_arrays arrays = arrays_of(scene, desc);
    return vkhist_meter(scene->context, desc, &arrays, VKHIST_METERING(.flags = VKHIST_RESET),
                        &scene->out->exposure);
}

static vkhist_status correct(const struct scene *scene, const vkhist_desc *desc)
{
    static const uint64_t target[256] = {[10] = 1, [99] = 2, [200] = 1};
    const vkhist_arrays arrays = arrays_of(scene, desc);
    return vkhist_correct(scene->context, desc, &arrays,
                          VKHIST_CORRECTION(.target = target, .target_size = sizeof target),
                          scene->out->bytes, INPUT_SIZE);
}

static vkhist_status record(const struct scene *scene, const vkhist_desc *desc)
{
    const struct harness *harness = scene->harness;
    struct harness_buffer samples =
        buffer_with(harness, scene->input, (size_t)info_of(scene->context, desc).samples_size);
    struct harness_buffer counts =
        buffer_with(harness, NULL, (size_t)info_of(scene->context, desc).device_counts_size);
    vkhist_plan *plan = NULL;
    vkhist_binding *binding = NULL;
    vkhist_status status = vkhist_plan_create(scene->context, desc, &plan);
    if (status.code == VKHIST_OK)
        status = vkhist_binding_create(
            plan, VKHIST_BUFFERS(.samples = harness_whole(&samples), .counts = harness_whole(&counts)),
            &binding);
    assert_true((binding != NULL) == (status.code == VKHIST_OK));
    if (binding) {
        assert_true(harness_begin(harness) && library_ok(vkhist_record(binding, harness->cmd, 0)) &&
                    harness_run(harness));
        memcpy(scene->out->bytes, counts.mapped, desc->bins * sizeof(uint32_t));
    }
    vkhist_binding_destroy(binding);
    vkhist_plan_destroy(plan);
    harness_buffer_destroy(harness, &samples);
    harness_buffer_destroy(harness, &counts);
    return status;
}

static vkhist_status find_median(const struct scene *scene, const vkhist_desc *desc)
{
    (void)desc;
    return vkhist_quantiles(VKHIST_HISTOGRAM(.axis = {.bins = 2, .hi = 2}, .counts = (uint64_t[]){1, 3}),
                            &(double){0.5}, &scene->out->median, 1);
}

static vkhist_status list_devices(const struct scene *scene, const vkhist_desc *desc)
{
    (void)desc;
    vkhist_facts first = {0};
    uint32_t found = 0;
    const vkhist_status status = vkhist_list_devices(&first, 1, &found);
    if (status.code == VKHIST_OK && found == 0)
        return (vkhist_status){VKHIST_NO_DEVICE, "the list is empty"};
    if (status.code == VKHIST_OK)
        memcpy(scene->out->bytes, first.name, sizeof first.name);
    return status;
}

static vkhist_status open_scene(struct scene *scene, const struct story *story, const vkhist_vulkan *vulkan)
{
    vkhist_options options = story->options;
    scene->context = (vkhist_context *)scene;
    const vkhist_status status = options.pick == VKHIST_PICK_BEST
                                     ? vkhist_import(vulkan, &options, &scene->context)
                                     : vkhist_create(&options, &scene->context);
    assert_true((scene->context != NULL) == (status.code == VKHIST_OK));
    return status;
}

static vkhist_status tell(const struct scene *scene, const struct story *story)
{
    vkhist_desc desc = story->desc;
    return story->tell ? story->tell(scene, &desc) : (vkhist_status){.code = VKHIST_OK};
}

static void expect_outputs(const struct outputs *got, const struct outputs *expected)
{
    if (memcmp((const void *)got, (const void *)expected, sizeof *got) != 0)
        fail_with("the outputs are wrong after a fault in %s", faults.latest);
}

/* Then there is no device, whatever the loader says. */
static bool loader_failed(void)
{
    return strstr(faults.latest, "Instance") != NULL;
}

/* `known` is the outputs before and after a good run. Returns whether anything failed. */
static bool tell_with(struct scene *scene, const struct story *story, struct faults planned,
                      const struct outputs known[2])
{
    const vkhist_vulkan vulkan = spied_vulkan(scene->harness);
    faults = planned;
    *scene->out = known[0];
    vkhist_status status = open_scene(scene, story, &vulkan);
    if (status.code == VKHIST_OK)
        status = tell(scene, story);
    faults.last = 0;
    if (status.code == VKHIST_OK) {
        /* The library has a way round some faults, but none round a lost device. */
        assert_false(planned.loses_device && faults.failures != 0);
    } else {
        const bool is_lost =
            planned.loses_device || (status.code == VKHIST_DEVICE_LOST && planned.last != planned.first);
        const vkhist_code code = loader_failed() ? VKHIST_NO_DEVICE : VKHIST_OUT_OF_MEMORY;
        expect_error(status, is_lost ? VKHIST_DEVICE_LOST : code, " ");
        expect_outputs(scene->out, &known[0]);
        if (scene->context && is_lost)
            expect_error(tell(scene, story), VKHIST_DEVICE_LOST, "destroy the context");
        else if (scene->context)
            status = tell(scene, story);
        assert_true(status.code == VKHIST_OK || is_lost || !scene->context);
    }
    expect_outputs(scene->out, &known[status.code == VKHIST_OK]);
    vkhist_destroy(scene->context);
    if (spied.live != 0)
        fail_with("%zu things are left after a fault in %s", spied.live, faults.latest);
    return faults.failures != 0;
}

/* Each call fails once; fails with all those after it; and finds the device lost. */
static void sweep(const struct harness *harness, struct story story)
{
    struct random random = seeded(1);
    unsigned char *input = random_bytes(&random, INPUT_SIZE);
    struct outputs *outputs = memset(allocate(sizeof(struct outputs[3])), PATTERN, sizeof(struct outputs[3]));
    struct scene scene = {harness, NULL, input, &outputs[1]};
    const vkhist_vulkan vulkan = spied_vulkan(harness);
    if (story.options.pick == VKHIST_PICK_BEST)
        keep_pipelines();
    expect_ok(open_scene(&scene, &story, &vulkan));
    expect_ok(tell(&scene, &story));
    vkhist_destroy(scene.context);
    const size_t calls = faults.calls;
    assert_in_range(calls, 2, 300);
    scene.out = &outputs[2];
    EACH_SEED (call, 1, calls + 1) {
        trying("call %zu of %zu", (size_t)call, calls);
        assert_true(tell_with(&scene, &story, (struct faults){.first = call, .last = call}, outputs));
        assert_true(tell_with(&scene, &story, (struct faults){.first = call, .last = SIZE_MAX}, outputs));
        if (story.options.pick == VKHIST_PICK_BEST)
            tell_with(&scene, &story, (struct faults){.first = call, .last = SIZE_MAX, .loses_device = true},
                      outputs);
    }
    drop_pipelines(harness);
    free(outputs);
    free(input);
}

static void finding_and_creating_devices(void **state)
{
    sweep(*state, (struct story){.options.pick = VKHIST_PICK_VULKAN});
    sweep(*state, (struct story){list_devices, .options.pick = VKHIST_PICK_CPU});
}

static void counting_in_chunks(void **state)
{
    sweep(*state, (struct story){count, {.width = 450}, {.chunk_size = 100}});
}

static void counting_where_the_input_lies(void **state)
{
    sweep(*state, (struct story){count,
                                 {.type = VKHIST_U32, .bins = 16, .width = INPUT_SIZE / 4},
                                 {.chunk_size = INPUT_SIZE / 2}});
}

static void counting_in_two_passes_with_weights_and_statistics(void **state)
{
    sweep(*state, (struct story){count, .desc = {.type = VKHIST_F16,
                                                 .width = 99,
                                                 .flags = VKHIST_STATS,
                                                 .weights = VKHIST_WEIGHTS_U8}});
}

static void counting_in_slices(void **state)
{
    sweep(*state,
          (struct story){count, {.width = 99, .weights = VKHIST_WEIGHTS_U8}, {.max_buffer_range = 16384}});
}

static void metering_and_correcting(void **state)
{
    sweep(*state, (struct story){meter, .desc = {.width = 99, .flags = VKHIST_SRGB}});
    sweep(*state, (struct story){correct, .desc = {.width = 99, .operation = VKHIST_MATCH}});
}

static void planning_and_binding(void **state)
{
    sweep(*state, (struct story){record, .desc = {.type = VKHIST_U32,
                                                  .width = 99,
                                                  .bins = 20,
                                                  .flags = VKHIST_LOG,
                                                  .lo = 1,
                                                  .hi = 4e9,
                                                  .strategy = VKHIST_STRATEGY_PARTITION}});
}

static void working_on_the_cpu(void **state)
{
    static const vkhist_pick picks[] = {VKHIST_PICK_CPU, VKHIST_PICK_REFERENCE};
    for (size_t i = 0; i < COUNT_OF(picks); i++) {
        const vkhist_options cpu = {.pick = picks[i], .max_threads = 3};
        sweep(*state, (struct story){count, {.width = 99999, .flags = VKHIST_AUTO_RANGE}, cpu});
        sweep(*state, (struct story){meter, {.width = 99, .flags = VKHIST_SRGB}, cpu});
        sweep(*state, (struct story){correct, {.width = 99, .operation = VKHIST_MATCH}, cpu});
        sweep(*state, (struct story){correct, {.width = 32, .height = 32, .operation = VKHIST_CLAHE}, cpu});
    }
    sweep(*state, (struct story){find_median, .options.pick = VKHIST_PICK_CPU});
}

/* Its first trial makes every kind of call that it ever does. */
static void tuning(void **state)
{
    const struct harness *harness = *state;
    keep_pipelines();
    EACH_SEED (call, 1, 70) {
        const vkhist_vulkan vulkan = spied_vulkan(harness);
        vkhist_context *context = NULL;
        char profile[VKHIST_MAX_PROFILE_SIZE] = "as it was";
        expect_ok(vkhist_import(&vulkan, NULL, &context));
        faults = (struct faults){.first = call, .last = SIZE_MAX};
        const vkhist_code code = vkhist_tune(context, profile, sizeof profile).code;
        assert_true(code == VKHIST_OUT_OF_MEMORY || code == VKHIST_DEVICE_LOST);
        assert_string_equal(profile, "as it was");
        vkhist_destroy(context);
        assert_int_equal(spied.live, 0);
    }
    faults.last = 0;
    drop_pipelines(harness);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finding_and_creating_devices),
        cmocka_unit_test(counting_in_chunks),
        cmocka_unit_test(counting_where_the_input_lies),
        cmocka_unit_test(counting_in_two_passes_with_weights_and_statistics),
        cmocka_unit_test(counting_in_slices),
        cmocka_unit_test(metering_and_correcting),
        cmocka_unit_test(planning_and_binding),
        cmocka_unit_test(working_on_the_cpu),
        cmocka_unit_test(tuning),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
