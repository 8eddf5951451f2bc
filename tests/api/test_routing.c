/* Where a default context sends each call. The device is a simulated discrete GPU. */
#include "support/random.h"
#include "support/spy/spy.h"

#include <stdlib.h>
#include <string.h>

#define LARGE (2 << 20)

static const vkhist_desc large = {.width = LARGE};
static const vkhist_desc tiny = {.width = 999};
static unsigned char *noise;

static vkhist_context *open_default(const struct harness *harness, uint32_t threads)
{
    spied_vulkan(harness);
    return open_with(VKHIST_OPTIONS(.max_threads = threads));
}

/* Also checks the result. The spy counts on one thread at a time, so this waits for the other. */
static bool runs_on_device(vkhist_context *context, const vkhist_desc *desc, struct faults planned)
{
    const struct inputs inputs = {.samples = noise};
    struct results expected = cpu_results(desc, inputs);
    struct results got = new_results(context, desc, inputs);
    vkhist_strategy ran = VKHIST_STRATEGY_AUTO;
    got.arrays.strategy = &ran;
    faults = planned;
    const vkhist_status status = vkhist_count(context, desc, &got.arrays);
    vkhist_trim(context);
    faults.last = 0;
    if (status.code == VKHIST_OK) {
        assert_int_not_equal(ran, VKHIST_STRATEGY_AUTO);
        expect_results(got, &expected, "routed");
    } else {
        expect_error(status, VKHIST_OUT_OF_MEMORY, "host memory");
        assert_int_equal(ran, VKHIST_STRATEGY_AUTO);
        free_results(&got);
    }
    free_results(&expected);
    return ran != VKHIST_STRATEGY_CPU && ran != VKHIST_STRATEGY_AUTO;
}

static bool is_on_device(vkhist_context *context, const vkhist_desc *desc)
{
    return runs_on_device(context, desc, (struct faults){0});
}

static void the_cpu_takes_a_tiny_input_and_the_first_large_one(void **state)
{
    vkhist_context *context = open_default(*state, 2);
    assert_false(is_on_device(context, &tiny));
    assert_int_equal(spied.pipelines, 0);
    assert_false(is_on_device(context, &large));
    assert_int_equal(spied.submissions, 0);
    const size_t pipelines = spied.pipelines;
    assert_true(is_on_device(context, &large));
    assert_int_equal(spied.pipelines, pipelines);
    assert_false(is_on_device(context, &tiny));
    vkhist_destroy(context);
    assert_int_equal(spied.live, 0);
}

static void with_no_thread_the_call_compiles(void **state)
{
    vkhist_context *context = open_default(*state, 1);
    assert_true(is_on_device(context, &large));
    vkhist_destroy(context);
}

static void what_is_named_is_obeyed(void **state)
{
    const struct harness *harness = *state;
    vkhist_context *context = open_default(harness, 2);
    assert_true(is_on_device(context, VKHIST_DESC(.width = 999, .strategy = VKHIST_STRATEGY_PRIVATE)));
    vkhist_destroy(context);
    context = open_gpu(NULL);
    assert_true(is_on_device(context, &tiny) && is_on_device(harness->context, &tiny));
    vkhist_destroy(context);
}

static void what_a_device_could_round_otherwise_stays_on_the_cpu(void **state)
{
    const vkhist_desc descs[] = {
        {.width = LARGE, .flags = VKHIST_STATS},
        {.type = VKHIST_F16,
         .channels = 3,
         .width = LARGE / 6,
         .selected = 1,
         .select = {VKHIST_LUMA},
         .hi = 1},
    };
    vkhist_context *context = open_default(*state, 1);
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        assert_false(is_on_device(context, &descs[i]));
    assert_int_equal(spied.pipelines, 0);
    vkhist_destroy(context);
}

/* This one is lavapipe, and far slower than it says. */
static void a_device_that_proves_slow_is_left(void **state)
{
    if (!strstr(((struct harness *)*state)->facts.name, "llvmpipe"))
        skip();
    vkhist_context *context = open_default(*state, 1);
    struct results got = new_results(context, &large, (struct inputs){.samples = noise});
    vkhist_strategy ran = VKHIST_STRATEGY_AUTO;
    got.arrays.strategy = &ran;
    int calls = 0;
    for (; ran != VKHIST_STRATEGY_CPU && calls < 30; calls++)
        expect_ok(vkhist_count(context, &large, &got.arrays));
    assert_in_range(calls, 3, 29);
    free_results(&got);
    vkhist_destroy(context);
}

/* First each step of getting ready fails, and then each of a call on the device. */
static void the_cpu_takes_over_from_any_fault(void **state)
{
    vkhist_context *context = open_default(*state, 2);
    for (int sweep = 0; sweep < 2; sweep++) {
        size_t call = 0;
        do {
            trying("call %zu", ++call);
            runs_on_device(context, &large, (struct faults){.first = call, .last = call});
        } while (faults.failures != 0);
        assert_in_range(call, 10, 200);
    }
    assert_true(is_on_device(context, &large));
    assert_false(runs_on_device(context, &large, (struct faults){.drops_dispatches = true}));
    assert_false(is_on_device(context, &large));
    vkhist_destroy(context);
    assert_int_equal(spied.live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_takes_a_tiny_input_and_the_first_large_one),
        cmocka_unit_test(with_no_thread_the_call_compiles),
        cmocka_unit_test(what_is_named_is_obeyed),
        cmocka_unit_test(what_a_device_could_round_otherwise_stays_on_the_cpu),
        cmocka_unit_test(a_device_that_proves_slow_is_left),
        cmocka_unit_test(the_cpu_takes_over_from_any_fault),
    };
    struct random random = seeded(1);
    noise = random_bytes(&random, LARGE);
    const int failures = cmocka_run_group_tests(tests, harness_setup, harness_teardown);
    free(noise);
    return failures;
}
