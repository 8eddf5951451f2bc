/* When a context's threads start and end, and what becomes of them in a forked child. */
#include "support/spy/spy.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define LARGE (1 << 20)

static uint8_t ramp[LARGE];

/* With no check of cmocka's, for other threads and for children. */
static bool counts_ramp(vkhist_context *context, size_t size)
{
    uint64_t counts[256] = {0};
    bool is_right = vkhist_count(context, VKHIST_DESC(.width = size),
                                 VKHIST_ARRAYS(.samples = ramp, .samples_size = size, .counts = counts,
                                               .counts_size = sizeof counts))
                        .code == VKHIST_OK;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        is_right = is_right && counts[i] == size / 256;
    return is_right;
}

static void they_start_at_first_need_up_to_the_cap_and_end_with_the_context(void **state)
{
    static const vkhist_pick picks[] = {VKHIST_PICK_CPU, VKHIST_PICK_VULKAN};
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t cap = i < 2 ? 1 : 4;
        spied_vulkan(*state);
        vkhist_context *context =
            open_with(VKHIST_OPTIONS(.pick = picks[i % 2], .max_threads = cap, .flags = VKHIST_ALWAYS_COPY));
        const size_t openers = picks[i % 2] == VKHIST_PICK_VULKAN;
        assert_true(counts_ramp(context, 1024));
        assert_int_equal(spied.threads, openers);
        assert_true(counts_ramp(context, LARGE) && counts_ramp(context, LARGE));
        assert_int_equal(spied.threads, openers + cap - 1);
        vkhist_destroy(context);
        assert_int_equal(spied.live, 0);
    }
}

static void a_device_is_opened_on_a_thread_of_its_own_if_one_can_start(void **state)
{
    for (int refuses = 0; refuses < 2; refuses++) {
        spied_vulkan(*state);
        faults.refuses_threads = refuses;
        vkhist_context *context = open_with(VKHIST_OPTIONS(.pick = VKHIST_PICK_VULKAN));
        assert_int_equal(pthread_equal(spied.opener, pthread_self()) != 0, refuses);
        vkhist_destroy(context);
        assert_int_equal(spied.live, 0);
    }
}

static void recording_starts_none(void **state)
{
    const struct harness *harness = *state;
    const vkhist_vulkan vulkan = spied_vulkan(harness);
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, VKHIST_OPTIONS(.max_threads = 4), &context));
    struct results got = results_recorded(harness, context, VKHIST_DESC(.width = LARGE),
                                          (struct inputs){.samples = ramp}, (struct placement){0});
    assert_int_equal(got.arrays.counts[7], LARGE / 256);
    assert_int_equal(spied.threads, 0);
    free_results(&got);
    vkhist_destroy(context);
}

static void one_that_cannot_start_is_no_error(void **state)
{
    spied_vulkan(*state);
    vkhist_context *context = open_cpu();
    faults.refuses_threads = true;
    assert_true(counts_ramp(context, LARGE));
    faults.refuses_threads = false;
    assert_true(counts_ramp(context, LARGE));
    assert_int_equal(spied.threads, 2);
    vkhist_destroy(context);
}

struct caller {
    vkhist_context *context;
    atomic_bool stops, was_wrong;
};

static void *call_until_stopped(void *data)
{
    struct caller *caller = data;
    while (!caller->stops) {
        if (!counts_ramp(caller->context, LARGE / 4))
            caller->was_wrong = true;
    }
    return NULL;
}

/* Another thread is in a call meanwhile, so some children find the context's locks taken. */
static void a_cpu_context_works_in_a_forked_child(void **state)
{
    (void)state;
    struct caller caller = {.context = open_cpu()};
    pthread_t thread;
    assert_true(counts_ramp(caller.context, LARGE));
    assert_int_equal(pthread_create(&thread, NULL, call_until_stopped, &caller), 0);
    int failures = 0;
    for (int i = 0; i < 20; i++) {
        const pid_t child = fork();
        if (child == 0) {
            alarm(60);
            const bool is_right = i % 4 == 0 || counts_ramp(caller.context, LARGE);
            vkhist_destroy(caller.context);
            _exit(!is_right);
        }
        int status = -1;
        failures += child < 0 || waitpid(child, &status, 0) != child || status != 0;
    }
    caller.stops = true;
    pthread_join(thread, NULL);
    vkhist_destroy(caller.context);
    assert_int_equal(failures, 0);
    assert_false(caller.was_wrong);
}

/* An app may block a signal after the threads have started, to wait for it. One of them would die of it. */
static void they_take_none_of_the_apps_signals(void **state)
{
    (void)state;
    const pid_t child = fork();
    if (child == 0) {
        sigset_t one;
        sigemptyset(&one);
        sigaddset(&one, SIGUSR1);
        const bool counted = counts_ramp(open_cpu(), LARGE);
        pthread_sigmask(SIG_BLOCK, &one, NULL);
        kill(getpid(), SIGUSR1);
        _exit(!counted || sigwait(&one, &(int){0}) != 0);
    }
    int status = -1;
    assert_true(child > 0 && waitpid(child, &status, 0) == child);
    assert_int_equal(status, 0);
}

int main(void)
{
    for (size_t i = 0; i < LARGE; i++)
        ramp[i] = (uint8_t)i;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_start_at_first_need_up_to_the_cap_and_end_with_the_context),
        cmocka_unit_test(a_device_is_opened_on_a_thread_of_its_own_if_one_can_start),
        cmocka_unit_test(recording_starts_none),
        cmocka_unit_test(one_that_cannot_start_is_no_error),
    };
    const struct CMUnitTest forking[] = {
        cmocka_unit_test(a_cpu_context_works_in_a_forked_child),
        cmocka_unit_test(they_take_none_of_the_apps_signals),
    };
    return cmocka_run_group_tests(forking, NULL, NULL) +
           cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
