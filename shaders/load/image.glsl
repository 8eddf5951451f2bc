// The app's image. SPIR-V fixes the type of a view and of its texels, so each is declared here, at one binding.
// src/vulkan/prune.c takes out all but the variant's.

const bool LAYERED = (READING & READ_LAYERS) != 0;

texel_params texels;

layout(binding = BINDING_SAMPLER) uniform sampler nearest;

#define VIEW(name, type, coordinates, as_bits)                                                               \
    layout(binding = BINDING_IMAGE) uniform type name;                                                       \
    uvec4 texel_of_##name(uvec3 at)                                                                          \
    {                                                                                                        \
        return as_bits(texelFetch(name, ivec3(at).coordinates, int(texels.level)));                          \
    }

VIEW(floats, texture2D, xy, floatBitsToUint)
VIEW(uints, utexture2D, xy, uvec4)
VIEW(sints, itexture2D, xy, uvec4)
VIEW(float_layers, texture2DArray, xyz, floatBitsToUint)
VIEW(uint_layers, utexture2DArray, xyz, uvec4)
VIEW(sint_layers, itexture2DArray, xyz, uvec4)

// The bits that the view gives.
uvec4 texel_at(uint x, uint y, uint layer)
{
    uvec3 at = uvec3(x, y, layer + texels.first_layer);
    if (TEXELS == FLOAT_TEXELS)
        return LAYERED ? texel_of_float_layers(at) : texel_of_floats(at);
    else if (TEXELS == UINT_TEXELS)
        return LAYERED ? texel_of_uint_layers(at) : texel_of_uints(at);
    else
        return LAYERED ? texel_of_sint_layers(at) : texel_of_sints(at);
}

uvec2 size_of_floats()
{
    return uvec2(textureSize(floats, 0));
}

uvec2 size_of_float_layers()
{
    return uvec2(textureSize(float_layers, 0));
}

vec4 gather_floats(vec3 at)
{
    return textureGather(sampler2D(floats, nearest), at.xy);
}

vec4 gather_float_layers(vec3 at)
{
    return textureGather(sampler2DArray(float_layers, nearest), at);
}

vec2 texel_size;

void begin_squares()
{
    vec2 size = vec2(LAYERED ? size_of_float_layers() : size_of_floats());
    // Near enough, and much less code than a division.
    texel_size = inversesqrt(size * size);
}

// The first channel of the square of four texels from (x, y) in the view's first level, row by row. That costs no
// more than one texel does.
uvec4 square_at(uint x, uint y, uint layer)
{
    vec3 middle = vec3(vec2(x, y) * texel_size + texel_size, layer + texels.first_layer);
    return floatBitsToUint((LAYERED ? gather_float_layers(middle) : gather_floats(middle)).wzxy);
}

uvec4 nearest_codes(vec4 unorms, float max_code)
{
    if ((FEATURES & FEATURE_RTE) != 0)
        return floatBitsToUint(unorms * max_code + WHOLE) - floatBitsToUint(WHOLE);
    return uvec4(unorms * max_code + 0.5);
}

uvec4 codes_of(vec4 unorms, uint component)
{
    // A view decodes sRGB to within a fraction of a code, so encoding again finds the one that is stored.
    if ((READING & READ_ENCODING) != 0 && component < 3)
        unorms = encoded(unorms, SRGB_KNEE, SRGB_SLOPE);
    // NVIDIA's driver samples these as if all 16 bits were the code. This is right either way.
    if ((READING & READ_PADDED) != 0)
        return nearest_codes(unorms, 65535) >> colour.padding;
    uint max_code = (READING & READ_OWN_DEPTH) != 0 ? colour.max_codes[component] : STORED_SIZE == 1 ? 255 : 65535;
    return nearest_codes(unorms, max_code);
}

// From the bits that the view gave to the samples that the image stores.
colours stored_in(colours given)
{
    if ((READING & READ_CODES) != 0) {
        UP_TO_FOUR(i, 4, given.components[i] = codes_of(uintBitsToFloat(given.components[i]), i))
    } else if (TEXELS == SINT_TEXELS) {
        UP_TO_FOUR(i, 4, given.components[i] &= SAMPLE_MASK)
    }
    return given;
}
