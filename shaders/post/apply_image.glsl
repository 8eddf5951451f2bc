// Reads and writes the pixels of images for a correction. SPIR-V fixes the output's format: it is OUTPUT.

#include "load/image.glsl"

layout(binding = BINDING_OUTPUT_IMAGE, OUTPUT) uniform restrict writeonly VIEW(image) output_image;

const uint GROUP = 1;

void read_group(uint row, uint x, uint y, uint layer)
{
    uvec4 texel = texel_at(x + p.texels.left, y + p.texels.top, layer);
    [[unroll]] for (uint i = 0; i < 4; i++)
        columns[0].components[i][row] = texel[i];
}

void write_group(uint row, uint x, uint y, uint layer)
{
    vec4 texel;
    [[unroll]] for (uint i = 0; i < 4; i++)
        texel[i] = columns[0].components[i][row] * colour.units[i];
    imageStore(output_image, PLACE(x + p.texels.left, y + p.texels.top, layer), texel);
}
