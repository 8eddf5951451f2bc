/* The names that a flag's value may be: of types, strategies, derived channels and so on. */
#pragma once

#include "vkhist.h"

#include <stdbool.h>
#include <stdint.h>

#define MAX_NAMES 32

/* Indexed by what a name stands for. NULL where there is none. */
struct names {
    const char *at[MAX_NAMES];
};

/* Returns the index of `text`, in any letter case; or -1. */
int find_name(struct names names, const char *text);

/* "a, b or c". */
struct name_list {
    char text[400];
};
struct name_list list_names(struct names names);

struct names type_names(void);

/* Those that can be asked for. */
struct names strategy_names(void);

/* A value that the library works out from a pixel's colour. */
struct derived_channel {
    const char *name;
    uint8_t select; /* for vkhist_desc */
    bool is_chroma; /* a grey picture has none */
};

/* Indexed as derived_channels. */
struct names derived_names(void);
extern const struct derived_channel derived_channels[];

/* NULL if `select` is the index of a stored channel. */
const struct derived_channel *derived_channel_of(uint8_t select);

static inline bool is_primary(uint8_t select)
{
    return select >= VKHIST_RED && select <= VKHIST_BLUE;
}
