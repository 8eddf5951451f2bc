[[vk::binding(0)]] ByteAddressBuffer words;
[[vk::binding(1)]] RWByteAddressBuffer found;

struct Push {
    uint pushed;
};
[[vk::push_constant]] ConstantBuffer<Push> push;

#define INPUT(index) words.Load(4 * (index))
#define OUTPUT(index, word) found.Store(4 * (index), word)
#define BITS asuint
#include "shader_include.glsl"

[numthreads(1, 1, 1)]
void main()
{
    read_all(push.pushed);
}
