/* Any text is refused as a profile, or gives a tuning that is written and read back the same. */
#include "fuzz/fuzz.h"
#include "tune/profile.h"

static const vkhist_facts card = {.vendor_id = 0x1002, .device_id = 0x73bf, .name = "A card"};

static void check(const char *text, size_t size)
{
    struct tuning tuning = vkhist_tuning_for(&card);
    const vkhist_status status = vkhist_profile_read(text, size, &card, &tuning);
    REQUIRE(!strchr(status.message, '\n'));
    char written[VKHIST_MAX_PROFILE_SIZE];
    struct tuning again = {0};
    vkhist_profile_write(&card, tuning, written);
    REQUIRE(vkhist_profile_read(written, 0, &card, &again).code == VKHIST_OK);
    for (enum knob knob = 0; knob < KNOBS; knob++)
        REQUIRE(*vkhist_knob(&again, knob) == *vkhist_knob(&tuning, knob));
}

/* Also with a right check behind it, which the fuzzer would never find. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    check((const char *)data, size);
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * size; bit++)
        sum = sum >> 1 ^ ((sum ^ (uint32_t)data[bit / 8] >> bit % 8) & 1 ? 0xedb88320U : 0);
    char *checked = memcpy(exactly(size + 16), data, size);
    snprintf(checked + size, 16, "check %08x\n", (unsigned)~sum);
    check(checked, 0);
    free(checked);
    return 0;
}
