// Load: hands every sample of the input to the kernel once, as a vector or as a single.
// `shifted` is passed through as a constant, so that each way of binning gets a loop with no branch in it.
// The kernel defines LOADS_IN_FLIGHT first. On an H100, 4 is 2% faster than 2, and 8 gains under 1%.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Vectors {
    uvec4 vectors[];
};
layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Words {
    uint words[];
};

// `channel` is that of the vector's first sample.
void count_vector(uvec4 vector, uint channel, bool shifted);
void count_single(uint value, uint channel);

const uint MAX_LOADS_IN_FLIGHT = 4;
const uint VECTOR_SAMPLES = VECTOR_SIZE / SAMPLE_SIZE;
const uint SAMPLE_MASK = 0xffffffffu >> (32 - 8 * SAMPLE_SIZE);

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

void load_vectors(bool shifted)
{
    uint grid = grid_size();
    uint item = gl_GlobalInvocationID.x;
    for (; item + (LOADS_IN_FLIGHT - 1) * grid < p.load.vectors; item += LOADS_IN_FLIGHT * grid) {
        uvec2 at[MAX_LOADS_IN_FLIGHT];
        if (p.load.pitch == 0) {
            [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
                at[k] = locate_vector(item + k * grid, false);
        } else {
            [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
                at[k] = locate_vector(item + k * grid, true);
        }
        uvec4 loaded[MAX_LOADS_IN_FLIGHT];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
            loaded[k] = vectors[at[k].x];
        [[unroll]] for (uint k = 0; k < LOADS_IN_FLIGHT; k++)
            count_vector(loaded[k], at[k].y, shifted);
    }
    [[dont_unroll]] for (; item < p.load.vectors; item += grid) {
        uvec2 at = locate_vector(item, true);
        count_vector(vectors[at.x], at.y, shifted);
    }
}

uint sample_at(uint address)
{
    uint skipped = address % 4;
    uint value = words[address / 4] >> (8 * skipped);
    if (skipped + SAMPLE_SIZE > 4)
        value |= words[address / 4 + 1] << (32 - 8 * skipped);
    return value & SAMPLE_MASK;
}

void load_singles()
{
    [[dont_unroll]] for (uint item = gl_GlobalInvocationID.x; item < p.load.singles; item += grid_size()) {
        uint row = item / p.load.row_singles;
        uint column = item - row * p.load.row_singles;
        uint row_start = p.load.start + row * p.load.pitch;
        if (column >= row_head(row_start))
            column += p.load.row_vectors * VECTOR_SAMPLES;
        count_single(sample_at(row_start + column * SAMPLE_SIZE), column % CHANNELS);
    }
}
