/* Proves that the other tests run under validation: a mistake must stop the process. */
#include "support/recorded.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void copy_twice(const struct harness *harness, VkDeviceSize size, bool barrier)
{
    struct harness_buffer from;
    struct harness_buffer to;
    if (!harness_buffer_create(harness, &from, 256, false) ||
        !harness_buffer_create(harness, &to, 256, false) || !harness_begin(harness))
        _exit(1);
    harness_copy(harness, &from, &to, size);
    if (barrier)
        harness_barrier(harness);
    harness_copy(harness, &from, &to, size);
}

/* Returns the wait status of a process that records the copies, and never submits them. */
static int status_of(VkDeviceSize size, bool barrier)
{
    fflush(stdout);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        void *harness = NULL;
        if (!freopen("/dev/null", "w", stdout) || harness_setup(&harness) != 0)
            _exit(1);
        copy_twice(harness, size, barrier);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void correct_commands_pass(void **state)
{
    (void)state;
    assert_int_equal(status_of(256, true), 0);
}

static void expect_trap(int status)
{
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGTRAP)
        fail_with("the validation layer is not on: install it, and run the tests with scripts/test");
}

static void invalid_usage_stops_the_process(void **state)
{
    (void)state;
    expect_trap(status_of(512, true));
}

static void a_missing_barrier_stops_the_process(void **state)
{
    (void)state;
    expect_trap(status_of(256, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(correct_commands_pass),
        cmocka_unit_test(invalid_usage_stops_the_process),
        cmocka_unit_test(a_missing_barrier_stops_the_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
