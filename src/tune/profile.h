/* A profile: the numbers of a tuning that were measured on one model of device, as text. docs/devices.md
 * gives the format. */
#pragma once

#include "policy/tuning.h"

enum knob {
    KNOB_WORKGROUP_SIZE,
    KNOB_ASSUMED_UNITS,
    KNOB_LINE_SIZE,
    KNOB_GLOBAL_ATOMICS,
    KNOB_PACKED_BITS,
    KNOB_PARTITION_SAMPLES,
    KNOB_TINY_SAMPLES,
    KNOBS
};

uint32_t *vkhist_knob(struct tuning *tuning, enum knob knob);
bool vkhist_knob_allows(enum knob knob, uint64_t value);

/* Writes at most VKHIST_MAX_PROFILE_SIZE bytes, of which the last is 0. */
void vkhist_profile_write(const vkhist_facts *facts, struct tuning tuning, char *text);

/* `size` is 0 for text that ends in 0. Changes `tuning` only if it succeeds. */
vkhist_status vkhist_profile_read(const char *text, size_t size, const vkhist_facts *facts,
                                  struct tuning *tuning);
