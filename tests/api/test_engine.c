/* What an engine relies on, on a compute-only queue where the device has one. */
#include "support/engine.h"
#include "support/spy/spy.h"

#include <pthread.h>

#define SIDE 64
#define THREADS 4
#define RECORDINGS 20

struct game {
    const struct harness *harness;
    vkhist_context *context;
    struct harness_image image;
    struct harness_buffer exposure;
};

static vkhist_vulkan with_callbacks(const struct harness *harness)
{
    vkhist_vulkan vulkan = spied_vulkan(harness);
    vulkan.allocator = &spied_callbacks;
    return vulkan;
}

/* Its image has a luminance just over 4. */
static struct game start_game(const struct harness *harness, const vkhist_vulkan *vulkan)
{
    static uint16_t texels[SIDE * SIDE * 4];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = 0x4401;
    struct game game = {.harness = harness,
                        .exposure = buffer_with(harness, &(vkhist_exposure){0}, sizeof(vkhist_exposure))};
    game.image = image_with(
        harness, (struct harness_image){VK_FORMAT_R16G16B16A16_SFLOAT, SIDE, SIDE, .texel_size = 8}, texels);
    expect_ok(vkhist_import(vulkan, NULL, &game.context));
    return game;
}

static void end_game(struct game *game)
{
    vkhist_destroy(game->context);
    harness_image_destroy(game->harness, &game->image);
    harness_buffer_destroy(game->harness, &game->exposure);
}

#define METER(...)                                                                                           \
    VKHIST_DESC(.format = VK_FORMAT_R16G16B16A16_SFLOAT, .operation = VKHIST_EXPOSURE, __VA_ARGS__)

static struct bound bind_meter(const struct game *game, vkhist_buffers buffers)
{
    buffers.image = game->image.view;
    buffers.exposure = harness_whole(&game->exposure);
    return bind_to(game->harness, game->context, METER(.width = SIDE, .height = SIDE), buffers);
}

static void expect_metered(const struct game *game, uint32_t frames)
{
    const vkhist_exposure *exposure = game->exposure.mapped;
    expect_near(exposure->adapted, 2.0625, 1e-4, "adapted");
    assert_int_equal(exposure->frames, frames);
}

static void run_meter(const struct game *game, const struct bound *bound)
{
    assert_true(harness_begin(game->harness));
    expect_ok(vkhist_record_exposure(bound->binding, game->harness->cmd, NULL));
    assert_true(harness_run(game->harness));
}

static void recording_allocates_creates_and_submits_nothing(void **state)
{
    const struct harness *harness = *state;
    const vkhist_vulkan vulkan = with_callbacks(harness);
    struct game game = start_game(harness, &vulkan);
    struct harness_buffer pixels = buffer_with(harness, NULL, 1000);
    struct harness_buffer output = buffer_with(harness, NULL, 1000);
    struct bound meter = bind_meter(&game, *VKHIST_BUFFERS(.flags = 0));
    struct bound plain = bind_to(harness, game.context, VKHIST_DESC(.width = 1000),
                                 *VKHIST_BUFFERS(.samples = harness_whole(&pixels)));
    struct bound clahe =
        bind_to(harness, game.context, VKHIST_DESC(.width = 40, .height = 25, .operation = VKHIST_CLAHE),
                *VKHIST_BUFFERS(.samples = harness_whole(&pixels), .output = harness_whole(&output)));
    assert_true(harness_begin(harness));
    const struct spied before = spied;
    assert_true(before.mallocs >= before.pipelines && before.allocations != 0 && before.other_calls != 0);
    expect_ok(vkhist_record_exposure(meter.binding, harness->cmd, VKHIST_METERING(.seconds = 1)));
    expect_ok(vkhist_record(plain.binding, harness->cmd, 0));
    expect_ok(vkhist_record_correction(clahe.binding, harness->cmd, VKHIST_CORRECTION(.clip = 3)));
    assert_int_equal(spied.mallocs, before.mallocs);
    assert_int_equal(spied.allocations, before.allocations);
    assert_int_equal(spied.other_calls, before.other_calls);
    assert_in_range(spied.dispatches, 7, 8);
    assert_true(harness_run(harness));
    expect_metered(&game, 1);
    unbind(harness, &clahe);
    unbind(harness, &plain);
    unbind(harness, &meter);
    harness_buffer_destroy(harness, &output);
    harness_buffer_destroy(harness, &pixels);
    end_game(&game);
}

