// What an exposure does to its input: the metering pattern picks the pixels, and the pre-exposure is undone.

const bool METERED = (READING & READ_METERED) != 0;
const bool HAS_PATTERN = (READING & (READ_METERED | READ_TILES)) == READ_METERED;

layout(binding = BINDING_OUTPUT, std430) readonly buffer LastExposure {
    uint last_exposure[];
};

pattern_params pattern;
float unscale = 1;

// The word is described at UNSCALE_FROM_BUFFER.
void read_unscale(uint word)
{
    if (word >= UNSCALE_FROM_BUFFER) {
        uint bits = pre_exposure_of(last_exposure[word - UNSCALE_FROM_BUFFER]);
        unscale = UNSCALE(uintBitsToFloat(bits), bits);
    } else if (word != 0) {
        unscale = uintBitsToFloat(word);
    }
}

// Even a product with 1 may flush a denormal.
uvec4 unscaled(uvec4 light)
{
    if (METERED && !IS_DOUBLE && unscale != 1)
        return floatBitsToUint(times(uintBitsToFloat(light), vec4(unscale)));
    return light;
}

// Of the pixels that are present, those in the pattern. The places are in the region. The differences wrap, and
// their squares are right.
bvec4 in_pattern(uvec4 x, uvec4 y, bvec4 present)
{
    [[dont_flatten]] if (pattern.radius != 0) {
        uvec4 across = x - (pattern.centre & 0xffff);
        uvec4 down = y - (pattern.centre >> 16);
        uvec4 reach = PATTERN_REACH(pattern, x, y);
        present = both(present, lessThanEqual(across * across + down * down, reach * reach));
    }
    return present;
}
