#include "desc/flags.h"

#include "base/numbers.h"
#include "base/status.h"
#include "vkhist_vulkan.h"

#define NAMED(flag) #flag, flag
#define AXIS FLAGS_OF_AXIS, "an axis or a description"
#define DESC FLAGS_OF_DESC, "a description"

static const struct flag {
    const char *name;
    uint32_t bit;
    enum flags_of owner;
    const char *home;
} all_flags[] = {
    {NAMED(VKHIST_LOG), AXIS},
    {NAMED(VKHIST_CLOSED), AXIS},
    {NAMED(VKHIST_CLAMP), AXIS},
    {NAMED(VKHIST_AUTO_RANGE), AXIS},
    {NAMED(VKHIST_STOPS), AXIS},
    {NAMED(VKHIST_JOINT), DESC},
    {NAMED(VKHIST_MASKED), DESC},
    {NAMED(VKHIST_STATS), DESC},
    {NAMED(VKHIST_STATS_ONLY), DESC},
    {NAMED(VKHIST_COUNTS_64), DESC},
    {NAMED(VKHIST_SKIP_TRANSPARENT), DESC},
    {NAMED(VKHIST_BGR), DESC},
    {NAMED(VKHIST_LINEAR), DESC},
    {NAMED(VKHIST_SRGB), DESC},
    {NAMED(VKHIST_PQ), DESC},
    {NAMED(VKHIST_HLG), DESC},
    {NAMED(VKHIST_LINEAR_CODES), DESC},
    {NAMED(VKHIST_FULL_RANGE), DESC},
    {NAMED(VKHIST_ARRAY_VIEW), DESC},
    {NAMED(VKHIST_CUMULATIVE), DESC},
    {NAMED(VKHIST_OTSU), DESC},
    {NAMED(VKHIST_BOTTOM_UP), DESC},
    {NAMED(VKHIST_PER_CHANNEL), DESC},
    {NAMED(VKHIST_ACCUMULATE), FLAGS_OF_ARRAYS, "vkhist_arrays or vkhist_record"},
    {NAMED(VKHIST_RESET), FLAGS_OF_METERING, "vkhist_metering"},
    {NAMED(VKHIST_EV100), FLAGS_OF_METERING, "vkhist_metering"},
    {NAMED(VKHIST_ALWAYS_COPY), FLAGS_OF_OPTIONS, "vkhist_options"},
    {NAMED(VKHIST_DEBUG_UTILS), FLAGS_OF_VULKAN, "vkhist_vulkan"},
    {NAMED(VKHIST_HOST_IMPORT), FLAGS_OF_VULKAN, "vkhist_vulkan"},
    {NAMED(VKHIST_FLOAT_CONTROLS), FLAGS_OF_VULKAN, "vkhist_vulkan"},
    {NAMED(VKHIST_LOCAL_STATE), FLAGS_OF_BUFFERS, "vkhist_buffers"},
};

vkhist_status vkhist_flags_check(uint32_t flags, uint32_t owners, const char *name)
{
    const char *dot = *name ? "." : "";
    for (const struct flag *flag = all_flags; flags != 0 && flag < all_flags + COUNT_OF(all_flags); flag++) {
        if (flags & flag->bit && !(owners & flag->owner))
            return INVALID("%s%sflags has %s, which is a flag of %s", name, dot, flag->name, flag->home);
        flags &= ~flag->bit;
    }
    return flags == 0 ? SUCCESS : INVALID("%s%sflags has %#" PRIx32 ", which is no flag", name, dot, flags);
}
