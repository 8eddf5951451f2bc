#include "desc/image.h"

#include "base/numbers.h"
#include "base/status.h"

#include <inttypes.h>

/* Above any device's limit, and low enough that the product of two sizes has 32 bits. */
#define MAX_IMAGE_SIZE 65535
#define MAX_LEVEL 15

static vkhist_status check_sizes(const vkhist_desc *desc)
{
    const struct {
        const char *name;
        uint64_t value, most;
    } sizes[] = {
        {"width", desc->width, MAX_IMAGE_SIZE},   {"height", desc->height, MAX_IMAGE_SIZE},
        {"images", desc->images, MAX_IMAGE_SIZE}, {"first_layer", desc->first_layer, MAX_IMAGE_SIZE},
        {"step", desc->step, MAX_IMAGE_SIZE},     {"level", desc->level, MAX_LEVEL},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i].value > sizes[i].most)
            return FAIL(VKHIST_INVALID, "desc.%s is %" PRIu64 "; an image's limit is %" PRIu64, sizes[i].name,
                        sizes[i].value, sizes[i].most);
    }
    return SUCCESS;
}

static vkhist_status check_fields(const vkhist_desc *desc, const struct format *format)
{
    if (format->texels == NO_TEXELS)
        return FAIL(VKHIST_UNSUPPORTED,
                    "desc.format is %" PRIu32
                    "; it must be a sampled VkFormat of one plane, with up to 32 bits a channel",
                    desc->format);
    if (desc->type != 0 || desc->channels != 0)
        return FAIL(VKHIST_INVALID, "desc.type and desc.channels must be 0; desc.format gives them");
    if (desc->pitch || desc->image_pitch || desc->weights_pitch || desc->weights_image_pitch)
        return FAIL(VKHIST_INVALID, "desc.format is set, so the samples and the weights have no pitches");
    if (desc->weights == VKHIST_WEIGHTS_U32)
        return FAIL(VKHIST_INVALID, "desc.weights is u32; an image's weights are u8, u16 or f32");
    if (desc->step > 1 && desc->flags & VKHIST_MASKED)
        return FAIL(VKHIST_INVALID, "desc.step cannot go with VKHIST_MASKED; weights from an image can");
    return check_sizes(desc);
}

vkhist_status vkhist_image_check(vkhist_desc *desc, struct format *format)
{
    *format = (struct format){0};
    if (desc->format == 0) {
        if (desc->level || desc->first_layer || desc->step > 1 || desc->flags & VKHIST_ARRAY_VIEW)
            return FAIL(VKHIST_INVALID,
                        "desc.level, first_layer, step and VKHIST_ARRAY_VIEW are for a VkImage, and need "
                        "desc.format");
        return SUCCESS;
    }
    *format = vkhist_format_of(desc->format);
    TRY(check_fields(desc, format));
    desc->type = format->type;
    desc->channels = format->channels;
    desc->flags |= format->is_srgb ? VKHIST_SRGB : 0;
    return SUCCESS;
}
