/* Checks how a pixel's samples lie in memory: desc.layout and VKHIST_BOTTOM_UP. */
#pragma once

#include "desc/problem.h"

/* Gives `desc` what its layout implies. A channel's index is then that of a pixel with its alpha last. */
vkhist_status vkhist_layout_complete(vkhist_desc *desc);
