/* The SPIR-V that a driver gets. Every other test shows that what is left still counts rightly. */
#include "base/heap.h"
#include "support/support.h"
#include "vulkan/modules.h"

#define OP_EXTENSION 10
#define OP_EXECUTION_MODE 16
#define OP_CAPABILITY 17
#define OP_FUNCTION 54
#define OP_FUNCTION_CALL 57
#define OP_DECORATE 71
#define OP_MULTIPLY_EXTENDED 151
#define OP_BALLOT 339

#define CAPABILITY_SHADER 1
#define CAPABILITY_IMAGE_QUERY 50
#define CAPABILITY_BALLOT 64
#define CAPABILITY_RTE 4467
#define MODE_RTE 4462
#define NO_CONTRACTION 42
#define BINDING 33

/* An opcode; and unless `place` is 0, the value of that word. */
struct instruction {
    uint32_t opcode, place, value;
};

static size_t count_in(struct variant variant, struct instruction wanted)
{
    struct module module;
    expect_ok(vkhist_module_unpack(&variant, &module));
    size_t count = 0;
    size_t at = 5;
    for (; at < module.words; at += module.code[at] >> 16)
        count += (module.code[at] & 0xffff) == wanted.opcode &&
                 (wanted.place == 0 || module.code[at + wanted.place] == wanted.value);
    assert_int_equal(at, module.words);
    vkhist_heap_free(module.code);
    return count;
}

static size_t calls_in(struct variant variant)
{
    return count_in(variant, (struct instruction){.opcode = OP_FUNCTION_CALL});
}

static void a_variant_has_a_feature_only_if_it_asks(void **state)
{
    (void)state;
    static const struct {
        uint32_t feature;
        struct instruction instruction;
    } cases[] = {
        {FEATURE_SUBGROUPS, {OP_CAPABILITY, 1, CAPABILITY_BALLOT}},
        {FEATURE_SUBGROUPS, {.opcode = OP_BALLOT}},
        {FEATURE_RTE, {OP_CAPABILITY, 1, CAPABILITY_RTE}},
        {FEATURE_RTE, {.opcode = OP_EXTENSION}},
        {FEATURE_RTE, {OP_EXECUTION_MODE, 2, MODE_RTE}},
        {FEATURE_EXACT_OPS, {OP_DECORATE, 2, NO_CONTRACTION}},
        {FEATURE_EXACT_OPS, {.opcode = OP_MULTIPLY_EXTENDED}},
    };
    struct variant variant = {
        .kernel = "private", .workgroup_size = 128, .kind = KIND_FLOAT, .sources = SOURCE_MIX};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        variant.features = cases[i].feature;
        assert_int_not_equal(count_in(variant, cases[i].instruction), 0);
        variant.features = ~cases[i].feature;
        assert_int_equal(count_in(variant, cases[i].instruction), 0);
    }
    variant.features = 0;
    assert_int_equal(count_in(variant, (struct instruction){.opcode = OP_CAPABILITY}), 2);
    assert_int_equal(count_in(variant, (struct instruction){OP_CAPABILITY, 1, CAPABILITY_IMAGE_QUERY}), 1);
    assert_int_equal(count_in(variant, (struct instruction){OP_CAPABILITY, 1, CAPABILITY_SHADER}), 1);
}

static void a_variant_keeps_only_the_calls_that_its_constants_reach(void **state)
{
    (void)state;
    struct variant variant = {.kernel = "private", .workgroup_size = 128, .sample_size = 1};
    const size_t plain = calls_in(variant);
    variant.reading = READ_MASK;
    const size_t masked = calls_in(variant);
    variant.sources = SOURCE_MIX;
    assert_true(plain != 0 && plain < masked && masked < calls_in(variant));
}

static void a_variant_declares_only_the_images_and_functions_that_it_uses(void **state)
{
    (void)state;
    const struct instruction binding = {OP_DECORATE, 2, BINDING};
    const struct instruction function = {.opcode = OP_FUNCTION};
    const struct variant of_buffers = {.kernel = "private", .workgroup_size = 128, .fours = 1};
    struct variant variant = of_buffers;
    variant.texels = SINT_TEXELS;
    assert_int_equal(count_in(variant, binding), count_in(of_buffers, binding) + 1);
    const size_t fetching = count_in(variant, function);
    variant.texels = FLOAT_TEXELS;
    variant.reading = READ_LAYERS | READ_GATHER;
    /* A gather has a sampler. */
    assert_int_equal(count_in(variant, binding), count_in(of_buffers, binding) + 2);
    assert_true(count_in(variant, function) > fetching);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_has_a_feature_only_if_it_asks),
        cmocka_unit_test(a_variant_keeps_only_the_calls_that_its_constants_reach),
        cmocka_unit_test(a_variant_declares_only_the_images_and_functions_that_it_uses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