static void a_resize_or_a_new_range_compiles_nothing(void **state)
{
    const vkhist_desc *const changes[] = {
        METER(.width = 1920, .height = 1080),
        METER(.width = 7680, .height = 4320),
        METER(.width = 1, .height = 1),
        METER(.width = 640, .height = 480, .region = {5, 5, 10, 10}, .level = 3, .step = 2),
        METER(.width = 640, .height = 480, .bins = 384, .flags = VKHIST_STOPS, .lo = -3.5, .hi = 20),
        METER(.width = 640, .height = 480, .bins = 384, .flags = VKHIST_LOG, .lo = 1, .hi = 1.00001,
              .luma = VKHIST_BT2020),
    };
    const vkhist_desc others[] = {
        {.format = VK_FORMAT_R16_UNORM},
        {.format = VK_FORMAT_R8G8B8A8_SRGB, .operation = VKHIST_CLAHE},
    };
    const vkhist_vulkan vulkan = with_callbacks(*state);
    struct game game = start_game(*state, &vulkan);
    for (size_t kind = 0; kind <= COUNT_OF(others); kind++) {
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            vkhist_desc desc = kind == 0 ? *changes[i] : others[kind - 1];
            desc.width = changes[i]->width;
            desc.height = changes[i]->height;
            spied.pipelines = 0;
            vkhist_plan *plan = NULL;
            expect_ok(vkhist_plan_create(game.context, &desc, &plan));
            vkhist_plan_destroy(plan);
            if ((spied.pipelines != 0) != (i == 0))
                fail_with("change %zu of kind %zu compiled %zu pipelines", i, kind, spied.pipelines);
        }
    }
    end_game(&game);
}

static void the_apps_cache_and_callbacks_serve_every_object(void **state)
{
    const struct harness *harness = *state;
    vkhist_vulkan vulkan = with_callbacks(harness);
    const VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    assert_true(VULKAN_OK(vkCreatePipelineCache, vulkan.device, &info, NULL, &vulkan.pipeline_cache));
    struct game game = start_game(harness, &vulkan);
    struct bound meter = bind_meter(&game, *VKHIST_BUFFERS(.flags = 0));
    run_meter(&game, &meter);
    expect_metered(&game, 1);
    uint8_t pixels[] = {1, 2};
    expect_ok(vkhist_correct(game.context, VKHIST_DESC(.width = 2, .operation = VKHIST_LEVELS),
                             VKHIST_ARRAYS(.samples = pixels, .samples_size = 2), NULL, pixels, 2));
    assert_true(spied.cache == vulkan.pipeline_cache);
    assert_int_equal(spied.without_callbacks, 0);
    assert_int_not_equal(spied.live, 0);
    unbind(harness, &meter);
    end_game(&game);
    assert_true(harness_begin(harness) && harness_run(harness));
    vkDestroyPipelineCache(vulkan.device, vulkan.pipeline_cache, NULL);
    assert_int_equal(spied.live, 0);
}

static void with_the_apps_memory_a_binding_allocates_none(void **state)
{
    const struct harness *harness = *state;
    const vkhist_vulkan vulkan = with_callbacks(harness);
    struct game game = start_game(harness, &vulkan);
    const uint64_t size = info_of(game.context, METER(.width = SIDE, .height = SIDE)).state_size;
    struct harness_buffer memory = buffer_with(harness, NULL, (size_t)(256 + size));
    for (uint32_t flags = 0; flags <= VKHIST_LOCAL_STATE; flags += VKHIST_LOCAL_STATE) {
        struct bound meter =
            bind_meter(&game, *VKHIST_BUFFERS(.flags = flags, .state = {memory.handle, 256, size},
                                              .state_mapping = (char *)memory.mapped + 256));
        spied.dispatches = 0;
        run_meter(&game, &meter);
        assert_int_equal(spied.dispatches, flags ? 2 : 3);
        expect_metered(&game, flags ? 2 : 1);
        unbind(harness, &meter);
    }
    assert_int_equal(spied.device_allocations, 0);
    assert_true(((uint8_t *)memory.mapped)[255] == 0x5a && ((uint8_t *)memory.mapped)[256 + size] == 0x5a);
    harness_buffer_destroy(harness, &memory);
    end_game(&game);
}

static void pipelines_and_recordings_are_labelled_on_request(void **state)
{
    for (uint32_t flags = 0; flags <= VKHIST_DEBUG_UTILS; flags += VKHIST_DEBUG_UTILS) {
        vkhist_vulkan vulkan = with_callbacks(*state);
        vulkan.flags = flags;
        struct game game = start_game(*state, &vulkan);
        char label[] = "eye adaptation";
        struct bound meter = bind_meter(&game, *VKHIST_BUFFERS(.label = label));
        label[0] = 0;
        run_meter(&game, &meter);
        assert_string_equal(spied.label, flags ? "eye adaptation" : "");
        assert_string_equal(spied.name, flags ? "vkhist exposure" : "");
        assert_int_equal(spied.open_labels, 0);
        unbind(game.harness, &meter);
        end_game(&game);
    }
}

