/* Group fixtures for a harness on an instance and a device of its own, as an engine has them: with debug
 * names, no extension but MoltenVK's, and a queue with no graphics if the device has one. */
#pragma once

#include "harness/harness.h"

/* With its instance and device, but not yet attached to the library. engine_teardown frees it. */
struct harness *engine_create(uint32_t api_version);

int engine_setup(void **state);
int engine_teardown(void **state);
