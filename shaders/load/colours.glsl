// From whole pixels to the values that are counted. src/cpu/reference/colours.c gives the same ones.

// Four pixels, component by component.
struct colours {
    uvec4 components[4];
};

const colours BLACK = colours(uvec4[](uvec4(0), uvec4(0), uvec4(0), uvec4(0)));

const uint ALPHA = COMPONENTS - 1;
const uint COLOURS = COMPONENTS < 3 ? 1 : 3;
const bool IS_YCBCR = (READING & READ_YCBCR) != 0;

// Whether any axis has the source. What none has is left out of the pipeline. It is a product, since glslang 12
// makes invalid SPIR-V of a chain of || between such constants.
#define MISS(axis, source) ((SOURCES >> 8 * (axis) & 0xff) - (source))
#define HAS_SOURCE(source) (MISS(0, source) * MISS(1, source) * MISS(2, source) * MISS(3, source) == 0)
const bool HAS_MIX = HAS_SOURCE(SOURCE_MIX);
const bool HAS_MAX = HAS_SOURCE(SOURCE_MAX);
const bool HAS_MIN = HAS_SOURCE(SOURCE_MIN);
const bool TRANSFORMS = (READING & READ_TRANSFORMED) != 0;

// Copied from the table once. Compilers leave such loads inside the loops.
colour_params colour;
transform_params transform;

void read_colour_params()
{
    colour = head.colour;
    if (TRANSFORMS)
        transform = head.transform;
}

uvec4 within_depth(uvec4 codes)
{
    return (READING & READ_SHALLOW) != 0 ? min(codes, colour.max_codes[0]) : codes;
}

// R', G' or B' of Y'CbCr.
uvec4 primary_of(colours pixels, uint index)
{
    ycbcr_params matrix = colour.ycbcr;
    uvec4 cb = within_depth(pixels.components[1]);
    uvec4 cr = within_depth(pixels.components[2]);
    uvec4 chroma = index == 0 ? cr * matrix.cr_in_red + matrix.biases[0]
                 : index == 1 ? cb * matrix.cb_in_green + (cr * matrix.cr_in_green + matrix.biases[1])
                              : cb * matrix.cb_in_blue + matrix.biases[2];
    ivec4 sum = ivec4(within_depth(pixels.components[0]) * matrix.luma + chroma);
    return uvec4(clamp(sum >> matrix.shift, 0, int(matrix.max_code)));
}

uvec4 mixed(colours pixels, mix_params recipe)
{
    if (!IS_FLOAT) {
        uvec4 sum = within_depth(pixels.components[0]) * recipe.weights[0] +
                    within_depth(pixels.components[1]) * recipe.weights[1] +
                    within_depth(pixels.components[2]) * recipe.weights[2] + recipe.bias;
        return (READING & READ_CHROMA) != 0 ? min(sum >> MIX_BITS, colour.max_codes[0]) : sum >> MIX_BITS;
    }
    vec4 terms[3];
    [[unroll]] for (uint i = 0; i < 3; i++)
        terms[i] = times(uintBitsToFloat(pixels.components[i]), vec4(uintBitsToFloat(recipe.weights[i])));
    return floatBitsToUint(plus(plus(terms[0], terms[1]), terms[2]));
}

// R, G or B, or else the component, as the light LUT numbers it.
uvec4 light_code_of(colours codes, uint index)
{
    return IS_YCBCR && index < 3 ? primary_of(codes, index) : within_depth(codes.components[index]);
}

// Light rises with the code. So where only the greatest colour is counted, all three may take its code, which makes
// one look-up of three.
const bool NEEDS_ONLY_MAX = SOURCES + (READING & (READ_HLG | READ_TRANSFORMED)) == SOURCE_MAX;