/* The app cannot name the binding's own memory in a barrier. */
static void barriers_on_the_apps_buffers_alone_are_enough(void **state)
{
    const struct harness *harness = *state;
    struct game game = start_game(harness, &harness->vulkan);
    struct bound meter = bind_meter(&game, *VKHIST_BUFFERS(.flags = 0));
    VkBufferMemoryBarrier barriers[2];
    for (int i = 0; i < 2; i++)
        barriers[i] =
            (VkBufferMemoryBarrier){.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .buffer = i == 0 ? meter.counts.handle : game.exposure.handle,
                                    .size = VK_WHOLE_SIZE};
    assert_true(harness_begin(harness));
    for (int frame = 0; frame < 3; frame++) {
        expect_ok(vkhist_record_exposure(meter.binding, harness->cmd, NULL));
        vkCmdPipelineBarrier(harness->cmd, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                             VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 2, barriers, 0, NULL);
    }
    assert_true(harness_run(harness));
    expect_metered(&game, 3);
    unbind(harness, &meter);
    end_game(&game);
}

struct recorder {
    const vkhist_binding *binding;
    struct harness harness; /* with a pool and a command buffer of its own */
    bool good;
};

static void *record_frames(void *argument)
{
    struct recorder *recorder = argument;
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    recorder->good = VULKAN_OK(vkBeginCommandBuffer, recorder->harness.cmd, &info);
    for (int i = 0; recorder->good && i < RECORDINGS; i++) {
        recorder->good = library_ok(
            vkhist_record_exposure(recorder->binding, recorder->harness.cmd, VKHIST_METERING(.seconds = 1)));
        harness_barrier(&recorder->harness);
    }
    recorder->good = recorder->good && VULKAN_OK(vkEndCommandBuffer, recorder->harness.cmd);
    return NULL;
}

static void threads_record_one_binding_into_frames_that_are_all_in_flight(void **state)
{
    const struct harness *harness = *state;
    struct game game = start_game(harness, &harness->vulkan);
    struct bound meter = bind_meter(&game, *VKHIST_BUFFERS(.flags = 0));
    struct recorder recorders[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        struct harness *own = &recorders[i].harness;
        recorders[i] = (struct recorder){meter.binding, *harness, false};
        const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                              harness->vulkan.queue_family};
        assert_true(VULKAN_OK(vkCreateCommandPool, harness->vulkan.device, &pool, NULL, &own->pool));
        const VkCommandBufferAllocateInfo cmd = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                                 own->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        assert_true(VULKAN_OK(vkAllocateCommandBuffers, harness->vulkan.device, &cmd, &own->cmd));
        assert_int_equal(pthread_create(&threads[i], NULL, record_frames, &recorders[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        assert_true(pthread_join(threads[i], NULL) == 0 && recorders[i].good);
    for (int i = 0; i < THREADS; i++) {
        const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                     .commandBufferCount = 1,
                                     .pCommandBuffers = &recorders[i].harness.cmd};
        assert_true(VULKAN_OK(vkQueueSubmit, harness->vulkan.queue, 1, &submit, VK_NULL_HANDLE));
    }
    assert_true(VULKAN_OK(vkQueueWaitIdle, harness->vulkan.queue));
    expect_metered(&game, THREADS * RECORDINGS);
    assert_int_equal(((const uint32_t *)results_at(&meter, 0))[152], SIDE * SIDE);
    for (int i = 0; i < THREADS; i++)
        vkDestroyCommandPool(harness->vulkan.device, recorders[i].harness.pool, NULL);
    unbind(harness, &meter);
    end_game(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recording_allocates_creates_and_submits_nothing),
        cmocka_unit_test(a_resize_or_a_new_range_compiles_nothing),
        cmocka_unit_test(the_apps_cache_and_callbacks_serve_every_object),
        cmocka_unit_test(with_the_apps_memory_a_binding_allocates_none),
        cmocka_unit_test(pipelines_and_recordings_are_labelled_on_request),
        cmocka_unit_test(barriers_on_the_apps_buffers_alone_are_enough),
        cmocka_unit_test(threads_record_one_binding_into_frames_that_are_all_in_flight),
    };
    return cmocka_run_group_tests(tests, engine_setup, engine_teardown);
}
