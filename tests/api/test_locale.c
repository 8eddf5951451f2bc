/* The caller's locale changes no message, and no choice of a device. */
#include "support/support.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <string.h>

/* A decimal comma; an i whose capital is not I; and a decimal mark of two bytes. */
static const char *const locales[] = {
    "C",
    "de_DE.UTF-8",
    "tr_TR.UTF-8",
#ifdef __linux__
    "ps_AF",
#endif
};

static void numbers_have_a_point(void **state)
{
    static const struct {
        vkhist_desc desc;
        const char *words;
    } cases[] = {
        {{.lo = 2.5, .hi = -0.25}, "desc.lo is 2.5; it must be below desc.hi, -0.25"},
        {{.lo = 1e30, .hi = -INFINITY}, "desc.lo is 1e+30 and desc.hi is -inf;"},
        {{.lo = 1.5e-30, .hi = NAN}, "desc.lo is 1.5e-30 and desc.hi is nan;"},
        {{.width = 2, .region = {1, 2, 3, 4}}, "3x4 at 1,2;"},
    };
    for (size_t l = 0; l < COUNT_OF(locales); l++) {
        trying("%s", locales[l]);
        assert_non_null(setlocale(LC_ALL, locales[l]));
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            expect_error(vkhist_get_info(*state, &cases[i].desc, &(vkhist_info){0}), VKHIST_INVALID,
                         cases[i].words);
        assert_string_equal(setlocale(LC_ALL, NULL), locales[l]);
    }
}

static void a_name_matches_in_any_letter_case(void **state)
{
    vkhist_facts facts = facts_of(*state);
    assert_non_null(setlocale(LC_ALL, "C"));
    for (char *letter = facts.name; *letter; letter++)
        *letter = (char)(islower((unsigned char)*letter) ? toupper((unsigned char)*letter)
                                                         : tolower((unsigned char)*letter));
    assert_non_null(setlocale(LC_ALL, "tr_TR.UTF-8"));
    vkhist_context *context = NULL;
    expect_ok(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_NAME, .name = facts.name), &context));
    vkhist_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_a_point),
        cmocka_unit_test(a_name_matches_in_any_letter_case),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
