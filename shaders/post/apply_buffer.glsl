// Reads and writes the pixels of buffers for a correction. A group fills whole words, if its row starts on one.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Samples {
    uint sample_words[];
};
layout(binding = BINDING_OUTPUT, std430) restrict buffer Output {
    uint output_words[];
};

const uint PLANES = COMPONENTS / OWN_COMPONENTS;
const uint GROUP_WORDS = GROUP * PIXEL_SIZE / 4;
const uint MOST_WORDS = 4;

// The group's first byte, and the one past its last. A row's last group may be short.
uvec2 bytes_of(plane_params plane, uint x, uint y, uint image_index)
{
    return plane.start + image_index * plane.image_pitch + y * plane.pitch +
           uvec2(x, min(x + GROUP, p.width)) * PIXEL_SIZE;
}

void read_plane(uint plane, uint row, uint x, uint y, uint image_index)
{
    uvec2 bytes = bytes_of(p.samples, x, y, image_index) + plane * p.plane_pitch;
    uint skipped = bytes.x % 4 * 8;
    uint last = (bytes.y - 1) / 4;
    uint words[MOST_WORDS];
    [[unroll]] for (uint i = 0; i < MOST_WORDS; i++) {
        words[i] = i < GROUP_WORDS ? sample_words[min(bytes.x / 4 + i, last)] : 0;
        if (i < GROUP_WORDS && skipped != 0)
            words[i] = words[i] >> skipped | sample_words[min(bytes.x / 4 + i + 1, last)] << 32 - skipped;
    }
    [[unroll]] for (uint i = 0; i < 16; i++) {
        uint bit = i / 4 * 8 * PIXEL_SIZE + first_bit_of(i % 4);
        if (i / 4 < GROUP && i % 4 < OWN_COMPONENTS)
            columns[i / 4].components[(plane + i) % 4][row] =
                bitfieldExtract(words[min(bit / 32, MOST_WORDS - 1)], int(bit % 32), bits_in(i % 4));
    }
}

// Another invocation, or the app, owns the word's other bytes.
void write_part(uint word, uint bits, uvec2 bytes)
{
    uint mask = ~0u << (max(bytes.x, 4 * word) - 4 * word) * 8 & ~0u >> (4 * word + 4 - min(bytes.y, 4 * word + 4)) * 8;
    atomicAnd(output_words[word], ~mask);
    atomicOr(output_words[word], bits & mask);
}

void write_plane(uint plane, uint row, uint x, uint y, uint image_index)
{
    uint words[MOST_WORDS + 1] = uint[](0, 0, 0, 0, 0);
    [[unroll]] for (uint i = 0; i < 16; i++) {
        uint bit = i / 4 * 8 * PIXEL_SIZE + first_bit_of(i % 4);
        if (i / 4 < GROUP && i % 4 < OWN_COMPONENTS)
            words[min(bit / 32, MOST_WORDS)] |= columns[i / 4].components[(plane + i) % 4][row] << bit % 32;
    }
    uvec2 bytes = bytes_of(p.corrected, x, y, image_index) + plane * p.plane_pitch;
    uint first = bytes.x / 4;
    if (4 * (first + GROUP_WORDS) == bytes.y && bytes.x % 4 == 0) {
        [[unroll]] for (uint i = 0; i < MOST_WORDS; i++) {
            if (i < GROUP_WORDS)
                output_words[first + i] = words[i];
        }
        return;
    }
    uint skipped = bytes.x % 4 * 8;
    uint carried = 0;
    [[unroll]] for (uint i = 0; i <= MOST_WORDS; i++) {
        if (i <= GROUP_WORDS && 4 * (first + i) < bytes.y)
            write_part(first + i, words[i] << skipped | carried, bytes);
        carried = words[i] >> 1 >> 31 - skipped;
    }
}

void read_group(uint row, uint x, uint y, uint image_index)
{
    UP_TO_FOUR(plane, PLANES, read_plane(plane, row, x, y, image_index))
}

void write_group(uint row, uint x, uint y, uint image_index)
{
    UP_TO_FOUR(plane, PLANES, write_plane(plane, row, x, y, image_index))
}
