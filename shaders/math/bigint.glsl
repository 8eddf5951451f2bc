// Unsigned integers of up to BIGINT_WORDS words, the lowest first.

const uint BIGINT_WORDS = 7;

struct bigint {
    uint words[BIGINT_WORDS];
};

bigint bigint_from(uvec3 words)
{
    return bigint(uint[](words.x, words.y, words.z, 0, 0, 0, 0));
}

bigint bigint_product(bigint a, uvec3 b)
{
    bigint product = bigint_from(uvec3(0));
    [[unroll]] for (uint k = 0; k < 3; k++) {
        uint carry = 0;
        [[unroll]] for (uint i = 0; i < BIGINT_WORDS; i++) {
            if (i + k < BIGINT_WORDS) {
                uvec2 sum = u64_sum(u64_sum(u64_product(a.words[i], b[k]), uvec2(carry, 0)),
                                     uvec2(product.words[i + k], 0));
                product.words[i + k] = sum.x;
                carry = sum.y;
            }
        }
    }
    return product;
}

// The low words of a - b.
uvec3 bigint_difference(bigint a, bigint b)
{
    uvec2 a_low = uvec2(a.words[0], a.words[1]);
    uvec2 b_low = uvec2(b.words[0], b.words[1]);
    return uvec3(u64_difference(a_low, b_low), a.words[2] - b.words[2] - uint(u64_less(a_low, b_low)));
}

bool bigint_less(bigint a, bigint b)
{
    bool less = false;
    [[unroll]] for (uint i = 0; i < BIGINT_WORDS; i++)
        less = a.words[i] == b.words[i] ? less : a.words[i] < b.words[i];
    return less;
}
