/* The SPIR-V that a driver gets. Every other test shows that what is left still counts rightly. */
#include "base/heap.h"
#include "support/support.h"
#include "vulkan/modules.h"

#define OP_FUNCTION_CALL 57

static size_t calls_in(struct variant variant)
{
    struct module module;
    expect_ok(vkhist_module_unpack(&variant, &module));
    size_t calls = 0;
    size_t at = 5;
    for (; at < module.words; at += module.code[at] >> 16)
        calls += (module.code[at] & 0xffff) == OP_FUNCTION_CALL;
    assert_int_equal(at, module.words);
    vkhist_heap_free(module.code);
    return calls;
}

static void a_variant_keeps_only_the_calls_that_its_constants_reach(void **state)
{
    (void)state;
    struct variant variant = {
        .kernel = "private", .loader = BUFFER_LOADER, .workgroup_size = 128, .sample_size = 1};
    const size_t plain = calls_in(variant);
    variant.reading = READ_MASK;
    const size_t masked = calls_in(variant);
    variant.sources = 1;
    assert_true(plain != 0 && plain < masked && masked < calls_in(variant));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_keeps_only_the_calls_that_its_constants_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
