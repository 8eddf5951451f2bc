// Loads the pixels of an image. GPUs store images in small squares, so neighbouring invocations take a patch.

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

// This invocation's first pixel in its next patch, and the way to the one after. That saves a division.
uvec2 place;
uvec2 place_step;

uvec2 corner_of(uint index)
{
    uint across = max(cell_patches().x, 1);
    return uvec2(index % across * PATCH_WIDTH, index / across * PATCH_HEIGHT);
}

void begin_patches(uint first, uint stride)
{
    uint lane = gl_LocalInvocationIndex % PATCH_INVOCATIONS;
    place = corner_of(first * BLOCK_PATCHES + gl_LocalInvocationIndex / PATCH_INVOCATIONS) +
            uvec2(lane % PATCH_WIDTH, lane / PATCH_WIDTH);
    place_step = corner_of(stride * BLOCK_PATCHES);
}

// Whether this invocation has any more pixels.
bool has_places()
{
    return place.y < cell_size.y;
}

// Past an edge, the last pixel is read again.
four_pixels places_in(uint block)
{
    uint x = place.x;
    uvec4 y = place.y + uvec4(0, 1, 2, 3) * (PATCH_HEIGHT / LOAD_PIXELS);
    place += place_step;
    if (place.x >= cell_patches().x * PATCH_WIDTH)
        place += uvec2(-cell_patches().x * PATCH_WIDTH, PATCH_HEIGHT);
    int last_row = x < cell_size.x ? int(cell_size.y) - 1 : -1;
    return pixels_at(uvec4(min(x, cell_size.x - 1)), min(y, cell_size.y - 1), uvec4(last_row - ivec4(y) >> 31));
}

uint column_of(four_pixels at)
{
    return at.x.x * p.texels.step + (p.piece.x * p.texels.step + p.texels.left);
}

uvec4 rows_of(four_pixels at)
{
    return at.y * p.texels.step + (p.piece.y * p.texels.step + p.texels.top);
}

colours colours_at(four_pixels at)
{
    colours stored;
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        uvec4 texel = texel_at(column_of(at), rows_of(at)[i], p.piece.first_image + cell_image);
        [[unroll]] for (uint component = 0; component < 4; component++)
            stored.components[component][i] = texel[component];
    }
    return stored;
}

#ifdef WEIGHTED
layout(binding = BINDING_WEIGHTS_IMAGE) uniform texture2D weights_image;

// Each pixel takes the texel that its centre is in.
uvec4 weights_at(four_pixels at)
{
    uvec2 size = uvec2(textureSize(weights_image, 0));
    uint x = (column_of(at) * size.x + size.x / 2) / (p.texels.size & 0xffff);
    uvec4 y = (rows_of(at) * size.y + size.y / 2) / (p.texels.size >> 16);
    vec4 weights;
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++)
        weights[i] = texelFetch(weights_image, ivec2(x, y[i]), 0).r;
    if (WEIGHT_KIND == KIND_FLOAT)
        return floatBitsToUint(weights);
    return uvec4(clamp(weights, 0, 1) * (WEIGHT_SIZE == 1 ? 255 : 65535) + 0.5);
}
#endif
