/* Which Vulkan calls the library makes, seen through the app's vkGetInstanceProcAddr. */
#include "support/recorded.h"

#include <string.h>

static struct calls {
    unsigned pipelines, allocations, submits, waits;
    unsigned waits_before_second_submit;
    unsigned failing_submit; /* counted from 1; 0 for none */
} calls;

static VkResult spy_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                              const VkComputePipelineCreateInfo *infos,
                              const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    calls.pipelines += count;
    return vkCreateComputePipelines(device, cache, count, infos, allocator, pipelines);
}

static VkResult spy_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                           const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    calls.allocations++;
    return vkAllocateMemory(device, info, allocator, memory);
}

static VkResult spy_sets(VkDevice device, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *sets)
{
    calls.allocations++;
    return vkAllocateDescriptorSets(device, info, sets);
}

static VkResult spy_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence)
{
    if (++calls.submits == 2)
        calls.waits_before_second_submit = calls.waits;
    return calls.submits == calls.failing_submit ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                                 : vkQueueSubmit(queue, count, infos, fence);
}

static VkResult spy_wait(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                         uint64_t timeout)
{
    calls.waits++;
    return vkWaitForFences(device, count, fences, all, timeout);
}

static PFN_vkVoidFunction spy_device_proc(VkDevice device, const char *name)
{
    const struct {
        const char *name;
        PFN_vkVoidFunction spy;
    } spies[] = {
        {"vkCreateComputePipelines", (PFN_vkVoidFunction)spy_pipelines},
        {"vkAllocateMemory", (PFN_vkVoidFunction)spy_memory},
        {"vkAllocateDescriptorSets", (PFN_vkVoidFunction)spy_sets},
        {"vkQueueSubmit", (PFN_vkVoidFunction)spy_submit},
        {"vkWaitForFences", (PFN_vkVoidFunction)spy_wait},
    };
    for (size_t i = 0; i < COUNT_OF(spies); i++) {
        if (strcmp(name, spies[i].name) == 0)
            return spies[i].spy;
    }
    return vkGetDeviceProcAddr(device, name);
}

static PFN_vkVoidFunction spy_instance_proc(VkInstance instance, const char *name)
{
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)spy_device_proc
                                                    : vkGetInstanceProcAddr(instance, name);
}

static vkhist_context *open_spied(const struct harness *harness)
{
    vkhist_vulkan vulkan = harness->vulkan;
    vulkan.get_instance_proc_addr = spy_instance_proc;
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, VKHIST_OPTIONS(.chunk_size = 64), &context));
    calls = (struct calls){0};
    return context;
}

static void recording_allocates_submits_and_waits_for_nothing(void **state)
{
    const struct harness *harness = *state;
    vkhist_context *context = open_spied(harness);
    struct harness_buffer buffer;
    vkhist_plan *plan = NULL;
    vkhist_binding *binding = NULL;
    assert_true(harness_buffer_create(harness, &buffer, 8192, false));
    expect_ok(vkhist_plan_create(context, VKHIST_DESC(.width = 4096), &plan));
    expect_ok(vkhist_binding_create(
        plan, VKHIST_BUFFERS(.samples = {buffer.handle, 0, 4096}, .counts = {buffer.handle, 4096, 4096}),
        &binding));
    assert_true(calls.pipelines > 0 && calls.allocations > 0);

    const struct calls before = calls;
    assert_true(harness_begin(harness));
    expect_ok(vkhist_record(binding, harness->cmd, 0));
    assert_true(harness_run(harness));
    assert_memory_equal(&calls, &before, sizeof calls);

    vkhist_binding_destroy(binding);
    vkhist_plan_destroy(plan);
    harness_buffer_destroy(harness, &buffer);
    vkhist_destroy(context);
}

static void a_new_range_or_shape_needs_no_new_pipeline(void **state)
{
    vkhist_context *context = open_spied(*state);
    const vkhist_desc descs[] = {
        *VKHIST_DESC(.type = VKHIST_U16, .bins = 256, .width = 1 << 20),
        *VKHIST_DESC(.type = VKHIST_U16, .bins = 256, .lo = -0.3, .hi = 777.7, .width = 1 << 20),
        *VKHIST_DESC(.type = VKHIST_U16, .bins = 256, .width = 1921, .height = 1080, .pitch = 4001),
    };
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        vkhist_plan *plan = NULL;
        expect_ok(vkhist_plan_create(context, &descs[i], &plan));
        vkhist_plan_destroy(plan);
        assert_int_equal(calls.pipelines, 2);
    }
    vkhist_destroy(context);
}

static const uint8_t zeros[640];

static void the_next_chunk_is_sent_without_waiting_for_the_last(void **state)
{
    vkhist_context *context = open_spied(*state);
    const vkhist_desc *desc = VKHIST_DESC(.width = sizeof zeros);
    expect_reference(count_with(context, desc, zeros), desc, zeros);
    assert_int_equal(calls.submits, 10);
    assert_int_equal(calls.waits_before_second_submit, 0);
    vkhist_destroy(context);
}

static void a_failure_half_way_leaves_the_arrays_and_the_context_intact(void **state)
{
    vkhist_context *context = open_spied(*state);
    const vkhist_desc *desc = VKHIST_DESC(.bins = 1, .width = sizeof zeros);
    uint64_t count = 7;
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = zeros, .samples_size = sizeof zeros,
                                                .counts = &count, .counts_size = sizeof count);
    calls.failing_submit = 5;
    expect_error(vkhist_count(context, desc, arrays), VKHIST_OUT_OF_MEMORY, "vkQueueSubmit");
    assert_int_equal(count, 7);
    expect_ok(vkhist_count(context, desc, arrays));
    assert_int_equal(count, sizeof zeros);
    vkhist_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recording_allocates_submits_and_waits_for_nothing),
        cmocka_unit_test(a_new_range_or_shape_needs_no_new_pipeline),
        cmocka_unit_test(the_next_chunk_is_sent_without_waiting_for_the_last),
        cmocka_unit_test(a_failure_half_way_leaves_the_arrays_and_the_context_intact),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
