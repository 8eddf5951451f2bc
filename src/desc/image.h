/* Checks the part of a description that only a VkImage has. */
#ifndef VKHIST_DESC_IMAGE_H
#define VKHIST_DESC_IMAGE_H

#include "desc/formats.h"

/* All zero for a buffer. */
struct image {
    struct format format;
    bool layered;
    struct image_params params;
};

/* Gives `desc` the type and the channels of its format. */
vkhist_status vkhist_image_check(vkhist_desc *desc, struct image *image);

#endif
