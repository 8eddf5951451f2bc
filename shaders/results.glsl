// The caller's buffer of results: the counts, the other arrays of struct layout, and the library's state after
// them.

layout(binding = BINDING_COUNTS, std430) restrict buffer Counts {
    uint counts[];
};

uvec2 read_u64(uint at)
{
    return uvec2(counts[at], counts[at + 1]);
}

void write_u64(uint at, uvec2 pair)
{
    counts[at] = pair.x;
    counts[at + 1] = pair.y;
}
