// Reads and writes the pixels of images for a correction. SPIR-V fixes the output's format too, so each is declared.

#include "load/image.glsl"

#define OUTPUT(format)                                                                                       \
    layout(binding = BINDING_OUTPUT_IMAGE, format) uniform restrict writeonly image2D format##_image;        \
    layout(binding = BINDING_OUTPUT_IMAGE, format) uniform restrict writeonly image2DArray format##_layers;  \
    void store_in_##format(ivec3 at, vec4 texel)                                                             \
    {                                                                                                        \
        imageStore(format##_image, at.xy, texel);                                                            \
    }                                                                                                        \
    void store_in_layer_##format(ivec3 at, vec4 texel)                                                       \
    {                                                                                                        \
        imageStore(format##_layers, at, texel);                                                              \
    }
#define STORE(format, at, texel) LAYERED ? store_in_layer_##format(at, texel) : store_in_##format(at, texel)

OUTPUT(r8)
OUTPUT(r16)
OUTPUT(rgba8)
OUTPUT(rgba16)

void read_texel(uint row, uint x, uint y, uint layer)
{
    uvec4 texel = texel_at(x + texels.left, y + texels.top, layer);
    [[unroll]] for (uint i = 0; i < 4; i++)
        columns[0].components[i][row] = texel[i];
}

// Vulkan lets a store round to either neighbour. A quarter over the code, both rounding to the nearest and cutting off
// give that code.
float unorm_of(uint code, uint max_code)
{
    if ((APPLYING & APPLY_WIDENED) != 0)
        code = (code * SAMPLE_MASK + max_code / 2) / max_code;
    return SAMPLE_SIZE == 1 ? code * (1 / 255.0) + 0.25 / 255 : code * (1 / 65535.0) + 0.25 / 65535;
}

void write_texel(uint row, uint x, uint y, uint layer)
{
    vec4 texel;
    [[unroll]] for (uint i = 0; i < 4; i++)
        texel[i] = unorm_of(columns[0].components[i][row], colour.max_codes[i]);
    ivec3 at = ivec3(x + texels.left, y + texels.top, layer);
    if (COMPONENTS == 1 && SAMPLE_SIZE == 1)
        STORE(r8, at, texel);
    else if (COMPONENTS == 1)
        STORE(r16, at, texel);
    else if (SAMPLE_SIZE == 1)
        STORE(rgba8, at, texel);
    else
        STORE(rgba16, at, texel);
}
