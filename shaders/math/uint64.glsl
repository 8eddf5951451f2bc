// 64-bit integers, as the low and the high word.

uvec2 u64_sum(uvec2 a, uvec2 b)
{
    uint carry;
    uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

uvec2 u64_difference(uvec2 a, uvec2 b)
{
    return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x));
}

bool u64_less(uvec2 a, uvec2 b)
{
    return a.y == b.y ? a.x < b.x : a.y < b.y;
}

// Defines a function for one number and for four: it returns the high word of a product, and gives the low one.
// Without umulExtended that is long multiplication in digits of 16 bits, where no step passes 32.
#define WIDE_PRODUCT(type)                                                                                   \
    type wide_product(type a, uint b, out type low)                                                          \
    {                                                                                                        \
        type high;                                                                                           \
        if (HAS_EXACT_OPS) {                                                                                 \
            umulExtended(a, type(b), high, low);                                                             \
        } else {                                                                                             \
            type lower = (a >> 16) * (b & 0xffff) + ((a & 0xffff) * (b & 0xffff) >> 16);                     \
            type upper = (a & 0xffff) * (b >> 16) + (lower & 0xffff);                                        \
            high = (a >> 16) * (b >> 16) + (lower >> 16) + (upper >> 16);                                    \
            low = a * b;                                                                                     \
        }                                                                                                    \
        return high;                                                                                         \
    }

WIDE_PRODUCT(uint)
WIDE_PRODUCT(uvec4)

uvec2 u64_product(uint a, uint b)
{
    uint low;
    uint high = wide_product(a, b, low);
    return uvec2(low, high);
}

uvec4 high_products(uvec4 a, uint b)
{
    uvec4 low;
    return wide_product(a, b, low);
}

// GPUs have no instruction to divide. The first guess is at most 1 too low.
uvec4 quotients(uvec4 a, divisor_params b)
{
    uvec4 guess = high_products(a, b.reciprocal);
    return guess + uvec4(greaterThanEqual(a - guess * b.value, uvec4(b.value)));
}

// All four words of the product.
uvec4 u128_product(uvec2 a, uvec2 b)
{
    uvec2 low = u64_product(a.x, b.x);
    uvec2 lower = u64_sum(u64_product(a.y, b.x), uvec2(low.y, 0));
    uvec2 upper = u64_sum(u64_product(a.x, b.y), uvec2(lower.x, 0));
    return uvec4(low.x, upper.x, u64_sum(u64_sum(u64_product(a.y, b.y), uvec2(lower.y, 0)), uvec2(upper.y, 0)));
}

// All four words of the square of a number under 2^63.
uvec4 u64_square(uvec2 a)
{
    uvec2 low = u64_product(a.x, a.x);
    uvec2 middle = u64_sum(u64_product(a.x, 2 * a.y), uvec2(low.y, 0));
    return uvec4(low.x, middle.x, u64_sum(u64_product(a.y, a.y), uvec2(middle.y, 0)));
}

// The low word of a * 2^bits, rounded down.
uint u64_scaled(uvec2 a, int bits)
{
    if (bits >= 0)
        return bits < 32 ? a.x << bits : 0;
    if (bits > -32)
        return a.x >> -bits | a.y << (32 + bits);
    return bits > -64 ? a.y >> (-32 - bits) : 0;
}
