#include "args/names.h"

#include "common/report.h"
#include "common/types.h"

#include <string.h>
#include <strings.h>

const struct derived_channel derived_channels[] = {
    {"luma", VKHIST_LUMA, false}, {"max", VKHIST_MAX_RGB, false}, {"min", VKHIST_MIN_RGB, false},
    {"Cb", VKHIST_CB, true},      {"Cr", VKHIST_CR, true},        {"R", VKHIST_RED, false},
    {"G", VKHIST_GREEN, false},   {"B", VKHIST_BLUE, false},
};

int find_name(struct names names, const char *text)
{
    for (int i = 0; i < MAX_NAMES; i++) {
        if (names.at[i] && strcasecmp(names.at[i], text) == 0)
            return i;
    }
    return -1;
}

struct name_list list_names(struct names names)
{
    int last = MAX_NAMES - 1;
    while (last > 0 && !names.at[last])
        last--;
    struct name_list list = {""};
    for (int i = 0; i <= last; i++) {
        const size_t length = strlen(list.text);
        const char *separator = length == 0 ? "" : i == last ? " or " : ", ";
        if (names.at[i])
            snprintf(list.text + length, sizeof list.text - length, "%s%s", separator, names.at[i]);
    }
    return list;
}

struct names type_names(void)
{
    struct names names = {{NULL}};
    for (size_t i = 0; i < type_count; i++)
        names.at[i] = types[i].name;
    return names;
}

struct names strategy_names(void)
{
    struct names names = {{NULL}};
    for (vkhist_strategy strategy = 0; strategy < MAX_NAMES && vkhist_strategy_name(strategy); strategy++)
        names.at[strategy] = vkhist_strategy_name(strategy);
    names.at[VKHIST_STRATEGY_CPU] = NULL; /* the library only reports it */
    return names;
}

struct names derived_names(void)
{
    struct names names = {{NULL}};
    for (size_t i = 0; i < COUNT_OF(derived_channels); i++)
        names.at[i] = derived_channels[i].name;
    return names;
}

const struct derived_channel *derived_channel_of(uint8_t select)
{
    for (size_t i = 0; i < COUNT_OF(derived_channels); i++) {
        if (derived_channels[i].select == select)
            return &derived_channels[i];
    }
    return NULL;
}
