/* The policy on made-up devices of each vendor. No Vulkan. */
#include "desc/check.h"
#include "policy/grids.h"
#include "record/placement.h"
#include "support/random.h"
#include "support/support.h"

#include <stdio.h>

#define GPU(label, vendor, units, subgroup, invocations, shared, range)                                      \
    {                                                                                                        \
        .name = {label}, .vendor_id = (vendor), .compute_units = (units), .min_subgroup_size = (subgroup),   \
        .max_workgroup_size = (invocations), .max_workgroups = 65535, .shared_size = (shared),               \
        .offset_alignment = 256, .max_buffers = 8, .max_buffer_range = (range),                              \
        .kind = VKHIST_DEVICE_DISCRETE, .subgroup_operations = (subgroup) > 1 ? 0xff : 0                     \
    }

static const vkhist_facts nvidia = GPU("NVIDIA", 0x10de, 132, 32, 1024, 49152, UINT32_MAX);
static const vkhist_facts rdna = GPU("RDNA", 0x1002, 80, 32, 1024, 65536, UINT32_MAX);
static const vkhist_facts gcn = GPU("GCN", 0x1002, 36, 64, 1024, 32768, UINT32_MAX);
static const vkhist_facts intel = GPU("Intel", 0x8086, 0, 8, 448, 65536, 1 << 30);
static const vkhist_facts apple = GPU("Apple", 0x106b, 0, 32, 1024, 32768, UINT32_MAX);
static const vkhist_facts least = GPU("the least of Vulkan 1.1", 0x1234, 0, 1, 128, 16384, 1 << 27);
static const vkhist_facts *const devices[] = {&nvidia, &rdna, &gcn, &intel, &apple, &least};

static vkhist_desc desc_of(uint32_t size, uint32_t channels, uint32_t bins, uint64_t pixels)
{
    const vkhist_type type = size == 1 ? VKHIST_U8 : size == 2 ? VKHIST_U16 : VKHIST_U32;
    return (vkhist_desc){.type = type, .channels = channels, .bins = bins, .hi = 1, .width = pixels};
}

/* Sets the plan's problem, geometry and choice. */
static vkhist_status try_choosing(const vkhist_facts *facts, vkhist_desc desc, vkhist_plan *plan)
{
    const struct tuning tuning = vkhist_tuning_for(facts);
    expect_ok(vkhist_desc_check(&desc, &plan->problem, &plan->geometry));
    return vkhist_policy_choose(&(struct policy_input){facts, &tuning, &plan->problem, &plan->geometry},
                                &plan->choice);
}

static struct choice choose(const vkhist_facts *facts, vkhist_desc desc)
{
    vkhist_plan plan;
    expect_ok(try_choosing(facts, desc, &plan));
    return plan.choice;
}

static bool is_kernel(const struct variant *variant, const char *name)
{
    return strcmp(variant->kernel, name) == 0;
}

