/* A flag in the wrong struct is refused by its name. */
#include "support/bound.h"

#include <stdio.h>

enum place {
    AXIS,
    DESC,
    ARRAYS,
    RECORD,
    METERING,
    OPTIONS,
    VULKAN,
    BUFFERS,
    PLACES
};

#define FLAG(flag, places)                                                                                   \
    {                                                                                                        \
#flag, flag, places                                                                                  \
    }
#define OF_AXIS (1 << AXIS | 1 << DESC)

static const struct {
    const char *name;
    uint32_t bit, places;
} flags[] = {
    FLAG(VKHIST_LOG, OF_AXIS),
    FLAG(VKHIST_CLOSED, OF_AXIS),
    FLAG(VKHIST_CLAMP, OF_AXIS),
    FLAG(VKHIST_AUTO_RANGE, OF_AXIS),
    FLAG(VKHIST_STOPS, OF_AXIS),
    FLAG(VKHIST_JOINT, 1 << DESC),
    FLAG(VKHIST_MASKED, 1 << DESC),
    FLAG(VKHIST_STATS, 1 << DESC),
    FLAG(VKHIST_STATS_ONLY, 1 << DESC),
    FLAG(VKHIST_COUNTS_64, 1 << DESC),
    FLAG(VKHIST_SKIP_TRANSPARENT, 1 << DESC),
    FLAG(VKHIST_BGR, 1 << DESC),
    FLAG(VKHIST_LINEAR, 1 << DESC),
    FLAG(VKHIST_SRGB, 1 << DESC),
    FLAG(VKHIST_LINEAR_CODES, 1 << DESC),
    FLAG(VKHIST_ARRAY_VIEW, 1 << DESC),
    FLAG(VKHIST_CUMULATIVE, 1 << DESC),
    FLAG(VKHIST_OTSU, 1 << DESC),
    FLAG(VKHIST_ACCUMULATE, 1 << ARRAYS | 1 << RECORD),
    FLAG(VKHIST_RESET, 1 << METERING),
    FLAG(VKHIST_ALWAYS_COPY, 1 << OPTIONS),
    FLAG(VKHIST_DEBUG_UTILS, 1 << VULKAN),
    FLAG(VKHIST_HOST_IMPORT, 1 << VULKAN),
    FLAG(VKHIST_FLOAT_CONTROLS, 1 << VULKAN),
    FLAG(VKHIST_LOCAL_STATE, 1 << BUFFERS),
    FLAG(VKHIST_PQ, 1 << DESC),
    FLAG(VKHIST_HLG, 1 << DESC),
    FLAG(VKHIST_FULL_RANGE, 1 << DESC),
    FLAG(VKHIST_BOTTOM_UP, 1 << DESC),
    FLAG(VKHIST_PER_CHANNEL, 1 << DESC),
    FLAG(VKHIST_EV100, 1 << METERING),
    {"0x40, which is no flag", 0x40, 0},
};

struct scene {
    const struct harness *harness;
    vkhist_plan *plan;
    struct bound bound;
};

static vkhist_status put_in(const struct scene *scene, enum place place, uint32_t bit)
{
    vkhist_context *context = scene->harness->context;
    vkhist_vulkan vulkan = scene->harness->vulkan;
    vulkan.flags = bit;
    const vkhist_desc *empty = VKHIST_DESC(.width = 0);
    switch (place) {
    case AXIS:
        return vkhist_get_info(context, VKHIST_DESC(.axes = &(vkhist_axis){.flags = bit}), &(vkhist_info){0});
    case DESC:
        return vkhist_get_info(context, VKHIST_DESC(.flags = bit), &(vkhist_info){0});
    case ARRAYS:
        return vkhist_count(context, empty, VKHIST_ARRAYS(.flags = bit));
    case RECORD:
        return vkhist_record(scene->bound.binding, scene->harness->cmd, bit);
    case METERING:
        return vkhist_meter(context, empty, VKHIST_ARRAYS(.flags = 0), VKHIST_METERING(.flags = bit),
                            &(vkhist_exposure){0});
    case OPTIONS:
        return vkhist_create(VKHIST_OPTIONS(.flags = bit), &context);
    case VULKAN:
        return vkhist_import(&vulkan, NULL, &context);
    default:
        return vkhist_binding_create(scene->plan, VKHIST_BUFFERS(.flags = bit), &(vkhist_binding *){NULL});
    }
}

static void each_flag_is_refused_everywhere_else(void **state)
{
    static const char *const fields[PLACES] = {"desc.axes[0].", "desc.",    "arrays.", "",
                                               "metering.",     "options.", "vulkan.", "buffers."};
    struct scene scene = {.harness = *state};
    expect_ok(vkhist_plan_create(scene.harness->context, VKHIST_DESC(.width = 0), &scene.plan));
    scene.bound =
        bind_to(scene.harness, scene.harness->context, VKHIST_DESC(.width = 0), (vkhist_buffers){0});
    uint32_t taken = 0;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        assert_int_equal(taken & flags[i].bit, 0);
        taken |= flags[i].bit;
        for (enum place place = 0; place < PLACES; place++) {
            char words[100];
            snprintf(words, sizeof words, "%sflags has %s", fields[place], flags[i].name);
            if (!(flags[i].places >> place & 1))
                expect_error(put_in(&scene, place, flags[i].bit), VKHIST_INVALID, words);
        }
    }
    assert_int_equal(taken, UINT32_MAX);
    unbind(scene.harness, &scene.bound);
    vkhist_plan_destroy(scene.plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_flag_is_refused_everywhere_else),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
