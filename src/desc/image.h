/* Checks the part of a description that only a VkImage has. */
#ifndef VKHIST_DESC_IMAGE_H
#define VKHIST_DESC_IMAGE_H

#include "desc/formats.h"

/* Gives `desc` the type and the channels of its format. `format` is all zero if it has none. */
vkhist_status vkhist_image_check(vkhist_desc *desc, struct format *format);

#endif
