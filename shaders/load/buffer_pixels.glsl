// Loads the pixels of a buffer: in any layout, at the price of narrow loads.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Samples {
    uint sample_words[];
};
layout(binding = BINDING_WEIGHTS, std430) restrict readonly buffer Weights {
    uint weight_words[];
};

uint block_count()
{
    return (cell_size.x * cell_size.y + LOAD_PIXELS * gl_WorkGroupSize.x - 1) / (LOAD_PIXELS * gl_WorkGroupSize.x);
}

// Past the end, the last pixel is read again.
four_pixels places_in(uint block)
{
    uint count = cell_size.x * cell_size.y;
    uvec4 pixels = (LOAD_PIXELS * block + uvec4(0, 1, 2, 3)) * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    uvec4 x = min(pixels, count - 1);
    uvec4 y = uvec4(0);
    if (cell_size.y != 1) {
        y = x / cell_size.x;
        x -= y * cell_size.x;
    }
    return pixels_at(x, y, -uvec4(greaterThanEqual(pixels, uvec4(count))));
}

colours colours_at(four_pixels at)
{
    uvec4 starts = addresses_in(p.samples, COMPONENTS * STORED_SIZE, at);
    uvec4 words[4];
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uint before = min(4 * i, (COMPONENTS * STORED_SIZE - 1) / 4 * 4);
        uvec4 addresses = starts + before;
        READ_FOUR(words[i], sample_words, addresses, min(COMPONENTS * STORED_SIZE - before, 4));
    }
    colours stored;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        uint byte = i * STORED_SIZE;
        stored.components[i] = words[byte / 4] >> byte % 4 * 8 & 0xffffffffu >> 32 - 8 * STORED_SIZE;
        if (IS_FLOAT && STORED_SIZE == 2 && (READING & READ_LINEAR) == 0)
            stored.components[i] = from_halves(stored.components[i]);
    }
    return stored;
}

four stored_at(four_pixels at, uint axis)
{
    uvec4 addresses = addresses_in(p.samples, head.pixel_size, at) + head.offsets[axis];
    four raw = four(uvec4(0), uvec4(0));
    if (IS_DOUBLE) {
        READ_FOUR(raw.low, sample_words, addresses, 4);
        addresses += 4;
    }
    READ_FOUR(raw.high, sample_words, addresses, IS_DOUBLE ? 4 : SAMPLE_SIZE);
    return raw;
}

uvec4 weights_at(four_pixels at)
{
    uvec4 addresses = addresses_in(p.weights, WEIGHT_SIZE, at);
    uvec4 weights;
    READ_FOUR(weights, weight_words, addresses, WEIGHT_SIZE == 0 ? 4 : WEIGHT_SIZE);
    return weights;
}
