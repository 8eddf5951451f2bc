// The app's image. SPIR-V fixes the type of its texels and of its view, so each has a module: TEXELS is
// texture, utexture or itexture, and LAYERED is defined for an array.

#define JOINED(first, second) first##second
#define JOIN(first, second) JOINED(first, second)
#ifdef LAYERED
#define VIEW(kind) JOIN(kind, 2DArray)
#define PLACE(x, y, layer) ivec3(x, y, layer)
#else
#define VIEW(kind) JOIN(kind, 2D)
#define PLACE(x, y, layer) ivec2(x, y)
#endif

layout(binding = BINDING_IMAGE) uniform VIEW(TEXELS) image;

// A view decodes sRGB to within a fraction of a code, so encoding again finds the one that is stored.
vec3 encoded(vec3 linear)
{
    return mix(1.055 * pow(max(linear, 0.003), vec3(1 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

uvec4 stored_in(vec4 texel)
{
    if ((READING & READ_CODES) == 0)
        return floatBitsToUint(texel);
    if ((READING & READ_ENCODING) != 0)
        texel.rgb = encoded(texel.rgb);
    // NVIDIA's driver samples these as if all 16 bits were the code. This is right either way.
    if ((READING & READ_PADDED) != 0)
        return uvec4(texel * 65535 + 0.5) >> 15 - findMSB(colour.max_codes[0]);
    vec4 max_codes = vec4(colour.max_codes[0], colour.max_codes[1], colour.max_codes[2], colour.max_codes[3]);
    if ((READING & READ_SHALLOW) != 0)
        max_codes = vec4(STORED_SIZE == 1 ? 255 : 65535);
    return uvec4(texel * max_codes + 0.5);
}

uvec4 stored_in(uvec4 texel)
{
    return texel;
}

uvec4 stored_in(ivec4 texel)
{
    return uvec4(texel) & SAMPLE_MASK;
}

uvec4 texel_at(uint x, uint y, uint layer)
{
    return stored_in(texelFetch(image, PLACE(x, y, layer + p.texels.first_layer), int(p.texels.level)));
}
