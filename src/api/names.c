/* The public calls that return a constant. */
#include "desc/types.h"
#include "policy/strategies.h"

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
    const struct strategy *row = vkhist_strategy_of(strategy);
    return row ? row->name : NULL;
}
