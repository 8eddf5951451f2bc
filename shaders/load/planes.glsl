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

const bool HAS_MASK = (READING & READ_MASK) != 0;

// Bytes for each pixel.
#define SIZE_IN(plane) ((plane) == SAMPLES ? PIXEL_SIZE : (plane) == MASK ? 1 : WEIGHT_SIZE)

uvec4 addresses_in(uint plane, four_places at)
{
    plane_params params = p.samples;
    if (plane != SAMPLES)
        params = plane == MASK ? mask_plane : weights_plane;
    return params.start + cell_image * params.image_pitch + at.y * params.pitch + at.x * SIZE_IN(plane);
}

// These two are functions so that they can be pruned. A pipeline with neither takes only four storage buffers.
uvec4 words_in_mask(uvec4 index)
{
    return FOUR_OF(mask_words, index);
}

uvec4 words_in_weights(uvec4 index)
{
    return FOUR_OF(weight_words, index);
}

uvec4 words_in(uint plane, uvec4 index)
{
    if (HAS_MASK && plane == MASK)
        return words_in_mask(index);
    if (WEIGHT_SIZE != 0 && plane == WEIGHTS)
        return words_in_weights(index);
    return FOUR_OF(sample_words, index);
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
    return bytes_in(plane, addresses_in(plane, at), SIZE_IN(plane));
}

// The words of a pixel; or of f64, the pairs of words.
const uint PIXEL_WORDS = IS_DOUBLE ? COMPONENTS : (PIXEL_SIZE + 3) / 4;

uvec4 component_in(colours words, uint index)
{
    uint bit = first_bit_of(index);
    if (STORED_SIZE >= 4)
        return words.components[bit / (8 * STORED_SIZE)];
    if (STORES_FLOATS && STORED_SIZE == 2 && (READING & READ_LINEAR) == 0)
        return from_halves(words.components[bit / 32], bit / 16 % 2);
    if (OWN_COMPONENTS == 1)
        return words.components[0];
    return bitfieldExtract(words.components[bit / 32], int(bit % 32), bits_in(index));
}

// From four pixels' words, as they lie in memory.
void unpack(inout four_pixels pixels, colours words)
{
    pixels.first_words = ALPHA_FIRST ? words.components[0] >> 8 | words.components[0] << 24 : words.components[0];
    UP_TO_FOUR(i, OWN_COMPONENTS, pixels.stored.components[i] = component_in(words, i))
}

uvec4 pixel_words(uvec4 starts, uint index)
{
    return bytes_in(SAMPLES, starts + 4 * index, min(PIXEL_SIZE - 4 * index, 4));
}

void load_samples(inout four_pixels pixels, four_places at)
{
    uvec4 starts = addresses_in(SAMPLES, at);
    colours words = BLACK;
    UP_TO_FOUR(i, PIXEL_WORDS, words.components[i] = pixel_words(starts, IS_DOUBLE ? 2 * i + 1 : i))
    if (IS_DOUBLE) {
        UP_TO_FOUR(i, PIXEL_WORDS, pixels.low_words.components[i] = pixel_words(starts, 2 * i))
    }
    unpack(pixels, words);
}
