// Unsigned integers of up to BIGINT_WORDS words, the lowest first.

const uint BIGINT_WORDS = 10;

struct bigint {
    uint words[BIGINT_WORDS];
};

bigint bigint_from(uvec4 words)
{
    return bigint(uint[](words.x, words.y, words.z, words.w, 0, 0, 0, 0, 0, 0));
}

bigint bigint_product(bigint a, uvec4 b)
{
    bigint product = bigint_from(uvec4(0));
    [[unroll]] for (uint k = 0; k < 4; k++) {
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

bool bigint_less(bigint a, bigint b)
{
    bool less = false;
    [[unroll]] for (uint i = 0; i < BIGINT_WORDS; i++)
        less = a.words[i] == b.words[i] ? less : a.words[i] < b.words[i];
    return less;
}
