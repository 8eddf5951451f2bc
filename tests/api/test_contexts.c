/* Finding devices, and contexts beside each other and on several threads. */
#include "support/engine.h"
#include "support/support.h"
#include "vkhist_vulkan.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static vkhist_facts facts_picked_by(const vkhist_options *options)
{
    vkhist_context *context = NULL;
    expect_ok(vkhist_create(options, &context));
    vkhist_facts facts = facts_of(context);
    vkhist_destroy(context);
    return facts;
}

static void a_listed_device_is_found_by_index_and_by_name(void **state)
{
    (void)state;
    vkhist_facts first = {0};
    uint32_t count = 0;
    expect_ok(vkhist_list_devices(&first, 1, &count));
    assert_true(count >= 1);
    assert_string_equal(facts_picked_by(VKHIST_OPTIONS(.pick = VKHIST_PICK_INDEX)).name, first.name);

    char part[sizeof first.name] = {0};
    for (size_t i = 1; first.name[i]; i++)
        part[i - 1] = (char)toupper((unsigned char)first.name[i]);
    assert_string_equal(facts_picked_by(VKHIST_OPTIONS(.pick = VKHIST_PICK_NAME, .name = part)).name,
                        first.name);

    vkhist_context *context = NULL;
    expect_error(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_INDEX, .index = count), &context),
                 VKHIST_NO_DEVICE, "index");
    expect_error(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_NAME, .name = "abacus"), &context),
                 VKHIST_NO_DEVICE, "abacus");
    assert_null(context);
}

static void the_default_is_vulkan_and_the_cpu_says_what_it_is(void **state)
{
    (void)state;
    assert_int_not_equal(facts_picked_by(NULL).kind, VKHIST_DEVICE_CPU);
    vkhist_context *cpu = open_cpu();
    assert_int_equal(facts_of(cpu).kind, VKHIST_DEVICE_CPU);
    assert_int_equal(info_of(cpu, VKHIST_DESC(.strategy = VKHIST_STRATEGY_CACHE)).strategy,
                     VKHIST_STRATEGY_CPU);
    vkhist_destroy(cpu);
}

/* With one thread, a GPU would get this call at once. */
static void a_software_driver_is_there_to_record_and_the_cpu_counts(void **state)
{
    if (facts_of(*state).kind != VKHIST_DEVICE_SOFTWARE)
        skip();
    static const uint8_t zeros[1 << 22];
    vkhist_context *context = open_with(VKHIST_OPTIONS(.max_threads = 1));
    const vkhist_desc *desc = VKHIST_DESC(.width = sizeof zeros);
    struct results results = new_results(context, desc, (struct inputs){.samples = zeros});
    vkhist_strategy ran = VKHIST_STRATEGY_AUTO;
    results.arrays.strategy = &ran;
    expect_ok(vkhist_count(context, desc, &results.arrays));
    assert_int_equal(ran, VKHIST_STRATEGY_CPU);
    vkhist_plan *plan = NULL;
    expect_ok(vkhist_plan_create(context, desc, &plan));
    vkhist_plan_destroy(plan);
    free_results(&results);
    vkhist_destroy(context);
}

static void a_contexts_handles_can_be_imported_unless_it_is_on_the_cpu(void **state)
{
    vkhist_vulkan vulkan = {0};
    vkhist_context *context = NULL;
    expect_ok(vkhist_get_vulkan(*state, &vulkan));
    expect_error(vkhist_import(&vulkan, VKHIST_OPTIONS(.flags = 2), &context), VKHIST_INVALID,
                 "options.flags");
    expect_ok(vkhist_import(&vulkan, NULL, &context));
    assert_string_equal(facts_of(context).name, facts_of(*state).name);
    assert_int_equal(facts_of(context).import_alignment, facts_of(*state).import_alignment);
    vkhist_destroy(context);
    context = open_cpu();
    expect_error(vkhist_get_vulkan(context, &vulkan), VKHIST_UNSUPPORTED, "on the CPU");
    vkhist_destroy(context);
}

struct worker {
    vkhist_context *context; /* NULL to make its own */
    size_t size;
    uint8_t value;
    unsigned right;
};

enum {
    WORKERS = 4,
    ROUNDS = 20
};

