#include "desc/formats.h"

#include "base/numbers.h"

#include <string.h>
#include <vulkan/vulkan_core.h>

/* Vulkan numbers the formats of one layout in a row. There is a letter for each: n for UNORM, p for that with
 * padding, s for SRGB, u for UINT, i for SINT, and f for one that is counted as it is sampled. */
static const struct family {
    VkFormat first;
    uint8_t channels;
    uint8_t bits[4];
    const char *members;
} format_families[] = {
    {VK_FORMAT_R4G4_UNORM_PACK8, 2, {4, 4}, "n"},
    {VK_FORMAT_R4G4B4A4_UNORM_PACK16, 4, {4, 4, 4, 4}, "nn"},
    {VK_FORMAT_R5G6B5_UNORM_PACK16, 3, {5, 6, 5}, "nn"},
    {VK_FORMAT_R5G5B5A1_UNORM_PACK16, 4, {5, 5, 5, 1}, "nnn"},
    {VK_FORMAT_R8_UNORM, 1, {8}, "nfffuis"},
    {VK_FORMAT_R8G8_UNORM, 2, {8, 8}, "nfffuis"},
    {VK_FORMAT_R8G8B8_UNORM, 3, {8, 8, 8}, "nfffuisnfffuis"},
    {VK_FORMAT_R8G8B8A8_UNORM, 4, {8, 8, 8, 8}, "nfffuisnfffuisnfffuis"},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, 4, {10, 10, 10, 2}, "nfffuinfffui"},
    {VK_FORMAT_R16_UNORM, 1, {16}, "nfffuif"},
    {VK_FORMAT_R16G16_UNORM, 2, {16, 16}, "nfffuif"},
    {VK_FORMAT_R16G16B16_UNORM, 3, {16, 16, 16}, "nfffuif"},
    {VK_FORMAT_R16G16B16A16_UNORM, 4, {16, 16, 16, 16}, "nfffuif"},
    {VK_FORMAT_R32_UINT, 1, {32}, "uif"},
    {VK_FORMAT_R32G32_UINT, 2, {32, 32}, "uif"},
    {VK_FORMAT_R32G32B32_UINT, 3, {32, 32, 32}, "uif"},
    {VK_FORMAT_R32G32B32A32_UINT, 4, {32, 32, 32, 32}, "uif"},
    {VK_FORMAT_B10G11R11_UFLOAT_PACK32, 3, {0}, "ff"},
    {VK_FORMAT_D16_UNORM, 1, {16}, "nff"},
    {VK_FORMAT_S8_UINT, 1, {8}, "u"},
    {VK_FORMAT_D16_UNORM_S8_UINT, 1, {16}, "nff"},
    {VK_FORMAT_BC1_RGB_UNORM_BLOCK, 3, {0}, "ff"},
    {VK_FORMAT_BC1_RGBA_UNORM_BLOCK, 4, {0}, "ffffff"},
    {VK_FORMAT_BC4_UNORM_BLOCK, 1, {0}, "ff"},
    {VK_FORMAT_BC5_UNORM_BLOCK, 2, {0}, "ff"},
    {VK_FORMAT_BC6H_UFLOAT_BLOCK, 3, {0}, "ff"},
    {VK_FORMAT_BC7_UNORM_BLOCK, 4, {0}, "ff"},
    {VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, 3, {0}, "ff"},
    {VK_FORMAT_ETC2_R8G8B8A1_UNORM_BLOCK, 4, {0}, "ffff"},
    {VK_FORMAT_EAC_R11_UNORM_BLOCK, 1, {0}, "ff"},
    {VK_FORMAT_EAC_R11G11_UNORM_BLOCK, 2, {0}, "ff"},
    {VK_FORMAT_ASTC_4x4_UNORM_BLOCK, 4, {0}, "ffffffffffffffffffffffffffff"},
    {VK_FORMAT_R10X6_UNORM_PACK16, 1, {10}, "p"},
    {VK_FORMAT_R10X6G10X6_UNORM_2PACK16, 2, {10, 10}, "p"},
    {VK_FORMAT_R12X4_UNORM_PACK16, 1, {12}, "p"},
    {VK_FORMAT_R12X4G12X4_UNORM_2PACK16, 2, {12, 12}, "p"},
    {VK_FORMAT_A4R4G4B4_UNORM_PACK16_EXT, 4, {4, 4, 4, 4}, "nn"},
};

static struct format member_of(const struct family *family, char letter)
{
    struct format format = {.texels = FLOAT_TEXELS,
                            .type = VKHIST_F32,
                            .channels = family->channels,
                            .is_wide = family->bits[0] == 32};
    if (letter == 'f')
        return format;
    const uint32_t size = (uint32_t)divide_up(family->bits[0], 8);
    format.type = vkhist_public_type((struct type){size, letter == 'i' ? KIND_SIGNED : KIND_UNSIGNED});
    format.texels = letter == 'i' ? SINT_TEXELS : letter == 'u' ? UINT_TEXELS : FLOAT_TEXELS;
    format.has_codes = format.texels == FLOAT_TEXELS;
    format.is_srgb = letter == 's';
    format.is_padded = letter == 'p';
    for (uint32_t i = 0; i < COUNT_OF(format.max_codes) && letter != 'i'; i++)
        format.max_codes[i] = UINT32_MAX >> (32 - family->bits[i < family->channels ? i : 0]);
    return format;
}

struct format vkhist_format_of(uint32_t format)
{
    for (const struct family *family = format_families; family < format_families + COUNT_OF(format_families);
         family++) {
        const uint32_t index = format - (uint32_t)family->first;
        if (index < strlen(family->members))
            return member_of(family, family->members[index]);
    }
    return (struct format){.texels = NO_TEXELS};
}
