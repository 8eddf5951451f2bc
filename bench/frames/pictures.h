/* The works on pictures, and their inputs. */
#pragma once

#include "frames.h"

struct picture_work {
    const char *name;
    vkhist_desc desc; /* of the picture in memory, with no size; works that have a `format` read a VkImage */
    VkFormat format;
    uint32_t millions; /* of pixels, in units of 2^20; 0 for a 4K frame */
    uint32_t depth;    /* bits that u16 fills; default 16 */
    bool is_normal;    /* in place of the photo, it has normal data: mean 0.5, standard deviation 0.125 */
};

extern const struct picture_work picture_works[];
extern const size_t picture_work_count;

/* The samples, and after them the mask or the weights, each from a multiple of 256 bytes. */
struct picture {
    const struct frames *frames;
    const struct picture_work *work;
    vkhist_desc desc;
    size_t samples_size, second_plane, size;
    unsigned char *bytes;
};

/* It has no bytes yet. */
struct picture picture_of(const struct frames *frames, const struct picture_work *work);

/* Writes one row of each plane of a struct picture. */
void picture_fill(void *data, size_t row);
