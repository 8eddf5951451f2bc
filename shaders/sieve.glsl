// The sieve: a cache in shared memory that counts the frequent keys, and passes on the others.
//
// The first key to reach a slot keeps it, until the kernel renews the sieve: that empties it and draws another
// hash. A key wins its slot as often as it outnumbers its rivals there, so on average no key gets past with
// more than about 1 / SLOTS of the samples, whatever the input. The stage behind relies on that for its speed,
// never for its counts.

#include "bin.glsl"
#include "counts.glsl"
#include "tiles.glsl"

// SLOTS keys, SLOTS counts, and from BEHIND on whatever the kernel needs.
shared uint table[SHARED_WORDS];
const uint BEHIND = 2 * SLOTS;

// Counts those of four keys that missed. Four at once, so that their shared atomics overlap.
void count_missed(uvec4 keys, bvec4 missed);

// Marks a key that stands for a whole vector of equal samples. Adding 1 is faster than adding their number:
// NVIDIA's GPUs merge the increments that meet at one address, but no other additions.
const uint FLAT = 0x80000000u;

#ifndef EPOCH
#define EPOCH 16
#endif

uint multiplier = 0;
uint run_key = 0;
uint run_length = 0;

void end_run()
{
    if (run_length != 0)
        add_to_key(run_key, run_length);
}

// The last resort: a global atomic, one for each run of a key.
void add_to_run(uint key, uint amount)
{
    if (key != run_key) {
        end_run();
        run_key = key;
        run_length = 0;
    }
    run_length += amount;
}

void draw_hash()
{
    uint x = (multiplier + gl_WorkGroupID.x + 1) * 0x9e3779b1u;
    multiplier = (x ^ x >> 15) * 0x2c1b3c6du | 1;
}

uint slot_of(uint key)
{
    uint slot, rest;
    umulExtended(key * multiplier, SLOTS, slot, rest);
    return slot;
}

uint owner_of(uint slot)
{
    return atomicLoad(table[slot], gl_ScopeWorkgroup, gl_StorageSemanticsNone, gl_SemanticsRelaxed);
}

// Returns the owner of a slot that was seen empty.
uint claim(uint slot, uint key)
{
    uint owner = atomicCompSwap(table[slot], NO_KEY, key);
    return owner == NO_KEY ? key : owner;
}

void sift_one(uint key, uint mark)
{
    uint slot = slot_of(key | mark);
    uint owner = owner_of(slot);
    if (owner == NO_KEY)
        owner = claim(slot, key | mark);
    if (owner == (key | mark))
        atomicAdd(table[SLOTS + slot], 1);
    else if (mark == FLAT)
        add_to_run(key, VECTOR_SAMPLES);
    else
        count_missed(uvec4(key), bvec4(true, false, false, false));
}

void sift_four(uvec4 keys)
{
    uvec4 slots, owners;
    [[unroll]] for (uint i = 0; i < 4; i++) {
        slots[i] = slot_of(keys[i]);
        owners[i] = owner_of(slots[i]);
    }
    if (max(max(owners.x, owners.y), max(owners.z, owners.w)) == NO_KEY) {
        [[unroll]] for (uint i = 0; i < 4; i++) {
            if (owners[i] == NO_KEY)
                owners[i] = claim(slots[i], keys[i]);
        }
    }
    [[unroll]] for (uint i = 0; i < 4; i++) {
        if (owners[i] == keys[i])
            atomicAdd(table[SLOTS + slots[i]], 1);
    }
    if (owners != keys)
        count_missed(keys, notEqual(owners, keys));
}

uvec4 counters_of(uvec4 values)
{
    uvec4 counters;
    if (SAMPLE_SIZE > 1 && p.bin.shift != NO_SHIFT) {
        [[unroll]] for (uint i = 0; i < 4; i++)
            counters[i] = counter_of(values[i], true);
    } else {
        [[unroll]] for (uint i = 0; i < 4; i++)
            counters[i] = counter_of(values[i], false);
    }
    return counters;
}

void count_vector(uvec4 vector, uint channel)
{
#ifndef NOFLAT
    uint value = sample_in(vector, 0);
    if (CHANNELS == 1 && vector == uvec4(value * (0xffffffffu / SAMPLE_MASK))) {
        sift_one(counter_of(value, false), FLAT);
        return;
    }
#endif
    [[unroll]] for (uint i = 0; i < VECTOR_SAMPLES; i += 4) {
        uvec4 values = uvec4(sample_in(vector, i), sample_in(vector, i + 1), sample_in(vector, i + 2),
                             sample_in(vector, i + 3));
        sift_four(counters_of(values) * CHANNELS + (channel + i + uvec4(0, 1, 2, 3)) % CHANNELS);
    }
}

void count_single(uint value, uint channel)
{
    sift_one(key_of(channel, counter_of(value, false)), 0);
}

// Also zeroes so many words behind the sieve.
void open_sieve(uint words_behind)
{
    for (uint i = gl_LocalInvocationIndex; i < BEHIND + words_behind; i += gl_WorkGroupSize.x)
        table[i] = i < SLOTS ? NO_KEY : 0;
    draw_hash();
}

// Needs a barrier before and after.
void renew_sieve()
{
    for (uint slot = gl_LocalInvocationIndex; slot < SLOTS; slot += gl_WorkGroupSize.x) {
        uint owner = table[slot];
        if (owner != NO_KEY) {
            add_to_key(owner & ~FLAT, table[SLOTS + slot] * (owner >= FLAT ? VECTOR_SAMPLES : 1));
            table[slot] = NO_KEY;
            table[SLOTS + slot] = 0;
        }
    }
    draw_hash();
}
