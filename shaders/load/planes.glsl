// The samples, the mask and the weights in buffers; and narrow loads, which take their pixels wherever they lie.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Samples {
    uint sample_words[];
};
layout(binding = BINDING_MASK, std430) restrict readonly buffer Mask {
    uint mask_words[];
};
layout(binding = BINDING_WEIGHTS, std430) restrict readonly buffer Weights {
    uint weight_words[];
};

const uint SAMPLES = 0;
const uint MASK = 1;
const uint WEIGHTS = 2;

const uint PIXEL_SIZE = COMPONENTS * STORED_SIZE;
const bool HAS_MASK = (READING & READ_MASK) != 0;

// Bytes for each pixel.
uint size_in(uint plane)
{
    return plane == SAMPLES ? PIXEL_SIZE : plane == MASK ? 1 : WEIGHT_SIZE;
}

uvec4 addresses_in(uint plane, four_places at)
{
    plane_params params = p.samples;
    if (plane != SAMPLES)
        params = plane == MASK ? mask_plane : weights_plane;
    return params.start + cell_image * params.image_pitch + at.y * params.pitch + at.x * size_in(plane);
}

// These two are functions so that they can be pruned. A pipeline with neither takes only four storage buffers.
uint mask_word(uint index)
{
    return mask_words[index];
}

uint weights_word(uint index)
{
    return weight_words[index];
}

uint word_in(uint plane, uint index)
{
    if (HAS_MASK && plane == MASK)
        return mask_word(index);
    if (WEIGHT_SIZE != 0 && plane == WEIGHTS)
        return weights_word(index);
    return sample_words[index];
}

uvec4 words_in(uint plane, uvec4 index)
{
    return uvec4(word_in(plane, index.x), word_in(plane, index.y), word_in(plane, index.z), word_in(plane, index.w));
}

// `size` bytes from each of four addresses, up to a word.
uvec4 bytes_in(uint plane, uvec4 addresses, uint size)
{
    uvec4 skipped = addresses % 4 * 8;
    uvec4 bytes = words_in(plane, addresses / 4) >> skipped;
    if (size > 1 && most_of(skipped) + 8 * size > 32)
        bytes |= words_in(plane, (addresses + size - 1) / 4) << 1 << 31 - skipped;
    return bytes & 0xffffffffu >> 32 - 8 * size;
}

uvec4 values_in(uint plane, four_places at)
{
    return bytes_in(plane, addresses_in(plane, at), size_in(plane));
}

// Sets the components that lie in word `index` of four pixels.
void unpack_words(inout four_pixels pixels, uint index, uvec4 words)
{
    if (index == 0)
        pixels.first_words = words;
    if (STORED_SIZE == 8 && index % 2 == 0)
        pixels.low_words.components[index / 2] = words;
    else if (STORED_SIZE >= 4)
        pixels.stored.components[index * 4 / STORED_SIZE] = words;
    [[unroll]] for (uint i = 0; i < (STORED_SIZE < 4 ? COMPONENTS : 0); i++) {
        if (i * STORED_SIZE / 4 == index)
            pixels.stored.components[i] = bitfieldExtract(words, int(i * STORED_SIZE % 4 * 8), int(8 * STORED_SIZE));
    }
}

void load_samples(inout four_pixels pixels, four_places at)
{
    uvec4 starts = addresses_in(SAMPLES, at);
    [[unroll]] for (uint i = 0; i < (PIXEL_SIZE + 3) / 4; i++)
        unpack_words(pixels, i, bytes_in(SAMPLES, starts + 4 * i, min(PIXEL_SIZE - 4 * i, 4)));
}
