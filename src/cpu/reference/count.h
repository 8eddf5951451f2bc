/* The plain histogram that the shaders and the CPU backend are tested against. */
#pragma once

#include "desc/geometry.h"

/* `arrays` has been checked against the problem, whose ranges are not automatic. */
vkhist_status vkhist_reference_count(const struct problem *problem, const struct geometry *geometry,
                                     const vkhist_arrays *arrays);
