/* Meters results in host memory, as shaders/post/exposure.comp does on a device. */
#pragma once

#include "desc/metering.h"

void vkhist_exposure_advance(const struct problem *problem, const vkhist_arrays *results,
                             const struct metering_params *settings, vkhist_exposure *exposure);
