// Four pixels from any places of a buffer or an image, and from what was loaded to what a kernel takes.

struct four_pixels {
    colours stored;    // once they are decoded, also f16 is f32, and light is linear
    colours low_words; // of f64
    uvec4 first_words; // of pixels in a buffer, as they lie there
    uvec4 mask;
    uvec4 weights;
    bvec4 present;
};

#include "load/planes.glsl"

// The one function that a kernel defines. With BARRIERS defined, the whole workgroup calls it together.
void take_pixels(four_pixels at);

layout(binding = BINDING_WEIGHTS_IMAGE) uniform texture2D weights_image;

// Each texel takes the weight that its centre is in.
uvec4 weights_in_column(uint x, uvec4 y)
{
    uvec2 size = uvec2(textureSize(weights_image, 0));
    x = (x * size.x + size.x / 2) / (texels.size & 0xffff);
    y = (y * size.y + size.y / 2) / (texels.size >> 16);
    vec4 weights;
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++)
        weights[i] = texelFetch(weights_image, ivec2(x, y[i]), 0).r;
    return floatBitsToUint(weights);
}

// With weights the places must be in one column. `is_square` says that they are those of square_at.
void load_texels(inout four_pixels pixels, four_places at, bool is_square)
{
    uvec4 x = at.x * texels.step + (piece.x * texels.step + texels.left);
    uvec4 y = at.y * texels.step + (piece.y * texels.step + texels.top);
    uint layer = piece.first_image + cell_image;
    if ((READING & READ_GATHER) != 0 && is_square && texels.step == 1 && texels.level == 0) {
        pixels.stored.components[0] = square_at(x.x, y.x, layer);
        return;
    }
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        uvec4 texel = texel_at(x[i], y[i], layer);
        [[unroll]] for (uint component = 0; component < COMPONENTS; component++)
            pixels.stored.components[component][i] = texel[component];
    }
    if (WEIGHT_SIZE != 0)
        pixels.weights = weights_in_column(x.x, y);
}

four_pixels no_pixels()
{
    colours black = colours(uvec4[](uvec4(0), uvec4(0), uvec4(0), uvec4(0)));
    return four_pixels(black, black, uvec4(0), uvec4(0), uvec4(0), bvec4(false));
}

four_pixels load_pixels(four_places at, bool is_square)
{
    four_pixels pixels = no_pixels();
    pixels.present = at.present;
    if (TEXELS != NO_TEXELS)
        load_texels(pixels, at, is_square);
    else
        load_samples(pixels, at);
    if (HAS_MASK)
        pixels.mask = values_in(MASK, at);
    if (WEIGHT_SIZE != 0 && TEXELS == NO_TEXELS)
        pixels.weights = values_in(WEIGHTS, at);
    return pixels;
}

// A kernel that defines KEEPS_CODES makes the light linear itself, after counting.
four_pixels decoded(four_pixels at)
{
    if (TEXELS != NO_TEXELS) {
        at.stored = stored_in(at.stored);
        if (WEIGHT_SIZE != 0 && WEIGHT_KIND != KIND_FLOAT)
            at.weights = nearest_codes(clamp(uintBitsToFloat(at.weights), 0, 1), WEIGHT_SIZE == 1 ? 255 : 65535);
    } else if (IS_FLOAT && STORED_SIZE == 2 && (READING & READ_LINEAR) == 0) {
        [[unroll]] for (uint i = 0; i < COMPONENTS; i++)
            at.stored.components[i] = from_halves(at.stored.components[i]);
    }
#ifndef KEEPS_CODES
    if ((READING & READ_LINEAR) != 0)
        at.stored = as_linear(at.stored);
#endif
    if ((READING & READ_VISIBLE) != 0)
        at.present = both(at.present, notEqual(at.stored.components[ALPHA] << uint(IS_FLOAT), uvec4(0)));
    if (HAS_MASK)
        at.present = both(at.present, notEqual(at.mask, uvec4(0)));
    return at;
}

void hand_over(four_pixels loaded)
{
    four_pixels at = decoded(loaded);
#ifndef BARRIERS
    if (any(at.present))
#endif
        take_pixels(at);
}

four samples_at(four_pixels at, uint axis)
{
    return four(values_of(at.stored, axis), IS_DOUBLE ? values_of(at.low_words, axis) : uvec4(0));
}
