// A correction of s16 or floats works on codes of 16 bits. src/cpu/reference/window.c gives the same ones.

const bool HAS_WINDOW = (READING & READ_WINDOW) != 0;
const bool HAS_FLOAT_WINDOW = (READING & READ_FLOAT_WINDOW) != 0;
const bool STORES_FLOATS = IS_FLOAT ? true : HAS_FLOAT_WINDOW;

window_params window;

uvec4 codes_in_window(uvec4 samples)
{
    vec4 values = HAS_FLOAT_WINDOW ? uintBitsToFloat(samples) : vec4(samples ^ SAMPLE_SIGN) - SAMPLE_SIGN;
    vec4 places = times(minus(values, vec4(window.origin)), vec4(window.scale));
    return floatBitsToUint(plus(clamp(places, 0, WINDOW_MAX_CODE), vec4(WHOLE))) & WINDOW_MAX_CODE;
}

// Returns which pixels have no NaN colour. Alpha stays as it is.
bvec4 through_window(inout colours pixels)
{
    uvec4 sizes = uvec4(0);
    UP_TO_FOUR(i, COLOURS, sizes = max(sizes, pixels.components[i] & ~SIGN))
    UP_TO_FOUR(i, COLOURS, pixels.components[i] = codes_in_window(pixels.components[i]))
    return lessThanEqual(sizes, uvec4(F32_INFINITY));
}
