/* The steps that a recording can take, and the kernel for each but the counting. */
#pragma once

#include "policy/input.h"

/* docs/architecture.md says when each is taken. record/schedule.c gives them their order. */
enum step {
    STEP_TRANSFORM,
    STEP_CLEAR,
    STEP_REDUCE,
    STEP_RANGE,
    STEP_WINDOW,
    STEP_COUNT,
    STEP_DRAIN,
    STEP_WIDEN,
    STEP_SATURATE,
    STEP_STATS,
    STEP_TOTAL,
    STEP_CUMULATE,
    STEP_OTSU,
    STEP_EXPOSE,
    STEP_LUTS,
    STEP_APPLY,
    STEP_DRAW,
    STEPS
};

/* Sets the variant of each step that the problem takes, after STEP_COUNT and STEP_DRAIN have theirs. */
void vkhist_choose_steps(const struct policy_input *in, struct variant steps[STEPS]);
