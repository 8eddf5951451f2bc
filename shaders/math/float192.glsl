// Floating point with 192 bits, in integer operations: for the few numbers that must be as good as doubles,
// or exact. A result that does not fit has its last bit set, so that rounding it later goes the right way.

const uint REAL_WORDS = 6;
const int REAL_BITS = 32 * int(REAL_WORDS);
const int ZERO_EXPONENT = -(1 << 30);

// words * 2^exponent, lowest word first. The top bit is set, unless all is zero.
struct real {
    bool negative;
    int exponent;
    uint words[REAL_WORDS];
};

bool is_zero(real a)
{
    return a.words[REAL_WORDS - 1] == 0;
}

// floor(log2(|a|))
int top_exponent(real a)
{
    return a.exponent + REAL_BITS - 1;
}

void shift_down(inout uint words[REAL_WORDS], uint bits)
{
    bits = min(bits, REAL_BITS);
    uint lost = 0;
    [[unroll]] for (uint step = 4; step != 0; step /= 2) {
        bool moves = (bits / 32 & step) != 0;
        [[unroll]] for (uint i = 0; i < REAL_WORDS; i++) {
            lost |= moves && i < step ? words[i] : 0;
            words[i] = !moves ? words[i] : i + step < REAL_WORDS ? words[(i + step) % REAL_WORDS] : 0;
        }
    }
    bits %= 32;
    lost |= words[0] << 1 << 31 - bits;
    [[unroll]] for (uint i = 0; i < REAL_WORDS; i++)
        words[i] = words[i] >> bits | (i + 1 < REAL_WORDS ? words[(i + 1) % REAL_WORDS] << 1 << 31 - bits : 0);
    words[0] |= min(lost, 1);
}

// By under 32 bits.
void shift_up(inout uint words[REAL_WORDS], uint bits)
{
    [[unroll]] for (uint i = REAL_WORDS - 1; i != 0; i--)
        words[i] = words[i] << bits | words[i - 1] >> 1 >> 31 - bits;
    words[0] <<= bits;
}

real normalized(real a)
{
    [[dont_unroll]] for (uint moved = 0; moved < REAL_WORDS && is_zero(a); moved++) {
        [[unroll]] for (uint i = REAL_WORDS - 1; i != 0; i--)
            a.words[i] = a.words[i - 1];
        a.words[0] = 0;
        a.exponent -= 32;
    }
    int bits = 31 - findMSB(a.words[REAL_WORDS - 1] | 1);
    shift_up(a.words, bits);
    a.exponent = is_zero(a) ? ZERO_EXPONENT : a.exponent - bits;
    a.negative = a.negative && !is_zero(a);
    return a;
}

real real_from(bool negative, uvec2 size, int exponent)
{
    return normalized(real(negative, exponent - REAL_BITS + 64, uint[](0, 0, 0, 0, size.x, size.y)));
}

real real_from(uint whole)
{
    return real_from(false, uvec2(whole, 0), 0);
}

real negated(real a)
{
    a.negative = !a.negative && !is_zero(a);
    return a;
}

// Adds `b`, or takes it away. Returns the carry, which is 1 after taking away if `b` was no larger.
uint add_words(inout uint a[REAL_WORDS], uint b[REAL_WORDS], bool subtract)
{
    uint carry = uint(subtract);
    [[unroll]] for (uint i = 0; i < REAL_WORDS; i++) {
        uvec2 sum = pair_sum(pair_sum(uvec2(a[i], 0), uvec2(subtract ? ~b[i] : b[i], 0)), uvec2(carry, 0));
        a[i] = sum.x;
        carry = sum.y;
    }
    return carry;
}

// Whether |a| < |b|.
bool is_smaller(real a, real b)
{
    return a.exponent != b.exponent ? a.exponent < b.exponent : add_words(a.words, b.words, true) == 0;
}

real sum_of(real a, real b)
{
    if (is_smaller(a, b)) {
        real larger = b;
        b = a;
        a = larger;
    }
    a.exponent++;
    shift_down(a.words, 1);
    shift_down(b.words, a.exponent - b.exponent);
    add_words(a.words, b.words, a.negative != b.negative);
    return normalized(a);
}

real product_of(real a, real b)
{
    real product = real(a.negative != b.negative, a.exponent + b.exponent + REAL_BITS, uint[](0, 0, 0, 0, 0, 0));
    uint lost = 0;
    [[unroll]] for (uint i = 0; i < REAL_WORDS; i++) {
        uint carry = 0;
        [[unroll]] for (uint k = 0; k < REAL_WORDS; k++) {
            uvec2 term = pair_sum(pair_product(a.words[i], b.words[k]), uvec2(product.words[k], 0));
            term = pair_sum(term, uvec2(carry, 0));
            if (k == 0)
                lost |= term.x;
            else
                product.words[k - 1] = term.x;
            carry = term.y;
        }
        product.words[REAL_WORDS - 1] = carry;
    }
    product.words[0] |= min(lost, 1);
    return normalized(product);
}

// The top 95 bits.
uvec3 top_words(real a)
{
    return uvec3(a.words[3], a.words[4], a.words[5]) >> 1 | uvec3(a.words[4], a.words[5], 0) << 31;
}

// Has only the bits that a double needs. `b` is positive, and what it has past 95 bits is ignored.
real quotient_of(real a, real b)
{
    const int STEPS = 57;
    uvec3 rest = top_words(a);
    uvec3 divisor = top_words(b);
    uvec2 quotient = uvec2(0);
    [[dont_unroll]] for (int step = 0; step < STEPS; step++) {
        uvec3 less = uvec3(rest.x - divisor.x,
                           pair_difference(rest.yz, pair_sum(divisor.yz, uvec2(uint(rest.x < divisor.x), 0))));
        bool fits = less.z < SIGN;
        rest = fits ? less : rest;
        rest = rest << 1 | uvec3(0, rest.xy) >> 31;
        quotient = uvec2(quotient.x << 1 | uint(fits), quotient.y << 1 | quotient.x >> 31);
    }
    quotient.x |= min(rest.x | rest.y | rest.z | a.words[0] | a.words[1] | a.words[2] | a.words[3] % 2, 1);
    return real_from(a.negative, quotient, a.exponent - b.exponent - (STEPS - 1));
}