static void the_strategy_follows_the_bins_and_the_device(void **state)
{
    (void)state;
    enum {
        LARGE = 1 << 24
    };
    const struct {
        const vkhist_facts *facts;
        uint32_t sample_size, channels, bins, pixels;
        vkhist_strategy expected;
    } cases[] = {
        {&nvidia, 4, 1, 8192, LARGE, VKHIST_STRATEGY_PRIVATE},
        {&nvidia, 4, 2, 8192, LARGE, VKHIST_STRATEGY_PACKED},
        {&nvidia, 4, 1, 16000, LARGE, VKHIST_STRATEGY_PACKED},
        {&nvidia, 2, 1, 65536, LARGE, VKHIST_STRATEGY_PACKED},
        {&nvidia, 4, 1, 1 << 20, LARGE, VKHIST_STRATEGY_PARTITION},
        {&nvidia, 4, 4, 1 << 20, LARGE, VKHIST_STRATEGY_PARTITION},
        {&nvidia, 4, 4, 32768, LARGE, VKHIST_STRATEGY_PARTITION},
        {&nvidia, 4, 4, 1 << 20, 1 << 20, VKHIST_STRATEGY_PACKED},
        {&nvidia, 4, 1, 1 << 20, 100000, VKHIST_STRATEGY_PACKED},
        {&nvidia, 4, 4, 1 << 24, LARGE, VKHIST_STRATEGY_PACKED},
        {&rdna, 4, 1, 1 << 20, LARGE, VKHIST_STRATEGY_PARTITION},
        {&nvidia, 4, 1, 8192, 100, VKHIST_STRATEGY_GLOBAL},
        {&nvidia, 1, 4, 256, 100, VKHIST_STRATEGY_PRIVATE},
        {&rdna, 4, 1, 16000, LARGE, VKHIST_STRATEGY_SUBGROUP},
        {&rdna, 4, 1, 253, LARGE, VKHIST_STRATEGY_PRIVATE},
        {&rdna, 4, 1, 254, LARGE, VKHIST_STRATEGY_SUBGROUP},
        {&rdna, 1, 4, 256, LARGE, VKHIST_STRATEGY_PRIVATE},
        {&intel, 2, 1, 256, LARGE, VKHIST_STRATEGY_PRIVATE},
        {&gcn, 4, 1, 16000, LARGE, VKHIST_STRATEGY_PACKED},
        {&intel, 2, 1, 65536, LARGE, VKHIST_STRATEGY_PACKED},
        {&intel, 2, 3, 4096, LARGE, VKHIST_STRATEGY_SUBGROUP},
        {&apple, 2, 1, 4096, LARGE, VKHIST_STRATEGY_SUBGROUP},
        {&least, 2, 1, 4000, LARGE, VKHIST_STRATEGY_PRIVATE},
        {&apple, 2, 1, 65536, LARGE, VKHIST_STRATEGY_GLOBAL},
        {&least, 4, 1, 4096, LARGE, VKHIST_STRATEGY_PRIVATE},
        {&least, 4, 1, 4097, LARGE, VKHIST_STRATEGY_PACKED},
        {&nvidia, 2, 3, 4096, LARGE, VKHIST_STRATEGY_PRIVATE},
        {&nvidia, 2, 3, 65536, LARGE, VKHIST_STRATEGY_PACKED},
        {&least, 1, 4, 1 << 24, LARGE, VKHIST_STRATEGY_PRIVATE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct choice choice = choose(
            cases[i].facts, desc_of(cases[i].sample_size, cases[i].channels, cases[i].bins, cases[i].pixels));
        if (choice.strategy != cases[i].expected)
            fail_with("case %zu, on %s, got %s", i, cases[i].facts->name,
                      vkhist_strategy_name(choice.strategy));
    }
}

static void a_kernel_uses_only_what_the_device_has_and_gains_by(void **state)
{
    (void)state;
    enum {
        NO_ARITHMETIC = 0xb,
        ONLY_BASIC = 0x1,
        ALL = 0xff,
        USUAL = FEATURE_EXACT_OPS,
        WITH_SUBGROUPS = USUAL | FEATURE_SUBGROUPS
    };
    const struct {
        const vkhist_facts *facts;
        const char *driver;
        vkhist_device_kind kind;
        uint32_t operations, rounds_to_even;
        uint32_t global, reduce; /* their features */
    } cases[] = {
        {&nvidia, "", VKHIST_DEVICE_DISCRETE, ALL, 1, USUAL | FEATURE_RTE, USUAL | FEATURE_RTE},
        {&rdna, "", VKHIST_DEVICE_DISCRETE, ALL, 0, WITH_SUBGROUPS, WITH_SUBGROUPS},
        {&rdna, "", VKHIST_DEVICE_DISCRETE, NO_ARITHMETIC, 0, WITH_SUBGROUPS, USUAL},
        {&rdna, "", VKHIST_DEVICE_DISCRETE, ONLY_BASIC, 0, USUAL, USUAL},
        {&rdna, "MoltenVK 1.4.0", VKHIST_DEVICE_DISCRETE, ONLY_BASIC, 0, 0, 0},
        {&apple, "", VKHIST_DEVICE_INTEGRATED, ALL, 0, FEATURE_SUBGROUPS, FEATURE_SUBGROUPS},
        {&least, "", VKHIST_DEVICE_INTEGRATED, ALL, 0, WITH_SUBGROUPS, WITH_SUBGROUPS},
        {&least, "", VKHIST_DEVICE_SOFTWARE, ALL, 0, USUAL, USUAL},
    };
    const vkhist_desc desc = {.width = 1 << 20, .flags = VKHIST_STATS, .strategy = VKHIST_STRATEGY_GLOBAL};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vkhist_facts facts = *cases[i].facts;
        snprintf(facts.driver, sizeof facts.driver, "%s", cases[i].driver);
        facts.kind = cases[i].kind;
        facts.subgroup_operations = cases[i].operations;
        facts.rounds_to_even = cases[i].rounds_to_even;
        const struct choice choice = choose(&facts, desc);
        if (choice.steps[STEP_COUNT].features != cases[i].global ||
            choice.steps[STEP_REDUCE].features != cases[i].reduce)
            fail_with("case %zu, on %s", i, facts.name);
    }
}

