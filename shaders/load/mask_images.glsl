// The images that go with the app's: a plain mask of its size, and weights of any size.

const bool HAS_FLOAT_MASK = (READING & READ_FLOAT_MASK) != 0;
const bool HAS_MASK_IMAGE = (READING & (READ_FLOAT_MASK | READ_UINT_MASK)) != 0;

layout(binding = BINDING_MASK_IMAGE) uniform texture2D float_mask;
layout(binding = BINDING_MASK_IMAGE) uniform utexture2D uint_mask;
layout(binding = BINDING_WEIGHTS_IMAGE) uniform texture2D weights_image;

// Without its sign, so that either zero is 0.
uint in_float_mask(uint x, uint y)
{
    return floatBitsToUint(texelFetch(float_mask, ivec2(x, y), 0).r) << 1;
}

uint in_uint_mask(uint x, uint y)
{
    return texelFetch(uint_mask, ivec2(x, y), 0).r;
}

uvec4 mask_texels(uvec4 x, uvec4 y)
{
    uvec4 mask;
    UP_TO_FOUR(i, 4, mask[i] = HAS_FLOAT_MASK ? in_float_mask(x[i], y[i]) : in_uint_mask(x[i], y[i]))
    return mask;
}

uvec2 weights_size;

// In the place of a texel, times weights_size, this takes it to its centre in the area that they are stretched over.
uvec2 weights_bias;

// Whether a product with the reciprocal, rounded up, divides exactly. It does for the usual small mask, which then
// takes 5% less time on an H200.
bool has_exact_reciprocals;

void begin_weights_image()
{
    weights_size = uvec2(textureSize(weights_image, 0));
    weights_bias = weights_size / 2 - ((mode & MODE_REGION) != 0 ? uvec2(texels.left, texels.top) * weights_size : uvec2(0));
    vec2 area = vec2(stretched_width.value, stretched_height.value);
    vec2 errors = area * area * vec2(weights_size);
    has_exact_reciprocals = min(area.x, area.y) > 1 && max(errors.x, errors.y) < 4e9;
}

// Each texel takes the weight that its centre is in.
uvec4 weights_in_column(uvec4 x, uvec4 y)
{
    x = x * weights_size.x + weights_bias.x;
    y = y * weights_size.y + weights_bias.y;
    [[dont_flatten]] if (has_exact_reciprocals) {
        x = high_products(x, stretched_width.reciprocal + 1);
        y = high_products(y, stretched_height.reciprocal + 1);
    } else {
        x = quotients(x, stretched_width);
        y = quotients(y, stretched_height);
    }
    vec4 weights;
    UP_TO_FOUR(i, 4, weights[i] = texelFetch(weights_image, ivec2(x.x, y[i]), 0).r)
    return floatBitsToUint(weights);
}
