/* The public calls that return a constant. */
#include "base/numbers.h"
#include "desc/types.h"

const char *vkhist_version(void)
{
    return VKHIST_VERSION;
}

uint32_t vkhist_type_size(vkhist_type type)
{
    return vkhist_type_of(type).size;
}

const char *vkhist_strategy_name(vkhist_strategy strategy)
{
    static const char *const names[] = {
        [VKHIST_STRATEGY_AUTO] = "auto",     [VKHIST_STRATEGY_PRIVATE] = "private",
        [VKHIST_STRATEGY_CACHE] = "cache",   [VKHIST_STRATEGY_GLOBAL] = "global",
        [VKHIST_STRATEGY_PACKED] = "packed", [VKHIST_STRATEGY_PARTITION] = "partition",
        [VKHIST_STRATEGY_CPU] = "cpu",
    };
    return (unsigned)strategy < COUNT_OF(names) ? names[strategy] : NULL;
}