colours as_linear(colours codes)
{
    colours linear;
    uvec4 greatest = max(max(light_code_of(codes, 0), light_code_of(codes, 1)), light_code_of(codes, 2));
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uvec4 own = NEEDS_ONLY_MAX && i < 3 ? greatest : light_code_of(codes, i);
        uvec4 at = colour.light_lut + own;
        if ((READING & READ_DECODING) != 0 && (i == 0 || (i < 3 && COMPONENTS >= 3)))
            linear.components[i] = FOUR_OF(entries, at);
        else
            linear.components[i] = floatBitsToUint(times(vec4(own), vec4(colour.units[i])));
    }
    if ((READING & READ_HLG) != 0) {
        uvec4 luminance = clamp(mixed(linear, colour.hlg_luminance), HLG_DARKEST, HLG_BRIGHTEST);
        uvec4 at = colour.light_lut + colour.hlg_gains + HLG_ENTRY(luminance);
        vec4 gains = uintBitsToFloat(FOUR_OF(entries, at));
        UP_TO_FOUR(i, 3, linear.components[i] = floatBitsToUint(times(uintBitsToFloat(linear.components[i]), gains)))
    }
    return linear;
}

// sRGB's curve, if it is given that knee and slope. NaN stays NaN. The constant is log2(1.055).
vec4 encoded(vec4 linear, float knee, float slope)
{
    return mix(slope * linear, exp2(log2(linear) * (1 / 2.4) + 0.07724299) - 0.055, greaterThan(linear, vec4(knee)));
}

vec4 times_row(colours light, float row[4])
{
    vec4 sum = uintBitsToFloat(light.components[0]) * row[0] + row[3];
    if (COMPONENTS < 3)
        return sum;
    return uintBitsToFloat(light.components[2]) * row[2] + (uintBitsToFloat(light.components[1]) * row[1] + sum);
}

colours transformed(colours light)
{
    colours seen = light;
    UP_TO_FOUR(i, COLOURS, seen.components[i] = floatBitsToUint(
                               encoded(times_row(light, transform.rows[i % 3]), transform.knee, transform.slope)))
    return seen;
}

// The greater of two values, or the lesser. NaN wins.
uvec4 extreme_of(uvec4 a, uvec4 b, bool is_max)
{
    four first = four(a, uvec4(0));
    four second = four(b, uvec4(0));
    uvec4 extreme = mix(is_max ? a : b, is_max ? b : a, precede(ordinals_of(first), ordinals_of(second)));
    return IS_FLOAT ? mix(mix(extreme, a, are_nan(first)), b, are_nan(second)) : extreme;
}

uvec4 extreme_colour(colours pixels, bool is_max)
{
    colours rgb = pixels;
    if (IS_YCBCR && !IS_FLOAT) {
        UP_TO_FOUR(i, 3, rgb.components[i] = primary_of(pixels, i))
    }
    return extreme_of(extreme_of(rgb.components[0], rgb.components[1], is_max), rgb.components[2], is_max);
}

uint source_of(uint axis)
{
    return SOURCES >> 8 * axis & 0xff;
}

mix_params recipe_of(uint axis)
{
    mix_params recipe = colour.mixes[0];
    [[unroll]] for (uint i = 1; i < AXES; i++) {
        if (i == axis)
            recipe = colour.mixes[i];
    }
    return recipe;
}

uvec4 values_of(colours pixels, uint axis)
{
    uint source = source_of(AXES == 1 ? 0 : axis);
    if (HAS_MIX && source == SOURCE_MIX)
        return mixed(pixels, recipe_of(axis));
    if (IS_YCBCR && !IS_FLOAT && source >= SOURCE_RED)
        return primary_of(pixels, source - SOURCE_RED);
    if (NEEDS_ONLY_MAX && (READING & READ_LINEAR) != 0)
        return pixels.components[0];
    if (HAS_MAX && source == SOURCE_MAX)
        return extreme_colour(pixels, true);
    if (HAS_MIN && source == SOURCE_MIN)
        return extreme_colour(pixels, false);
    uvec4 values = pixels.components[0];
    if (HAS_SOURCE(SOURCE_FIRST + 1) && source == SOURCE_FIRST + 1)
        values = pixels.components[1];
    if (HAS_SOURCE(SOURCE_FIRST + 2) && source == SOURCE_FIRST + 2)
        values = pixels.components[2];
    if (HAS_SOURCE(SOURCE_FIRST + 3) && source == SOURCE_FIRST + 3)
        values = pixels.components[3];
    return values;
}

// The values that an axis counts for codes which it has taken from the pixels unchanged.
uvec4 values_of_codes(uvec4 codes, uint axis)
{
    if ((READING & READ_LINEAR) != 0)
        return values_of(as_linear(colours(uvec4[](codes, codes, codes, codes))), axis);
    return codes;
}
