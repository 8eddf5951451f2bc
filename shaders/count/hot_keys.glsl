// The hot-key cache: it counts frequent keys in shared memory, and leaves the misses to the kernel.
//
// The first key to claim a slot keeps it, until the kernel renews the cache: that flushes it and draws another
// hash. A key wins its slot as often as it outnumbers its rivals there, so few samples of a frequent key miss. The
// kernel relies on that for its speed, never for its counts.

// The kernel says what follows a round of loads.
void end_round();
#define END_ROUND end_round()

// Flat areas are otherwise nearly free here, so an estimate for each of their samples would show.
#define SEEKS_FLATS (PLAIN && AXES == 1 && BINNING == BIN_BY_ESTIMATE && !IS_DOUBLE)

#include "bin/keys.glsl"
#include "count/runs.glsl"

// SLOTS counts, SLOTS keys, a dummy word for each bank, and from CACHE_END on whatever the kernel needs.
shared uint lds[SHARED_WORDS];
const uint CACHE_END = HOT_KEY_WORDS(SLOTS);

// An atomic that is not wanted goes to a dummy word. That is faster than a branch around it.
uint dummy_word()
{
    return 2 * SLOTS + gl_LocalInvocationIndex % KEY_BLOCK;
}

uvec4 words_or_dummy(uvec4 words, bvec4 wanted)
{
    return mix(uvec4(dummy_word()), words, wanted);
}

// Marks a key that stands for four equal ones. Adding 1 is faster than adding their number:
// NVIDIA's GPUs merge the increments that meet at one address, but no other additions.
const uint FLAT = 0x80000000u;

// Batches from one renewal to the next, as a rule.
const uint EPOCH = 16;

uint multiplier = 0;
uint rank = 0;

// The most keys that an invocation gets in a round, and those since the kernel last set this to 0.
const uint ROUND_KEYS = LOAD_PIXELS * (FOURS == 0 ? 1 : FOURS) * CHANNELS;
uint keys_taken = 0;

void draw_hash()
{
    uint x = (multiplier + gl_WorkGroupID.x + 1) * 0x9e3779b1u;
    multiplier = (x ^ x >> 15) * 0x2c1b3c6du | 1;
    rank = gl_LocalInvocationIndex + gl_LocalInvocationIndex / 32 + (multiplier >> 28);
}

uvec4 slots_of(uvec4 keys)
{
    return high_products(keys * multiplier, SLOTS);
}

uint shared_word(uint index)
{
    return atomicLoad(lds[index], gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
}

uint owner_of(uint slot)
{
    return shared_word(SLOTS + slot);
}

uint pick(uvec4 four, bvec2 which)
{
    return mix(mix(four.x, four.y, which.x), mix(four.z, four.w, which.x), which.y);
}

// Only one invocation in so many claims slots. If all did, they would queue up at a new frequent key's slot,
// and fill the cache with rare keys at once. The rank says who claims, and for which of four keys. It slips
// along the workgroup and changes with the hash, so that no regular pattern can hide a key from the claims.
const uint CLAIM_STEP = 4;

bool claims()
{
    return rank % CLAIM_STEP == 0;
}

void claim(uint slot, uint key)
{
    atomicCompSwap(lds[SLOTS + slot], NO_KEY, key);
}

// A mosaic's neighbours differ in colour.
bool is_flat(uvec4 keys, bvec4 present)
{
    return !IS_MOSAIC && all(present) && keys.xxx == keys.yzw;
}

// For four equal keys. Returns whether they were counted.
bool count_flat_hit(uint key)
{
    key |= FLAT;
    uint slot = slots_of(uvec4(key)).x;
    if (claims() && owner_of(slot) == NO_KEY)
        claim(slot, key);
    uint owner = owner_of(slot);
    if (owner == key)
        atomicAdd(lds[slot], 1);
    return owner == key;
}

// Returns which keys missed.
bvec4 count_hits(uvec4 keys, bvec4 present)
{
    uvec4 slots = slots_of(keys);
    if (claims()) {
        bvec2 which = notEqual(rank & uvec2(CLAIM_STEP, 2 * CLAIM_STEP), uvec2(0));
        claim(pick(slots, which), pick(keys, which));
    }
    uvec4 owners = uvec4(owner_of(slots.x), owner_of(slots.y), owner_of(slots.z), owner_of(slots.w));
    uvec4 words = words_or_dummy(slots, both(present, equal(owners, keys)));
    [[unroll]] for (uint i = 0; i < 4; i++)
        atomicAdd(lds[words[i]], 1);
    return both(present, notEqual(owners, keys));
}

// Also zeroes so many words after the cache.
void open_cache(uint words_behind)
{
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < CACHE_END + words_behind; i += gl_WorkGroupSize.x)
        lds[i] = i - SLOTS < SLOTS ? NO_KEY : 0;
    draw_hash();
}

// Needs a barrier before and after.
void renew_cache()
{
    [[dont_unroll]] for (uint slot = gl_LocalInvocationIndex; slot < SLOTS; slot += gl_WorkGroupSize.x) {
        uint owner = lds[SLOTS + slot];
        if (owner != NO_KEY) {
            add_to_key(owner & ~FLAT, lds[slot] * (owner >= FLAT ? LOAD_PIXELS : 1));
            lds[SLOTS + slot] = NO_KEY;
            lds[slot] = 0;
        }
    }
    draw_hash();
}
