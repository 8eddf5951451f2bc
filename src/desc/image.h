/* Checks the part of a description that only a VkImage has. */
#pragma once

#include "desc/formats.h"

/* Gives `desc` the type and the channels of its format. `format` is all zero if it has none. */
vkhist_status vkhist_image_check(vkhist_desc *desc, struct format *format);