/* cmocka's checks are not for threads, so this only counts the right answers. */
static void *work(void *argument)
{
    struct worker *worker = argument;
    vkhist_context *own = NULL;
    if (!worker->context)
        vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_VULKAN), &own);
    uint8_t *samples = malloc(worker->size);
    if (samples)
        memset(samples, worker->value, worker->size);
    for (int round = 0; samples && round < ROUNDS; round++) {
        uint64_t counts[256];
        vkhist_status status = vkhist_count(own ? own : worker->context, VKHIST_DESC(.width = worker->size),
                                            VKHIST_ARRAYS(.samples = samples, .samples_size = worker->size,
                                                          .counts = counts, .counts_size = sizeof counts));
        worker->right += status.code == VKHIST_OK && counts[worker->value] == worker->size;
    }
    free(samples);
    vkhist_destroy(own);
    return NULL;
}

static void run_workers(vkhist_context *shared, size_t size)
{
    struct worker workers[WORKERS];
    pthread_t threads[WORKERS];
    for (int i = 0; i < WORKERS; i++) {
        workers[i] = (struct worker){.context = shared, .size = size, .value = (uint8_t)i};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < WORKERS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < WORKERS; i++)
        assert_int_equal(workers[i].right, ROUNDS);
}

static void threads_may_share_a_context(void **state)
{
    run_workers(*state, 200000);
    static const vkhist_pick picks[] = {VKHIST_PICK_CPU, VKHIST_PICK_BEST};
    for (size_t i = 0; i < COUNT_OF(picks); i++) {
        vkhist_context *context = open_with(VKHIST_OPTIONS(.pick = picks[i], .max_threads = 2));
        /* Enough for a GPU to be readied meanwhile. */
        run_workers(context, 2 << 20);
        vkhist_destroy(context);
    }
}

static void threads_may_each_make_a_context(void **state)
{
    (void)state;
    run_workers(NULL, 10000);
}

static void an_instance_for_vulkan_1_0_is_refused_at_once(void **state)
{
    (void)state;
    void *engine = engine_create(VK_API_VERSION_1_0);
    vkhist_context *context = NULL;
    const vkhist_status status = vkhist_import(&((struct harness *)engine)->vulkan, NULL, &context);
    vkhist_destroy(context);
    engine_teardown(&engine);
    expect_error(status, VKHIST_UNSUPPORTED, "needs 1.1");
}

/* It comes last, since it leaves the process with no driver. */
static void with_a_broken_manifest_the_default_is_the_cpu(void **state)
{
    (void)state;
    static const char *const manifests[] = {"{\"ICD\": ", "", "[]", "{\"file_format_version\": \"1.0.0\"}"};
    char path[64];
    snprintf(path, sizeof path, "broken-%d.json", (int)getpid());
    assert_int_equal(setenv("VK_DRIVER_FILES", path, 1) | setenv("VK_ICD_FILENAMES", path, 1), 0);
    for (size_t i = 0; i < COUNT_OF(manifests); i++) {
        FILE *file = fopen(path, "w");
        assert_true(file && fputs(manifests[i], file) >= 0 && fclose(file) == 0);
        vkhist_context *best = NULL;
        vkhist_context *vulkan = NULL;
        uint32_t count = 7;
        const vkhist_status statuses[] = {vkhist_create(NULL, &best), vkhist_list_devices(NULL, 0, &count),
                                          vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_VULKAN), &vulkan)};
        remove(path);
        trying("%s", manifests[i]);
        expect_ok(statuses[0]);
        assert_int_equal(facts_of(best).kind, VKHIST_DEVICE_CPU);
        vkhist_destroy(best);
        expect_ok(statuses[1]);
        assert_int_equal(count, 0);
        expect_error(statuses[2], VKHIST_NO_DEVICE, "driver");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listed_device_is_found_by_index_and_by_name),
        cmocka_unit_test(the_default_is_vulkan_and_the_cpu_says_what_it_is),
        cmocka_unit_test(a_software_driver_is_there_to_record_and_the_cpu_counts),
        cmocka_unit_test(a_contexts_handles_can_be_imported_unless_it_is_on_the_cpu),
        cmocka_unit_test(threads_may_share_a_context),
        cmocka_unit_test(threads_may_each_make_a_context),
        cmocka_unit_test(an_instance_for_vulkan_1_0_is_refused_at_once),
        cmocka_unit_test(with_a_broken_manifest_the_default_is_the_cpu),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
