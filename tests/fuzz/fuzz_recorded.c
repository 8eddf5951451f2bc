/* Any description is refused, or gives dispatches within Vulkan's limits, whose descriptors reach only bytes
 * of the buffers that the header asks for. */
#include "api/arguments.h"
#include "fuzz/descriptions.h"
#include "record/buffers.h"
#include "record/schedule.h"

#define MAX_DISPATCHES 200
#define MAX_TABLE_SIZE (1 << 14)

static vkhist_facts take_facts(struct bytes *bytes)
{
    static const uint32_t vendors[] = {0x10de, 0x1002, 0x8086, 0x106b, 0};
    vkhist_facts facts = {.kind = VKHIST_DEVICE_SOFTWARE + take(bytes, 1) % 4, .max_workgroups = 65535};
    facts.vendor_id = vendors[take(bytes, 1) % COUNT_OF(vendors)];
    facts.compute_units = (uint32_t)take(bytes, 1);
    facts.max_workgroup_size = 128 + 64 * (uint32_t)(take(bytes, 1) % 15);
    facts.shared_size = 16384 + 1024 * (uint32_t)(take(bytes, 1) % 49);
    facts.offset_alignment = 256 >> take(bytes, 1) % 9;
    facts.max_buffer_range = UINT32_MAX >> take(bytes, 1) % 20;
    facts.max_buffers = 6;
    return facts;
}

/* A made-up handle says where its buffer ends. */
static VkDescriptorBufferInfo buffer_of(uint64_t *end, uint64_t offset, uint64_t size)
{
    *end = round_up(offset + size, WORD_SIZE);
    return (VkDescriptorBufferInfo){size ? (VkBuffer)end : VK_NULL_HANDLE, offset, *end - offset};
}

static void check_dispatch(const vkhist_facts *facts, const struct choice *choice,
                           const struct dispatch *dispatch)
{
    const struct variant *variant = &choice->steps[dispatch->step];
    REQUIRE(variant->workgroup_size != 0 && variant->workgroup_size <= facts->max_workgroup_size);
    REQUIRE(variant->shared_words <= facts->shared_size / WORD_SIZE);
    for (int d = 0; d < 3; d++)
        REQUIRE(dispatch->groups[d] <= facts->max_workgroups);
    for (const VkDescriptorBufferInfo *bound = dispatch->descriptors;
         bound < dispatch->descriptors + BUFFER_BINDINGS; bound++) {
        if (!bound->buffer)
            continue;
        REQUIRE(bound->offset % facts->offset_alignment == 0);
        REQUIRE(bound->range != 0 && bound->range <= facts->max_buffer_range);
        REQUIRE(bound->offset + bound->range <= *(const uint64_t *)bound->buffer);
    }
    REQUIRE(dispatch->descriptors[BINDING_COUNTS].buffer);
}

static void check_schedule(const vkhist_plan *plan, struct bytes *bytes)
{
    const struct problem *problem = &plan->problem;
    const struct choice *choice = &plan->choice;
    const uint64_t offset = take(bytes, 2);
    uint64_t ends[9];
    struct resources resources = {.geometry = plan->geometry};
    const struct view *view = &plan->geometry.view;
    vkhist_buffers *buffers = &resources.buffers;
    const uint64_t samples_size = vkhist_samples_reach(problem, &plan->geometry);
    const uint64_t codes = problem->colour.params.black + target_words(problem);
    buffers->samples = buffer_of(&ends[0], offset, samples_size);
    buffers->mask = buffer_of(&ends[1], offset + 1, vkhist_view_reach(view, MASK));
    buffers->weights = buffer_of(&ends[2], offset + 2, vkhist_view_reach(view, WEIGHTS));
    buffers->counts = buffer_of(&ends[3], 4 * offset, choice->layout.buffer_size);
    buffers->scratch = buffer_of(&ends[4], 16 * offset, choice->queues.size);
    buffers->exposure = buffer_of(&ends[5], 4 * offset, meters(problem) ? sizeof(vkhist_exposure) : 0);
    buffers->target = buffer_of(&ends[6], 4 * offset, problem->operation->has_target ? WORD_SIZE * codes : 0);
    buffers->output = buffer_of(&ends[7], offset + 3, corrects(problem) ? samples_size : 0);
    resources.table = buffer_of(&ends[8], 0, choice->state_size ? vkhist_table_bound(problem) : 0);
    buffers->output_image = draws(problem) || (corrects(problem) && reads_image(problem))
                                ? (VkImageView)&ends[2]
                                : VK_NULL_HANDLE;
    if (reads_image(problem)) {
        buffers->image = (VkImageView)&ends[0];
        for (uint32_t i = 0; i < chroma_planes(problem); i++)
            buffers->chroma_images[i] = (VkImageView)&ends[3];
        buffers->mask_image = problem->mask_texels != NO_TEXELS ? (VkImageView)&ends[4] : VK_NULL_HANDLE;
        buffers->weights_image = is_weighted(problem) ? (VkImageView)&ends[1] : VK_NULL_HANDLE;
    }
    REQUIRE(vkhist_buffers_check(plan, &resources).code == VKHIST_OK);
    if (vkhist_part_count(view, choice->piece) > MAX_DISPATCHES ||
        choice->layout.size / choice->usable_range > MAX_DISPATCHES)
        return;
    const size_t length = vkhist_schedule(plan, &resources, NULL);
    struct dispatch *dispatches = malloc(length * sizeof *dispatches);
    REQUIRE(dispatches && vkhist_schedule(plan, &resources, dispatches) == length);
    for (size_t i = 0; i < length; i++)
        check_dispatch(&plan->device->facts, choice, &dispatches[i]);
    free(dispatches);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes bytes = {data, size};
    struct description description;
    description_take(&bytes, &description);
    struct device device = {.facts = take_facts(&bytes)};
    device.tuning = vkhist_tuning_for(&device.facts);
    vkhist_plan plan = {.device = &device};
    const struct policy_input in = {&device.facts, &device.tuning, &plan.problem, &plan.geometry};
    const bool is_valid =
        vkhist_read_desc(&description.desc, &plan.problem, &plan.geometry).code == VKHIST_OK;
    plan.problem.is_planned = true;
    if (is_valid && vkhist_policy_choose(&in, &plan.choice).code == VKHIST_OK &&
        tile_pixels(&plan.problem, &plan.geometry) <= UINT32_MAX) {
        const uint64_t bound = vkhist_table_bound(&plan.problem);
        uint32_t *entries = bound <= MAX_TABLE_SIZE ? calloc((size_t)bound, 1) : NULL;
        if (entries)
            REQUIRE(vkhist_table_build(&plan.problem, entries, &plan.table).code == VKHIST_OK &&
                    sizeof plan.table.head + plan.table.length * sizeof *entries <= bound);
        check_schedule(&plan, &bytes);
        free(entries);
    }
    description_free(&description);
    return 0;
}