/* Merging takes a round of a loop for each bit of each sample's key, and lavapipe allows 65535 in all. */
static void merging_on_a_virtual_lavapipe_stays_within_its_loops(void **state)
{
    (void)state;
    const vkhist_facts virtual = GPU("Virtio-GPU Venus (llvmpipe)", 0x10005, 0, 8, 1024, 32768, 1 << 27);
    vkhist_desc desc = desc_of(1, 1, VKHIST_MAX_BINS, 1 << 30);
    desc.strategy = VKHIST_STRATEGY_GLOBAL;
    const struct choice choice = choose(&virtual, desc);
    assert_true(choice.steps[STEP_COUNT].features & FEATURE_SUBGROUPS);
    assert_in_range(choice.max_items * VECTOR_SIZE * 26, 1, 65535);
}

static void intels_gpus_before_xe_get_smaller_workgroups(void **state)
{
    (void)state;
    const uint32_t cases[][2] = {{0x5917, 256}, {0x8a52, 256}, {0x9a49, 512}, {0x56a0, 512}};
    vkhist_facts facts = intel;
    facts.max_workgroup_size = 1024;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        facts.device_id = cases[i][0];
        assert_int_equal(choose(&facts, desc_of(1, 4, 256, 1 << 20)).steps[STEP_COUNT].workgroup_size,
                         cases[i][1]);
    }
}

static void the_stride_is_an_odd_number_of_the_devices_lines(void **state)
{
    (void)state;
    const uint32_t line_words[] = {32, 32, 16, 16, 32, 16};
    for (size_t d = 0; d < COUNT_OF(devices); d++) {
        for (uint32_t bins = 1; bins <= VKHIST_MAX_BINS; bins = bins < 200   ? bins + 1
                                                                : bins < 256 ? 256
                                                                             : 2 * bins) {
            uint32_t stride = choose(devices[d], desc_of(4, 4, bins, 1)).layout.stride;
            assert_int_equal(stride % (2 * line_words[d]), line_words[d]);
            assert_in_range(stride, bins + 3, bins + 2 + 2 * line_words[d]);
        }
    }
}

static uint32_t groups_for(const vkhist_facts *facts, uint32_t size, uint32_t bins, double hi, uint64_t items)
{
    vkhist_desc desc = desc_of(size, 1, bins, items * VECTOR_SIZE / size);
    desc.hi = hi;
    struct choice choice = choose(facts, desc);
    return vkhist_grid_groups(&choice, STEP_COUNT, divide_up(desc.width, LOAD_PIXELS), 1);
}

