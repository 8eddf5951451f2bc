/* The plain histogram that the shaders are tested against, and that serves where there is no Vulkan. */
#pragma once

#include "desc/geometry.h"

/* `arrays` has been checked against the problem, whose ranges are not automatic. */
vkhist_status vkhist_cpu_count(const struct problem *problem, const struct geometry *geometry,
                               const vkhist_arrays *arrays);
