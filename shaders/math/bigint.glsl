// Unsigned integers of up to LONG_WORDS words, the lowest first.

const uint LONG_WORDS = 7;

struct long_number {
    uint words[LONG_WORDS];
};

long_number long_from(uvec3 words)
{
    return long_number(uint[](words.x, words.y, words.z, 0, 0, 0, 0));
}

long_number long_product(long_number a, uvec3 b)
{
    long_number product = long_from(uvec3(0));
    [[unroll]] for (uint k = 0; k < 3; k++) {
        uint carry = 0;
        [[unroll]] for (uint i = 0; i < LONG_WORDS; i++) {
            if (i + k < LONG_WORDS) {
                uvec2 sum = pair_sum(pair_sum(pair_product(a.words[i], b[k]), uvec2(carry, 0)),
                                     uvec2(product.words[i + k], 0));
                product.words[i + k] = sum.x;
                carry = sum.y;
            }
        }
    }
    return product;
}

// The low words of a - b.
uvec3 long_difference(long_number a, long_number b)
{
    uvec2 a_low = uvec2(a.words[0], a.words[1]);
    uvec2 b_low = uvec2(b.words[0], b.words[1]);
    return uvec3(pair_difference(a_low, b_low), a.words[2] - b.words[2] - uint(pair_less(a_low, b_low)));
}

bool long_less(long_number a, long_number b)
{
    bool less = false;
    [[unroll]] for (uint i = 0; i < LONG_WORDS; i++)
        less = a.words[i] == b.words[i] ? less : a.words[i] < b.words[i];
    return less;
}
