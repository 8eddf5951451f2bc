#include "vulkan/pick.h"

#include "base/status.h"

#include <inttypes.h>

/* tolower goes by the locale, and in a Turkish one "nvidia" would not find "NVIDIA". */
static int ascii_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool contains_in_any_case(const char *text, const char *part)
{
    for (;; text++) {
        size_t i = 0;
        while (part[i] && ascii_lower(text[i]) == ascii_lower(part[i]))
            i++;
        if (!part[i] || !*text)
            return !part[i];
    }
}

vkhist_status vkhist_pick_device(const struct candidate *candidates, uint32_t count,
                                 const vkhist_options *options, struct candidate *picked)
{
    if (count == 0)
        return FAIL(VKHIST_NO_DEVICE, "no device has Vulkan 1.1 and a compute queue");
    if (options->pick == VKHIST_PICK_INDEX) {
        if (options->index >= count)
            return FAIL(VKHIST_NO_DEVICE,
                        "there is no Vulkan device of index %" PRIu32 "; the last is %" PRIu32,
                        options->index, count - 1);
        *picked = candidates[options->index];
        return SUCCESS;
    }
    const struct candidate *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const vkhist_facts *facts = &candidates[i].facts;
        if (options->pick == VKHIST_PICK_NAME && !contains_in_any_case(facts->name, options->name))
            continue;
        if (!best || facts->kind > best->facts.kind)
            best = &candidates[i];
    }
    if (!best)
        return FAIL(VKHIST_NO_DEVICE, "no Vulkan device has \"%s\" in its name", options->name);
    *picked = *best;
    return SUCCESS;
}
