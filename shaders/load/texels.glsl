// Load, by texels of an image. Images are stored in small squares, so neighbouring invocations take a patch.

#include "load/image.glsl"

const uint BLOCK_PATCHES = gl_WorkGroupSize.x / PATCH_INVOCATIONS;

uvec2 cell_patches()
{
    return (cell_size + uvec2(PATCH_WIDTH - 1, PATCH_HEIGHT - 1)) / uvec2(PATCH_WIDTH, PATCH_HEIGHT);
}

uint block_count()
{
    return (cell_patches().x * cell_patches().y + BLOCK_PATCHES - 1) / BLOCK_PATCHES;
}

// Past an edge, the last pixel is read again.
quad places_in(uint block)
{
    uint index = block * BLOCK_PATCHES + gl_LocalInvocationIndex / PATCH_INVOCATIONS;
    uint row = index / cell_patches().x;
    uint x = (index - row * cell_patches().x) * PATCH_WIDTH + gl_LocalInvocationIndex % PATCH_WIDTH;
    uvec4 y = row * PATCH_HEIGHT + gl_LocalInvocationIndex % PATCH_INVOCATIONS / PATCH_WIDTH +
              uvec4(0, 1, 2, 3) * (PATCH_HEIGHT / QUAD);
    return quad_at(uvec4(min(x, cell_size.x - 1)), min(y, cell_size.y - 1),
                   lessThan(y, uvec4(x < cell_size.x ? cell_size.y : 0)));
}

uint column_of(quad at)
{
    return at.x.x * viewed.step + (p.piece.x * viewed.step + viewed.left);
}

uvec4 rows_of(quad at)
{
    return at.y * viewed.step + (p.piece.y * viewed.step + viewed.top);
}

colours colours_at(quad at)
{
    colours stored;
    [[unroll]] for (uint i = 0; i < QUAD; i++) {
        uvec4 texel = texel_at(column_of(at), rows_of(at)[i], p.piece.first_image + cell_image);
        [[unroll]] for (uint component = 0; component < 4; component++)
            stored.components[component][i] = texel[component];
    }
    return stored;
}

#ifdef WEIGHTED
layout(binding = BINDING_WEIGHTS_IMAGE) uniform texture2D weights_image;

// Each pixel takes the texel that its centre is in.
uvec4 weights_at(quad at)
{
    uvec2 size = uvec2(textureSize(weights_image, 0));
    uint x = (column_of(at) * size.x + size.x / 2) / (viewed.size & 0xffff);
    uvec4 y = (rows_of(at) * size.y + size.y / 2) / (viewed.size >> 16);
    vec4 weights;
    [[unroll]] for (uint i = 0; i < QUAD; i++)
        weights[i] = texelFetch(weights_image, ivec2(x, y[i]), 0).r;
    if (WEIGHT_KIND == KIND_FLOAT)
        return floatBitsToUint(weights);
    return uvec4(clamp(weights, 0, 1) * (WEIGHT_SIZE == 1 ? 255 : 65535) + 0.5);
}
#endif
