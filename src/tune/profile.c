#include "tune/profile.h"

#include "base/numbers.h"
#include "base/status.h"

#include <stdio.h>
#include <stdlib.h>

#define SIGNATURE "vkhist profile "
#define VERSION 1
#define CHECK_LINE "check %08" PRIx32 "\n"
#define CHECK_LINE_SIZE 15

/* "VENDOR:DEVICE NAME" */
#define IDENTITY_SIZE 288

#define KNOB(field) #field, offsetof(struct tuning, field)
static const struct {
    const char *name;
    size_t offset;
    uint32_t lowest, highest;
    bool is_power_of_two;
} knobs[KNOBS] = {
    [KNOB_WORKGROUP_SIZE] = {KNOB(workgroup_size), 128, 1024, true},
    [KNOB_ASSUMED_UNITS] = {KNOB(assumed_units), 1, 1024, false},
    [KNOB_LINE_SIZE] = {KNOB(line_size), 32, 256, true},
    [KNOB_GLOBAL_ATOMICS] = {KNOB(global_atomics), 0, 1, false},
    [KNOB_PACKED_BITS] = {KNOB(packed_bits), 1, 16, true},
    [KNOB_PARTITION_SAMPLES] = {KNOB(partition_samples), 1 << 16, 1 << 30, false},
    [KNOB_TINY_SAMPLES] = {KNOB(tiny_samples), 16, 1 << 16, false},
};

uint32_t *vkhist_knob(struct tuning *tuning, enum knob knob)
{
    return (uint32_t *)((char *)tuning + knobs[knob].offset);
}

bool vkhist_knob_allows(enum knob knob, uint64_t value)
{
    return value >= knobs[knob].lowest && value <= knobs[knob].highest &&
           (!knobs[knob].is_power_of_two || (value & (value - 1)) == 0);
}

/* zlib's CRC-32. */
static uint32_t checksum(const char *text, size_t size)
{
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= (unsigned char)text[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1 ? 0xedb88320U : 0);
    }
    return ~sum;
}

static bool is_control(char c)
{
    return (unsigned char)c < ' ' || c == 0x7f;
}

static void identify(const vkhist_facts *facts, char *identity)
{
    snprintf(identity, IDENTITY_SIZE, "%04" PRIx32 ":%04" PRIx32 " %s", facts->vendor_id, facts->device_id,
             facts->name);
    for (; *identity; identity++)
        *identity = (char)(is_control(*identity) ? '?' : *identity);
}

void vkhist_profile_write(const vkhist_facts *facts, struct tuning tuning, char *text)
{
    const size_t room = VKHIST_MAX_PROFILE_SIZE;
    char identity[IDENTITY_SIZE];
    identify(facts, identity);
    size_t size = (size_t)snprintf(text, room, SIGNATURE "%d\ndevice %s\n", VERSION, identity);
    for (enum knob knob = 0; knob < KNOBS; knob++)
        size += (size_t)snprintf(text + size, room - size, "%s %" PRIu32 "\n", knobs[knob].name,
                                 *vkhist_knob(&tuning, knob));
    snprintf(text + size, room - size, CHECK_LINE, checksum(text, size));
}

#define DAMAGED(...) INVALID("the profile is damaged: " __VA_ARGS__)

/* Undoes what editors, shells and version control do to text: a byte order mark, CR LF, and the end. */
static vkhist_status normalize(const char *text, size_t size, char *plain)
{
    size_t length = 0;
    for (size_t i = 0; size == 0 ? text[i] != 0 : i < size; i++) {
        if (i + 2 >= VKHIST_MAX_PROFILE_SIZE)
            return INVALID("the profile is not a vkhist profile: it is past the limit of %d bytes",
                           VKHIST_MAX_PROFILE_SIZE);
        if (text[i] != '\r')
            plain[length++] = (char)(is_control(text[i]) && text[i] != '\n' && text[i] != 0 ? '?' : text[i]);
        if (i == 2 && length == 3 && memcmp(plain, "\xef\xbb\xbf", 3) == 0)
            length = 0;
    }
    while (length != 0 && (plain[length - 1] == '\n' || plain[length - 1] == 0))
        length--;
    plain[length] = '\n';
    plain[length + 1] = 0;
    return SUCCESS;
}

/* Takes the line "NAME NUMBER", where `name` ends in its space or is followed by one. */
static bool take_number(const char **at, const char *name, uint64_t *number)
{
    if (strncmp(*at, name, strlen(name)) != 0)
        return false;
    const char *digits = *at + strlen(name);
    digits += *digits == ' ';
    const size_t length = strspn(digits, "0123456789");
    if (length == 0 || length > 10 || digits[length] != '\n')
        return false;
    *number = strtoull(digits, NULL, 10);
    *at = digits + length + 1;
    return true;
}

static vkhist_status check_whole(const char *text, const char **at)
{
    uint64_t version = 0;
    if (!take_number(at, SIGNATURE, &version))
        return INVALID("the profile is not a vkhist profile: it must begin with \"" SIGNATURE "%d\"",
                       VERSION);
    if (version != VERSION)
        return UNSUPPORTED("the profile has format version %" PRIu64 "; vkhist " VKHIST_VERSION " reads %d",
                           version, VERSION);
    const size_t size = strlen(text) - CHECK_LINE_SIZE;
    char line[CHECK_LINE_SIZE + 1];
    snprintf(line, sizeof line, CHECK_LINE, checksum(text, size));
    return strcmp(text + size, line) == 0 ? SUCCESS
                                          : DAMAGED("its last line is not the check of those before");
}

static vkhist_status take_device(const char **at, const vkhist_facts *facts)
{
    static const char key[] = "device ";
    if (strncmp(*at, key, sizeof key - 1) != 0)
        return DAMAGED("it names no device");
    const char *theirs = *at + sizeof key - 1;
    const size_t length = strcspn(theirs, "\n");
    char ours[IDENTITY_SIZE];
    identify(facts, ours);
    if (length != strlen(ours) || strncmp(theirs, ours, length) != 0)
        return UNSUPPORTED("the profile is for another device: \"%.*s\", not \"%.95s\"",
                           (int)min_u64(length, 95), theirs, ours);
    *at = theirs + length + 1;
    return SUCCESS;
}

vkhist_status vkhist_profile_read(const char *text, size_t size, const vkhist_facts *facts,
                                  struct tuning *tuning)
{
    char plain[VKHIST_MAX_PROFILE_SIZE] = {0};
    const char *at = plain;
    TRY(normalize(text, size, plain));
    TRY(check_whole(plain, &at));
    TRY(take_device(&at, facts));
    struct tuning read = *tuning;
    for (enum knob knob = 0; knob < KNOBS; knob++) {
        uint64_t value = 0;
        if (!take_number(&at, knobs[knob].name, &value) || !vkhist_knob_allows(knob, value))
            return DAMAGED("its %s must be %s from %" PRIu32 " to %" PRIu32, knobs[knob].name,
                           knobs[knob].is_power_of_two ? "a power of two" : "a number", knobs[knob].lowest,
                           knobs[knob].highest);
        *vkhist_knob(&read, knob) = (uint32_t)value;
    }
    if (strlen(at) != CHECK_LINE_SIZE)
        return DAMAGED("it has lines that version %d does not", VERSION);
    *tuning = read;
    return SUCCESS;
}
