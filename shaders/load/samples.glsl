// The input in device memory: each row is aligned vectors, with single samples before and after them.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Vectors {
    uvec4 vectors[];
};
layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Words {
    uint words[];
};

// Samples between a row's start and its first aligned vector.
uint row_head(uint row_start)
{
    return ((0u - row_start) % VECTOR_SIZE) / SAMPLE_SIZE;
}

// Returns where vector `item` is in the buffer, and the channel that it starts with.
uvec2 locate_vector(uint item, bool pitched)
{
    uint row = pitched ? item / p.load.row_vectors : 0;
    uint column = item - row * p.load.row_vectors;
    uint row_start = p.load.start + row * p.load.pitch;
    return uvec2((row_start + VECTOR_SIZE - 1) / VECTOR_SIZE + column,
                 (row_head(row_start) + column * VECTOR_SAMPLES) % CHANNELS);
}

uint sample_in(uvec4 vector, uint i)
{
    return vector[i * SAMPLE_SIZE / 4] >> (i * SAMPLE_SIZE % 4 * 8) & SAMPLE_MASK;
}

uvec4 four_in(uvec4 vector, uint i)
{
    return uvec4(sample_in(vector, i), sample_in(vector, i + 1), sample_in(vector, i + 2),
                 sample_in(vector, i + 3));
}

uint sample_at(uint address)
{
    uint skipped = address % 4;
    uint value = words[address / 4] >> (8 * skipped);
    if (skipped + SAMPLE_SIZE > 4)
        value |= words[address / 4 + 1] << (32 - 8 * skipped);
    return value & SAMPLE_MASK;
}

// Returns the value of single `item`, and its channel.
uvec2 read_single(uint item)
{
    uint row = item / p.load.row_singles;
    uint column = item - row * p.load.row_singles;
    uint row_start = p.load.start + row * p.load.pitch;
    if (column >= row_head(row_start))
        column += p.load.row_vectors * VECTOR_SAMPLES;
    return uvec2(sample_at(row_start + column * SAMPLE_SIZE), column % CHANNELS);
}
