/* A device that shares the host's memory reads a large input where it lies. Any other gets the same results.
 */
#include "support/random.h"
#include "support/spy/spy.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SIZE (3 << 20)

struct sharer {
    vkhist_context *context;
    bool shares;
    unsigned char *bytes; /* SIZE of them, between two pages that are not there */
    size_t page;
};

static struct sharer open_sharer(const struct harness *harness, struct faults planned, uint32_t flags)
{
    struct sharer sharer = {.page = (size_t)sysconf(_SC_PAGESIZE)};
    const vkhist_vulkan vulkan = spied_vulkan(harness);
    faults = planned;
    expect_ok(vkhist_import(&vulkan, VKHIST_OPTIONS(.chunk_size = 700001, .flags = flags), &sharer.context));
    sharer.shares = facts_of(sharer.context).import_alignment != 0;
    unsigned char *pages = mmap(NULL, SIZE + 2 * sharer.page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    assert_true(pages != MAP_FAILED);
    sharer.bytes = pages + sharer.page;
    assert_int_equal(mprotect(sharer.bytes, SIZE, PROT_READ | PROT_WRITE), 0);
    struct random random = seeded(1);
    for (size_t i = 0; i < SIZE; i++)
        sharer.bytes[i] = (unsigned char)(next_below(&random, 200) + i / 65536);
    return sharer;
}

static void close_sharer(struct sharer *sharer)
{
    vkhist_destroy(sharer->context);
    munmap(sharer->bytes - sharer->page, SIZE + 2 * sharer->page);
    assert_int_equal(spied.live, 0);
}

/* Returns the imports that it tried. */
static size_t expect_counts(const struct sharer *sharer, const vkhist_desc *desc, struct inputs inputs)
{
    const size_t before = spied.imports;
    struct results expected = cpu_results(desc, inputs);
    expect_results(results_of(sharer->context, desc, inputs), &expected, "blocking");
    free_results(&expected);
    return spied.imports - before;
}

static void only_a_device_on_the_hosts_memory_shares_it(void **state)
{
    const vkhist_facts *facts = &((const struct harness *)*state)->facts;
    const bool could = facts->kind == VKHIST_DEVICE_SOFTWARE || facts->kind == VKHIST_DEVICE_INTEGRATED;
    if (!could || strstr(facts->name, "llvmpipe"))
        assert_int_equal(facts->import_alignment != 0, could);
    vkhist_vulkan vulkan = ((const struct harness *)*state)->vulkan;
    vulkan.flags = 0;
    vkhist_context *context = NULL;
    expect_ok(vkhist_import(&vulkan, NULL, &context));
    assert_int_equal(facts_of(context).import_alignment, 0);
    vkhist_destroy(context);
}

static void a_large_input_is_not_copied_wherever_it_starts_and_ends(void **state)
{
    struct sharer sharer = open_sharer(*state, (struct faults){0}, 0);
    for (size_t skipped = 0; skipped < 6000; skipped = skipped * 17 + 1) {
        const size_t imports =
            expect_counts(&sharer, VKHIST_DESC(.channels = 3, .width = (SIZE - skipped) / 3),
                          (struct inputs){.samples = sharer.bytes + skipped + (SIZE - skipped) % 3});
        assert_int_equal(imports, sharer.shares ? 5 : 0);
    }
    /* The counts, the buffer that they are read back through, and that of the serial numbers. */
    assert_int_equal(spied.device_allocations == 3, sharer.shares);
    assert_int_equal(expect_counts(&sharer, VKHIST_DESC(.channels = 3, .width = 1000),
                                   (struct inputs){.samples = sharer.bytes}),
                     0);
    close_sharer(&sharer);
}

static void so_are_a_region_its_mask_and_its_weights(void **state)
{
    struct sharer sharer = open_sharer(*state, (struct faults){0}, 0);
    const vkhist_desc *desc =
        VKHIST_DESC(.type = VKHIST_U16, .bins = 50, .width = 500, .height = 400, .pitch = 1003, .images = 2,
                    .region = {3, 5, 490, 390}, .tile_rows = 3, .flags = VKHIST_MASKED,
                    .weights = VKHIST_WEIGHTS_U8);
    const size_t imports = expect_counts(
        &sharer, desc, (struct inputs){sharer.bytes + 1, sharer.bytes + SIZE / 2, sharer.bytes + 7});
    assert_int_equal(imports, sharer.shares ? 3 * 4 : 0);
    close_sharer(&sharer);
}

static void a_picture_is_corrected_from_where_it_lies(void **state)
{
    struct sharer sharer = open_sharer(*state, (struct faults){0}, 0);
    const vkhist_desc *desc =
        VKHIST_DESC(.channels = 3, .width = 500, .height = 400, .pitch = 1507, .images = 2,
                    .image_pitch = 700001, .region = {3, 5, 490, 390}, .operation = VKHIST_EQUALIZE);
    const vkhist_arrays *arrays = VKHIST_ARRAYS(.samples = sharer.bytes + 1, .samples_size = SIZE - 1);
    unsigned char *expected = memcpy(allocate(SIZE), sharer.bytes, SIZE);
    vkhist_context *cpu = open_cpu();
    expect_ok(vkhist_correct(cpu, desc, arrays, NULL, expected + 1, SIZE - 1));
    vkhist_destroy(cpu);
    expect_ok(vkhist_correct(sharer.context, desc, arrays, NULL, sharer.bytes + 1, SIZE - 1));
    assert_true(memcmp(sharer.bytes, expected, SIZE) == 0);
    assert_int_equal(spied.imports, sharer.shares);
    free(expected);
    close_sharer(&sharer);
}

static void pages_that_a_driver_could_not_pin_are_copied(void **state)
{
#ifdef __APPLE__
    skip();
#endif
    struct sharer sharer = open_sharer(*state, (struct faults){0}, 0);
    const struct inputs inputs = {.samples = sharer.bytes};
    assert_int_equal(mprotect(sharer.bytes + SIZE - sharer.page, sharer.page, PROT_READ), 0);
    assert_int_equal(expect_counts(&sharer, VKHIST_DESC(.width = SIZE), inputs), 0);
    assert_int_equal(expect_counts(&sharer, VKHIST_DESC(.width = SIZE - sharer.page), inputs) != 0,
                     sharer.shares);
    /* A hole between two rows. */
    assert_int_equal(munmap(sharer.bytes + (1 << 20), sharer.page), 0);
    assert_int_equal(
        expect_counts(&sharer, VKHIST_DESC(.width = 1 << 20, .height = 2, .pitch = (1 << 20) + sharer.page),
                      inputs),
        0);
    close_sharer(&sharer);
}

static void a_refusal_or_the_option_brings_the_copy_back(void **state)
{
    const struct {
        struct faults faults;
        uint32_t flags;
    } cases[] = {{{.refuses_imports = true}, 0},
                 {{.refuses_external_buffers = true}, 0},
                 {.flags = VKHIST_ALWAYS_COPY}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct sharer sharer = open_sharer(*state, cases[i].faults, cases[i].flags);
        assert_true(!sharer.shares || cases[i].faults.refuses_imports);
        assert_int_equal(
            expect_counts(&sharer, VKHIST_DESC(.width = SIZE), (struct inputs){.samples = sharer.bytes}),
            sharer.shares);
        close_sharer(&sharer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_device_on_the_hosts_memory_shares_it),
        cmocka_unit_test(a_large_input_is_not_copied_wherever_it_starts_and_ends),
        cmocka_unit_test(so_are_a_region_its_mask_and_its_weights),
        cmocka_unit_test(a_picture_is_corrected_from_where_it_lies),
        cmocka_unit_test(pages_that_a_driver_could_not_pin_are_copied),
        cmocka_unit_test(a_refusal_or_the_option_brings_the_copy_back),
    };
    return cmocka_run_group_tests(tests, harness_setup, harness_teardown);
}
