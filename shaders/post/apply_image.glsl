// Reads and writes the pixels of images for a correction. SPIR-V fixes the output's format too, so each is declared.

#include "load/image.glsl"

#define OUTPUT(format, single, layered, texel_type)                                                               \
    layout(binding = BINDING_OUTPUT_IMAGE, format) uniform restrict writeonly single format##_image;      \
    layout(binding = BINDING_OUTPUT_IMAGE, format) uniform restrict writeonly layered format##_layers; \
    void store_in_##format(ivec3 at, texel_type texel)                                                       \
    {                                                                                                        \
        imageStore(format##_image, at.xy, texel);                                                            \
    }                                                                                                        \
    void store_in_layer_##format(ivec3 at, texel_type texel)                                                 \
    {                                                                                                        \
        imageStore(format##_layers, at, texel);                                                              \
    }
#define STORE(format, at, texel) LAYERED ? store_in_layer_##format(at, texel) : store_in_##format(at, texel)
#define STORE_EITHER(grey, rgba, at, texel) COMPONENTS == 1 ? (STORE(grey, at, texel)) : (STORE(rgba, at, texel))

OUTPUT(r8, image2D, image2DArray, vec4)
OUTPUT(r16, image2D, image2DArray, vec4)
OUTPUT(r16f, image2D, image2DArray, vec4)
OUTPUT(r32f, image2D, image2DArray, vec4)
OUTPUT(r16i, iimage2D, iimage2DArray, ivec4)
OUTPUT(rgba8, image2D, image2DArray, vec4)
OUTPUT(rgba16, image2D, image2DArray, vec4)
OUTPUT(rgba16f, image2D, image2DArray, vec4)
OUTPUT(rgba32f, image2D, image2DArray, vec4)
OUTPUT(rgba16i, iimage2D, iimage2DArray, ivec4)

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
    uvec4 samples;
    vec4 unorms;
    UP_TO_FOUR(i, 4, samples[i] = columns[0].components[i][row])
    UP_TO_FOUR(i, 4, unorms[i] = unorm_of(samples[i], colour.max_codes[i]))
    ivec3 at = ivec3(x + texels.left, y + texels.top, layer);
    if ((APPLYING & APPLY_HALVES) != 0)
        STORE_EITHER(r16f, rgba16f, at, uintBitsToFloat(samples));
    else if (HAS_FLOAT_WINDOW)
        STORE_EITHER(r32f, rgba32f, at, uintBitsToFloat(samples));
    else if (HAS_WINDOW)
        STORE_EITHER(r16i, rgba16i, at, bitfieldExtract(ivec4(samples), 0, 16));
    else if (SAMPLE_SIZE == 1)
        STORE_EITHER(r8, rgba8, at, unorms);
    else
        STORE_EITHER(r16, rgba16, at, unorms);
}