static void the_grid_is_one_wave_or_less(void **state)
{
    (void)state;
    assert_int_equal(groups_for(&nvidia, 1, 256, 256, 1025), 2);
    assert_int_equal(groups_for(&nvidia, 1, 256, 256, 1 << 26), 132);
    assert_int_equal(groups_for(&nvidia, 4, 16, 16, 1 << 22), 2 * 132);
    assert_int_equal(groups_for(&nvidia, 4, 8192, 8192, 1 << 26), 132);
    assert_int_equal(groups_for(&nvidia, 4, 256, 1000, 1 << 26), 132);
    assert_int_equal(groups_for(&rdna, 4, 128, 128, 1 << 26), 2 * 80);
}

static void a_cheap_kernel_takes_a_large_input_in_short_workgroups(void **state)
{
    (void)state;
    assert_int_equal(groups_for(&nvidia, 4, 256, 1024, 1 << 26), 8192);
    assert_int_equal(groups_for(&nvidia, 4, 256, 1024, 1 << 29), nvidia.max_workgroups);
}

static void a_small_input_gets_no_packed_counters_unless_it_asks(void **state)
{
    (void)state;
    vkhist_desc desc = desc_of(2, 1, 65536, 100000);
    assert_int_equal(choose(&nvidia, desc).steps[STEP_COUNT].bits, 0);
    assert_int_equal(choose(&nvidia, desc_of(2, 1, 65536, 1000000)).steps[STEP_COUNT].bits, 5);
    desc.strategy = VKHIST_STRATEGY_PACKED;
    assert_int_equal(choose(&nvidia, desc).steps[STEP_COUNT].bits, 5);
}

static void a_deep_mosaic_gets_the_widest_counters_that_its_rows_allow(void **state)
{
    (void)state;
    vkhist_desc desc = {.type = VKHIST_U16, .bits = 14, .width = 6000, .height = 4000, .mosaic = "RGGB"};
    struct variant count = choose(&nvidia, desc).steps[STEP_COUNT];
    assert_true(count.reading & READ_ROWS_APART && count.split == 2 && count.bits == 8);
    desc.mosaic = "GGRGGB/GGBGGR/BRGRBG/GGBGGR/GGRGGB/RBGBRG";
    count = choose(&nvidia, desc).steps[STEP_COUNT];
    assert_true(!(count.reading & READ_ROWS_APART) && count.split == 1 && count.bits == 6);
}

static void pictures_take_the_tuned_ways_on_every_device(void **state)
{
    (void)state;
    const vkhist_desc frame = {.channels = 4, .width = 3840, .height = 2160};
    for (size_t d = 0; d < COUNT_OF(devices); d++) {
        trying("%s", devices[d]->name);
        vkhist_desc desc = frame;
        desc.flags = VKHIST_MASKED | VKHIST_STATS | VKHIST_AUTO_RANGE | VKHIST_LINEAR;
        desc.tile_rows = 8;
        struct choice choice = choose(devices[d], desc);
        assert_true(is_kernel(&choice.steps[STEP_COUNT], "bytes") && choice.steps[STEP_COUNT].fours != 0);
        assert_false(choice.steps[STEP_REDUCE].reads_input);

        desc = frame;
        desc.tile_columns = 640;
        choice = choose(devices[d], desc);
        assert_true(choice.steps[STEP_COUNT].strip >= 4 && choice.can_clear_itself);

        desc = (vkhist_desc){.format = VK_FORMAT_R16_UNORM, .width = 1, .strategy = VKHIST_STRATEGY_PACKED};
        choice = choose(devices[d], desc);
        assert_true(choice.steps[STEP_COUNT].pages != 0 && choice.steps[STEP_COUNT].reading & READ_GATHER);

        desc = (vkhist_desc){.format = VK_FORMAT_R16G16B16A16_SFLOAT,
                             .width = 1,
                             .operation = VKHIST_EXPOSURE,
                             .weights = VKHIST_WEIGHTS_U8};
        choice = choose(devices[d], desc);
        assert_true(is_kernel(&choice.steps[STEP_COUNT], "weights_small") && choice.tally_size != 0);
    }
}

