/* The self-test's inputs: the same on every machine. */
#ifndef TOOLS_COMMANDS_SELFTEST_SAMPLES_H
#define TOOLS_COMMANDS_SELFTEST_SAMPLES_H

#include "vkhist.h"

/* Stretches of noise, of one value, of a few values and of short runs. Floats are mostly from -0.5 to 2, with
 * every other kind of value among them. NULL if there is no memory. */
void *make_samples(vkhist_type type, size_t count);

/* Finite ones, of both signs if they are floats. */
void *make_weights(vkhist_weights type, size_t count);

#endif
