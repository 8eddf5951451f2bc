// Exact sums by integer atomics, in a superaccumulator (Kulisch's long accumulator, in carry-save form). Its 32-bit
// limbs are only LIMB_BITS apart, so few additions carry; and whatever the order of the additions, the limbs end up
// the same.

const uint LIMB_MASK = (1u << LIMB_BITS) - 1;

// Negative if adding `amount` to a limb that held `before` wrapped it.
int wrapped(uint before, int amount)
{
    int after = int(before) + amount;
    return (int(before) ^ after) & (amount ^ after);
}

// What the next limb gets then.
int carry_for(int amount)
{
    return amount < 0 ? -(1 << 32 - LIMB_BITS) : 1 << 32 - LIMB_BITS;
}

void add_to_limb(uint at, int amount)
{
    [[dont_unroll]] for (; amount != 0; at++)
        amount = wrapped(atomicAdd(counts[at], uint(amount)), amount) < 0 ? carry_for(amount) : 0;
}