static void no_pipeline_depends_on_a_range(void **state)
{
    (void)state;
    static const double ranges[][2] = {{1, 257}, {0.5, 1000.3}, {1e-300, 1e-299}, {3, 1e300}};
    for (uint32_t i = 0; i < 3 * (VKHIST_F64 + 1); i++) {
        vkhist_desc desc = {.type = (vkhist_type)(i / 3),
                            .channels = 2,
                            .bins = 256,
                            .lo = 2,
                            .hi = 3,
                            .width = 1 << 20,
                            .flags = (uint32_t[]){0, VKHIST_LOG, VKHIST_JOINT}[i % 3]};
        const struct choice first = choose(&nvidia, desc);
        for (size_t r = 0; r < COUNT_OF(ranges); r++) {
            desc.lo = ranges[r][0];
            desc.hi = ranges[r][1];
            const struct choice other = choose(&nvidia, desc);
            assert_true(same_variant(&first.steps[STEP_COUNT], &other.steps[STEP_COUNT]));
        }
    }
}

static void check_hot_keys(const vkhist_facts *facts, const struct problem *problem,
                           const struct choice *choice)
{
    const struct variant *count = &choice->steps[STEP_COUNT];
    const uint64_t keys = (uint64_t)(problem->bins + 3) * problem->channels / count->split;
    const uint64_t behind = count->shared_words - HOT_KEY_WORDS(count->slots);
    assert_in_range(count->slots, 256, UINT32_MAX);
    if (is_kernel(count, "packed")) {
        if (count->bits != 0)
            assert_in_range(round_up(divide_up(keys, 32 / count->bits), KEY_BLOCK), 1, behind);
        if (count->pages != 0)
            assert_in_range(PAGE_WORDS(count->pages, count->page_keys) + divide_up(keys, count->page_keys), 1,
                            count->shared_words);
        return;
    }
    assert_in_range(GATHER_WORDS(count->workgroup_size, count->buckets), 1, behind);
    assert_int_equal(count->workgroup_size % count->buckets, 0);
    assert_in_range(((keys - 1) / count->buckets + 1) | 31, 1, choice->steps[STEP_DRAIN].shared_words - 1);
    assert_in_range(choice->steps[STEP_DRAIN].shared_words, 1, facts->shared_size / 4);
    assert_in_range(choice->queues.size + choice->alignment, 1, facts->max_buffer_range);
}

static void check_dispatches(const vkhist_facts *facts, const vkhist_plan *plan, uint64_t offset)
{
    const struct choice *choice = &plan->choice;
    const struct variant *count = &choice->steps[STEP_COUNT];
    const struct schedule schedule = {.problem = &plan->problem, .choice = choice};
    uint64_t samples = 0;
    for (uint64_t i = 0, pieces = vkhist_part_count(&plan->geometry.view, choice->piece); i < pieces; i++) {
        const struct view piece = vkhist_part_at(&plan->geometry.view, choice->piece, i);
        struct dispatch *dispatch = &(struct dispatch){.step = STEP_COUNT, .piece = i};
        vkhist_bind_plane(&schedule, dispatch, BINDING_SAMPLES, &(VkDescriptorBufferInfo){.offset = offset},
                          &piece, SAMPLES);
        vkhist_place(&(struct placement){&plan->problem, choice, &plan->geometry}, dispatch);
        const uint64_t pixels = (uint64_t)dispatch->push.input.width * dispatch->push.input.height;
        const uint64_t groups = dispatch->groups[0];
        assert_in_range(groups, 1, facts->max_workgroups);
        assert_in_range(pixels, 1,
                        groups / count->split * count->workgroup_size * choice->max_items * LOAD_PIXELS);
        assert_in_range(groups * count->buckets * (4 + choice->queues.blocks * BLOCK_PACKETS * VECTOR_SIZE),
                        0, choice->queues.size);
        assert_int_equal(dispatch->descriptors[BINDING_SAMPLES].offset % facts->offset_alignment, 0);
        assert_in_range(dispatch->descriptors[BINDING_SAMPLES].range, 4, facts->max_buffer_range);
        samples += pixels * plan->problem.channels;
    }
    assert_int_equal(samples, view_pixels(&plan->geometry.view) * plan->problem.channels);
}

