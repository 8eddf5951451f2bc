/* Profiles: their text, and what they change. tool/test_tune.py measures one. */
#include "support/random.h"
#include "support/support.h"
#include "tune/profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const vkhist_facts card = {.vendor_id = 0x1002, .device_id = 0x73bf, .name = "A card"};

/* Every later release must read this. */
static const char version_1[] = "vkhist profile 1\n"
                                "device 1002:73bf A card\n"
                                "workgroup_size 256\n"
                                "assumed_units 60\n"
                                "line_size 32\n"
                                "global_atomics 1\n"
                                "packed_bits 8\n"
                                "partition_samples 524288\n"
                                "tiny_samples 4096\n"
                                "check 247d6b20\n";

static vkhist_status read_for(const vkhist_facts *facts, const char *text, size_t size)
{
    struct tuning tuning = {0};
    const vkhist_status status = vkhist_profile_read(text, size, facts, &tuning);
    assert_int_equal(tuning.workgroup_size, status.code == VKHIST_OK ? 256 : 0);
    return status;
}

static void version_1_is_read_and_written(void **state)
{
    (void)state;
    struct tuning tuning = {.max_copies = 7};
    expect_ok(vkhist_profile_read(version_1, 0, &card, &tuning));
    assert_true(tuning.workgroup_size == 256 && tuning.assumed_units == 60 && tuning.line_size == 32 &&
                tuning.global_atomics == 1 && tuning.packed_bits == 8 && tuning.partition_samples == 524288 &&
                tuning.tiny_samples == 4096 && tuning.max_copies == 7);
    char text[VKHIST_MAX_PROFILE_SIZE];
    vkhist_profile_write(&card, tuning, text);
    assert_string_equal(text, version_1);
}

static void it_survives_windows_and_a_lost_last_line_end(void **state)
{
    (void)state;
    char text[VKHIST_MAX_PROFILE_SIZE] = "\xef\xbb\xbf";
    size_t size = strlen(text);
    for (const char *c = version_1; *c; c++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%s%c", *c == '\n' ? "\r" : "", *c);
    expect_ok(read_for(&card, text, 0));
    expect_ok(read_for(&card, text, sizeof text / 2));
    expect_ok(read_for(&card, version_1, sizeof version_1 - 2));
}

static void every_changed_bit_and_every_cut_is_refused(void **state)
{
    (void)state;
    for (size_t at = 0; at < sizeof version_1 - 2; at++) {
        for (int bit = 0; bit < 8; bit++) {
            char text[sizeof version_1];
            memcpy(text, version_1, sizeof text);
            text[at] = (char)(text[at] ^ 1 << bit);
            trying("bit %d of byte %zu", bit, at);
            assert_non_null(strstr(read_for(&card, text, sizeof text).message, "the profile "));
        }
        if (at != 0)
            expect_error(read_for(&card, version_1, at), VKHIST_INVALID,
                         at < 16 ? "is not a vkhist profile" : "is damaged");
    }
}

static void a_refusal_names_its_cause(void **state)
{
    (void)state;
    vkhist_facts other = card;
    other.device_id++;
    expect_error(read_for(&other, version_1, 0), VKHIST_UNSUPPORTED,
                 "another device: \"1002:73bf A card\", not \"1002:73c0 A card\"");
    other = card;
    other.name[6] = 's';
    expect_error(read_for(&other, version_1, 0), VKHIST_UNSUPPORTED, "A cards");
    expect_error(read_for(&card, "vkhist profile 2\nanything\n", 0), VKHIST_UNSUPPORTED, "format version 2");
    expect_error(read_for(&card, "", 0), VKHIST_INVALID, "is not a vkhist profile");
    char text[2 * VKHIST_MAX_PROFILE_SIZE] = {0};
    expect_error(read_for(&card, text, sizeof text), VKHIST_INVALID, "limit of 1024 bytes");
    struct tuning tuning = vkhist_tuning_for(&card);
    tuning.workgroup_size = 384;
    vkhist_profile_write(&card, tuning, text);
    expect_error(read_for(&card, text, 0), VKHIST_INVALID,
                 "workgroup_size must be a power of two from 128 to 1024");
}

static void the_calls_refuse_what_they_cannot_use(void **state)
{
    vkhist_context *context = NULL;
    expect_error(vkhist_create(VKHIST_OPTIONS(.profile = version_1), &context), VKHIST_UNSUPPORTED, "A card");
    expect_error(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU, .profile = version_1), &context),
                 VKHIST_UNSUPPORTED, "cpu");
    expect_error(vkhist_create(VKHIST_OPTIONS(.profile_size = 1), &context), VKHIST_INVALID,
                 "options.profile is NULL");
    assert_null(context);
    char text[VKHIST_MAX_PROFILE_SIZE];
    expect_error(vkhist_tune(*state, text, sizeof text - 1), VKHIST_INVALID, "profile_size is 1023");
    context = open_cpu();
    expect_error(vkhist_tune(context, text, sizeof text), VKHIST_UNSUPPORTED, "on the CPU");
    vkhist_destroy(context);
}

static void a_profile_changes_the_choices_and_not_the_counts(void **state)
{
    const vkhist_facts facts = facts_of(*state);
    struct random random = seeded(1);
    uint16_t *samples = random_bytes(&random, sizeof(uint16_t[131000]));
    const vkhist_desc *desc = VKHIST_DESC(.type = VKHIST_U16, .bins = 20000, .width = 131000);
    for (uint32_t highest = 0; highest < 2; highest++) {
        char text[VKHIST_MAX_PROFILE_SIZE];
        vkhist_profile_write(&facts,
                             (struct tuning){.workgroup_size = highest ? 1024 : 128,
                                             .assumed_units = highest ? 1024 : 8,
                                             .line_size = highest ? 256 : 32,
                                             .global_atomics = highest,
                                             .packed_bits = 16,
                                             .partition_samples = 1 << 16,
                                             .tiny_samples = 16},
                             text);
        vkhist_context *context = open_gpu(VKHIST_OPTIONS(.profile = text));
        assert_int_equal(info_of(context, desc).strategy,
                         highest ? VKHIST_STRATEGY_GLOBAL : VKHIST_STRATEGY_PARTITION);
        assert_int_equal(info_of(context, desc).stride, highest ? 20032 : 20008);
        expect_reference(count_with(context, desc, samples), desc, samples);
        vkhist_destroy(context);
    }
    free(samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_read_and_written),
        cmocka_unit_test(it_survives_windows_and_a_lost_last_line_end),
        cmocka_unit_test(every_changed_bit_and_every_cut_is_refused),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(the_calls_refuse_what_they_cannot_use),
        cmocka_unit_test(a_profile_changes_the_choices_and_not_the_counts),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
