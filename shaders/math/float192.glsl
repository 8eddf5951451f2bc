// Floating point with 192 bits, in integer operations: for the few numbers that must be as good as doubles,
// or exact. A result that does not fit has its last bit set, so that rounding it later goes the right way.

const uint F192_WORDS = 6;
const int F192_BITS = 32 * int(F192_WORDS);
// Under that of any double to the power of 2^19; and twice it is still an int.
const int ZERO_EXPONENT = -(3 << 28);

// words * 2^exponent, lowest word first. The top bit is set, unless all is zero.
struct float192 {
    bool negative;
    int exponent;
    uint words[F192_WORDS];
};

bool is_zero(float192 a)
{
    return a.words[F192_WORDS - 1] == 0;
}

// floor(log2(|a|))
int top_exponent(float192 a)
{
    return a.exponent + F192_BITS - 1;
}

void shift_down(inout uint words[F192_WORDS], uint bits)
{
    bits = min(bits, F192_BITS);
    uint lost = 0;
    [[unroll]] for (uint step = 4; step != 0; step /= 2) {
        bool moves = (bits / 32 & step) != 0;
        [[unroll]] for (uint i = 0; i < F192_WORDS; i++) {
            lost |= moves && i < step ? words[i] : 0;
            words[i] = !moves ? words[i] : i + step < F192_WORDS ? words[(i + step) % F192_WORDS] : 0;
        }
    }
    bits %= 32;
    lost |= words[0] << 1 << 31 - bits;
    [[unroll]] for (uint i = 0; i < F192_WORDS; i++)
        words[i] = words[i] >> bits | (i + 1 < F192_WORDS ? words[(i + 1) % F192_WORDS] << 1 << 31 - bits : 0);
    words[0] |= min(lost, 1);
}

// By under 32 bits.
void shift_up(inout uint words[F192_WORDS], uint bits)
{
    [[unroll]] for (uint i = F192_WORDS - 1; i != 0; i--)
        words[i] = words[i] << bits | words[i - 1] >> 1 >> 31 - bits;
    words[0] <<= bits;
}

float192 normalized(float192 a)
{
    [[dont_unroll]] for (uint moved = 0; moved < F192_WORDS && is_zero(a); moved++) {
        [[unroll]] for (uint i = F192_WORDS - 1; i != 0; i--)
            a.words[i] = a.words[i - 1];
        a.words[0] = 0;
        a.exponent -= 32;
    }
    int bits = 31 - findMSB(a.words[F192_WORDS - 1] | 1);
    shift_up(a.words, bits);
    a.exponent = is_zero(a) ? ZERO_EXPONENT : a.exponent - bits;
    a.negative = a.negative && !is_zero(a);
    return a;
}

float192 f192_from(bool negative, uvec2 size, int exponent)
{
    return normalized(float192(negative, exponent - F192_BITS + 64, uint[](0, 0, 0, 0, size.x, size.y)));
}

float192 f192_from(uint whole)
{
    return f192_from(false, uvec2(whole, 0), 0);
}

float192 negated(float192 a)
{
    a.negative = !a.negative && !is_zero(a);
    return a;
}

// Adds `b`, or takes it away. Returns the carry, which is 1 after taking away if `b` was no larger.
uint add_words(inout uint a[F192_WORDS], uint b[F192_WORDS], bool subtract)
{
    uint carry = uint(subtract);
    [[unroll]] for (uint i = 0; i < F192_WORDS; i++) {
        uvec2 sum = u64_sum(u64_sum(uvec2(a[i], 0), uvec2(subtract ? ~b[i] : b[i], 0)), uvec2(carry, 0));
        a[i] = sum.x;
        carry = sum.y;
    }
    return carry;
}

// Whether |a| < |b|.
bool is_smaller(float192 a, float192 b)
{
    return a.exponent != b.exponent ? a.exponent < b.exponent : add_words(a.words, b.words, true) == 0;
}

float192 sum_of(float192 a, float192 b)
{
    if (is_smaller(a, b)) {
        float192 larger = b;
        b = a;
        a = larger;
    }
    a.exponent++;
    shift_down(a.words, 1);
    shift_down(b.words, a.exponent - b.exponent);
    add_words(a.words, b.words, a.negative != b.negative);
    return normalized(a);
}

float192 product_of(float192 a, float192 b)
{
    float192 product = float192(a.negative != b.negative, a.exponent + b.exponent + F192_BITS, uint[](0, 0, 0, 0, 0, 0));
    uint lost = 0;
    // Each round takes the lowest word of `a`, and moves the others down.
    [[dont_unroll]] for (uint i = 0; i < F192_WORDS; i++) {
        uint carry = 0;
        [[unroll]] for (uint k = 0; k < F192_WORDS; k++) {
            uvec2 term = u64_sum(u64_product(a.words[0], b.words[k]), uvec2(product.words[k], 0));
            term = u64_sum(term, uvec2(carry, 0));
            if (k == 0)
                lost |= term.x;
            else
                product.words[k - 1] = term.x;
            carry = term.y;
        }
        product.words[F192_WORDS - 1] = carry;
        a.words = uint[](a.words[1], a.words[2], a.words[3], a.words[4], a.words[5], 0);
    }
    product.words[0] |= min(lost, 1);
    return normalized(product);
}

// The top 95 bits.
uvec3 top_words(float192 a)
{
    return uvec3(a.words[3], a.words[4], a.words[5]) >> 1 | uvec3(a.words[4], a.words[5], 0) << 31;
}

// Has only the bits that a double needs. `b` is positive, and what it has past 95 bits is ignored.
float192 quotient_of(float192 a, float192 b)
{
    const int STEPS = 57;
    uvec3 rest = top_words(a);
    uvec3 divisor = top_words(b);
    uvec2 quotient = uvec2(0);
    [[dont_unroll]] for (int step = 0; step < STEPS; step++) {
        uvec3 less = uvec3(rest.x - divisor.x,
                           u64_difference(rest.yz, u64_sum(divisor.yz, uvec2(uint(rest.x < divisor.x), 0))));
        bool fits = less.z < SIGN;
        rest = fits ? less : rest;
        rest = rest << 1 | uvec3(0, rest.xy) >> 31;
        quotient = uvec2(quotient.x << 1 | uint(fits), quotient.y << 1 | quotient.x >> 31);
    }
    quotient.x |= min(rest.x | rest.y | rest.z | a.words[0] | a.words[1] | a.words[2] | a.words[3] % 2, 1);
    return f192_from(a.negative, quotient, a.exponent - b.exponent - (STEPS - 1));
}