static void check_limits(const vkhist_facts *facts, vkhist_desc desc, struct random *random)
{
    vkhist_plan plan = {0};
    vkhist_status status = try_choosing(facts, desc, &plan);
    if (status.code == VKHIST_UNSUPPORTED && desc.strategy == VKHIST_STRATEGY_PARTITION)
        return;
    expect_ok(status);
    const struct problem *problem = &plan.problem;
    const struct choice choice = plan.choice;
    const struct variant *count = &choice.steps[STEP_COUNT];
    assert_in_range(count->workgroup_size, 1, facts->max_workgroup_size);
    assert_in_range(count->shared_words, 2 * count->slots, facts->shared_size / 4);
    if (is_kernel(count, "private"))
        assert_in_range((problem->bins + (count->options & OPTION_TIGHT ? 0 : 3)) * problem->channels *
                            count->copies,
                        1, count->shared_words);
    if (is_kernel(count, "bytes"))
        assert_in_range(count->copies, 4, count->shared_words / 256);
    if (is_kernel(count, "packed") || is_kernel(count, "partition"))
        check_hot_keys(facts, problem, &choice);
    assert_in_range(choice.queues.size, 0, problem->max_scratch_size);
    assert_in_range(UINT64_C(4) * choice.pass_channels * choice.layout.stride + choice.alignment, 1,
                    facts->max_buffer_range);

    check_dispatches(facts, &plan, next_below(random, 1000));
}

static void no_choice_passes_a_limit_of_the_device(void **state)
{
    (void)state;
    EACH_SEED (seed, 0, 3000) {
        struct random random = seeded(seed);
        vkhist_desc desc = random_desc(&random, seed % 2 ? 20000 : VKHIST_MAX_BINS, UINT32_MAX);
        desc.strategy =
            (vkhist_strategy[]){VKHIST_STRATEGY_AUTO, VKHIST_STRATEGY_CACHE, VKHIST_STRATEGY_GLOBAL,
                                VKHIST_STRATEGY_PACKED, VKHIST_STRATEGY_PARTITION}[seed % 5];
        if (seed % 3 == 0)
            desc.max_scratch_size = (256U << 20) >> next_below(&random, 9);
        for (size_t d = 0; d < COUNT_OF(devices); d++)
            check_limits(devices[d], desc, &random);
    }
}

static void weights_fit_every_device(void **state)
{
    (void)state;
    EACH_SEED (seed, 0, 3000) {
        struct random random = seeded(seed);
        vkhist_desc desc = random_desc(&random, 100000, UINT32_MAX);
        desc.weights = seed % 2 ? VKHIST_WEIGHTS_F32 : VKHIST_WEIGHTS_U16;
        const vkhist_facts *facts = devices[seed / 2 % COUNT_OF(devices)];
        vkhist_plan plan;
        expect_ok(try_choosing(facts, desc, &plan));
        const struct problem problem = plan.problem;
        const struct choice choice = plan.choice;
        const struct variant *count = &choice.steps[STEP_COUNT];
        const struct variant *drain = &choice.steps[STEP_DRAIN];
        const uint32_t slot_words = WINDOW_WORDS(problem.weights.kind);
        assert_in_range(count->shared_words, 0, facts->shared_size / 4);
        if (is_kernel(count, "weights_small"))
            assert_in_range(key_count(&problem) * count->copies * SMALL_WEIGHT_WORDS(2, true), 1,
                            count->shared_words);
        if (is_kernel(count, "weights_private"))
            assert_in_range(1 + key_count(&problem) * count->copies * slot_words, 1, count->shared_words);
        if (choice.strategy != VKHIST_STRATEGY_PARTITION)
            continue;
        const uint32_t slots = (key_count(&problem) - 1) / count->buckets + 1;
        assert_in_range(count->buckets, 2, count->workgroup_size);
        assert_in_range(drain->shared_words,
                        LIST_WORDS(drain->workgroup_size, drain->buckets) + 1 + slots * slot_words,
                        facts->shared_size / 4);
        assert_in_range(choice.queues.size, 1, facts->max_buffer_range);
    }
}

