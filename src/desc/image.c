#include "desc/image.h"

#include "base/status.h"

#include <vulkan/vulkan_core.h>

/* Above any device's limit, and low enough that the product of two sizes has 32 bits. */
#define MAX_IMAGE_SIZE 65535
#define MAX_LEVEL 15

static vkhist_status check_fields(const vkhist_desc *desc, const struct format *format)
{
    if (desc->format >= VK_FORMAT_G8_B8_R8_3PLANE_420_UNORM &&
        desc->format <= VK_FORMAT_G16_B16_R16_3PLANE_444_UNORM && format->texels == NO_TEXELS)
        return UNSUPPORTED("desc.format is %" PRIu32
                           ", a video format; give that of a view of one plane, and for "
                           "the whole frame the luma's with desc.ycbcr",
                           desc->format);
    if (format->texels == NO_TEXELS)
        return UNSUPPORTED("desc.format is %" PRIu32
                           "; it must be a sampled VkFormat of one plane, with up to 32 bits a channel",
                           desc->format);
    if (desc->type != 0 || desc->channels != 0)
        return INVALID("desc.type and desc.channels must be 0; desc.format gives them");
    if (desc->pitch || desc->image_pitch || desc->weights_pitch || desc->weights_image_pitch)
        return INVALID("desc.format is set, so the samples and the weights have no pitches");
    if (desc->weights == VKHIST_WEIGHTS_U32 || desc->weights == VKHIST_WEIGHTS_F64)
        return INVALID("desc.weights is u32 or f64; an image's weights are u8, u16 or f32");
    if (desc->step > 1 && desc->flags & VKHIST_MASKED)
        return INVALID("desc.step cannot go with VKHIST_MASKED; a mask or weights from an image can");
    const uint32_t mask_texels = vkhist_format_of(desc->mask_format).texels;
    if (desc->mask_format != 0 && mask_texels != FLOAT_TEXELS && mask_texels != UINT_TEXELS)
        return UNSUPPORTED("desc.mask_format is %" PRIu32
                           "; it must be sampled as floats or unsigned integers",
                           desc->mask_format);
    if (desc->mask_format != 0 && desc->flags & VKHIST_MASKED)
        return INVALID("desc.mask_format cannot go with VKHIST_MASKED");
    CHECK_LIMIT(desc, width, MAX_IMAGE_SIZE);
    CHECK_LIMIT(desc, height, MAX_IMAGE_SIZE);
    CHECK_LIMIT(desc, images, MAX_IMAGE_SIZE);
    CHECK_LIMIT(desc, first_layer, MAX_IMAGE_SIZE);
    CHECK_LIMIT(desc, step, MAX_IMAGE_SIZE);
    CHECK_LIMIT(desc, level, MAX_LEVEL);
    return SUCCESS;
}

vkhist_status vkhist_image_check(vkhist_desc *desc, struct format *format)
{
    *format = (struct format){0};
    if (desc->format == 0) {
        if (desc->level || desc->first_layer || desc->step > 1 || desc->flags & VKHIST_ARRAY_VIEW)
            return INVALID("desc.level, first_layer, step and VKHIST_ARRAY_VIEW are for a VkImage, and need "
                           "desc.format");
        if (desc->mask_format != 0)
            return INVALID("desc.mask_format is for a VkImage, and needs desc.format");
        return SUCCESS;
    }
    *format = vkhist_format_of(desc->format);
    TRY(check_fields(desc, format));
    desc->type = format->type;
    desc->channels = format->channels;
    desc->flags |= format->is_srgb ? VKHIST_SRGB : 0;
    return SUCCESS;
}