static void workgroups_that_share_out_the_axes_stay_within_the_grid(void **state)
{
    (void)state;
    const struct choice choice = choose(
        &least, (vkhist_desc){.type = VKHIST_F32, .channels = 4, .width = 1 << 30, .flags = VKHIST_STATS});
    assert_int_equal(choice.steps[STEP_REDUCE].split, 4);
    assert_in_range(4 * vkhist_grid_groups(&choice, STEP_REDUCE, UINT64_C(1) << 50, 4), 65532,
                    least.max_workgroups);
}

static void a_device_with_four_buffers_takes_no_mask(void **state)
{
    (void)state;
    vkhist_facts few = least;
    few.max_buffers = 4;
    const struct choice floats = choose(&few, (vkhist_desc){.type = VKHIST_F32, .hi = 1, .width = 1 << 20});
    assert_true(floats.steps[STEP_COUNT].reading & READ_PLAIN);
    const vkhist_desc masked = {.flags = VKHIST_MASKED};
    expect_error(try_choosing(&few, masked, &(vkhist_plan){0}), VKHIST_UNSUPPORTED, "6 storage buffers");
}

static void forcing_private_on_too_many_bins_names_the_limit(void **state)
{
    (void)state;
    vkhist_desc desc = desc_of(2, 2, 4096, 1);
    desc.strategy = VKHIST_STRATEGY_PRIVATE;
    assert_int_equal(choose(&apple, desc).strategy, VKHIST_STRATEGY_PRIVATE);
    desc.bins++;
    expect_error(try_choosing(&apple, desc, &(vkhist_plan){0}), VKHIST_UNSUPPORTED, "at most 4096 bins");
}

static void forcing_partition_on_too_many_bins_names_the_limit(void **state)
{
    (void)state;
    vkhist_desc desc = desc_of(4, 1, 128 * 4095 - 3, 1);
    desc.strategy = VKHIST_STRATEGY_PARTITION;
    assert_int_equal(choose(&least, desc).steps[STEP_COUNT].buckets, 128);
    desc.bins++;
    expect_error(try_choosing(&least, desc, &(vkhist_plan){0}), VKHIST_UNSUPPORTED,
                 "partition strategy holds at most 524157 bins");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_strategy_follows_the_bins_and_the_device),
        cmocka_unit_test(a_kernel_uses_only_what_the_device_has_and_gains_by),
        cmocka_unit_test(merging_on_a_virtual_lavapipe_stays_within_its_loops),
        cmocka_unit_test(intels_gpus_before_xe_get_smaller_workgroups),
        cmocka_unit_test(the_stride_is_an_odd_number_of_the_devices_lines),
        cmocka_unit_test(the_grid_is_one_wave_or_less),
        cmocka_unit_test(a_cheap_kernel_takes_a_large_input_in_short_workgroups),
        cmocka_unit_test(a_small_input_gets_no_packed_counters_unless_it_asks),
        cmocka_unit_test(a_deep_mosaic_gets_the_widest_counters_that_its_rows_allow),
        cmocka_unit_test(pictures_take_the_tuned_ways_on_every_device),
        cmocka_unit_test(no_pipeline_depends_on_a_range),
        cmocka_unit_test(no_choice_passes_a_limit_of_the_device),
        cmocka_unit_test(workgroups_that_share_out_the_axes_stay_within_the_grid),
        cmocka_unit_test(weights_fit_every_device),
        cmocka_unit_test(a_device_with_four_buffers_takes_no_mask),
        cmocka_unit_test(forcing_private_on_too_many_bins_names_the_limit),
        cmocka_unit_test(forcing_partition_on_too_many_bins_names_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
