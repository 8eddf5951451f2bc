#version 450
// The packed strategy.
// Reads one piece of the input. Writes the counts, by atomics.
// Behind the hot-key cache, every key has a counter of BITS bits in shared memory, which spills to the counts when
// it wraps. If BITS is 0, every miss goes to the counts. With PAGES, those take the place of both where they can.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"
#include "count/hot_keys.glsl"
#include "count/pages.glsl"

const uint FIELDS = 32 / (BITS == 0 ? 1 : BITS);
const uint FULL = (1u << BITS) - 1;
const uint SPARE_BITS = 32 % (BITS == 0 ? 1 : BITS);
const bool FILLS_WORD = SPARE_BITS == 0;

// A row is KEY_BLOCK words. The product is exact in any shared memory under 512 KiB, and a division would make the
// kernel 15% slower on an H200.
uint row_of(uint key)
{
    return FILLS_WORD ? key / (KEY_BLOCK * FIELDS) : key / KEY_BLOCK * ((1u << 20) / FIELDS + 1) >> 20;
}

// From CACHE_END. A word's fields are for keys KEY_BLOCK apart, since neighbouring samples often have neighbouring
// keys.
uint word_of(uint key)
{
    uint row = row_of(key);
    return row * KEY_BLOCK + (key ^ row) % KEY_BLOCK;
}

uint shift_of(uint key)
{
    return FILLS_WORD ? key / KEY_BLOCK % FIELDS * BITS : key / KEY_BLOCK * BITS - row_of(key) * (FIELDS * BITS);
}

// A field that wraps carries into those above it, and the carry is taken back at once. `carried` and `taken`
// are what those fields held before each of the two steps. Whatever the steps did to a field between them,
// the counts get the opposite, so count plus field stays exact in any order of events.
void mend(uint key, uint carried, uint taken)
{
    uvec4 above = uvec4(carried, carried + 1, taken, taken - 1);
    [[dont_unroll]] for (key += KEY_BLOCK; shift_of(key) != 0 && key < key_count(); key += KEY_BLOCK) {
        uvec4 field = above & FULL;
        uint error = field.x - field.y + field.z - field.w;
        if (error != 0)
            add_to_key(key, error);
        above >>= BITS;
        if (above.xz == above.yw)
            break;
    }
}

// `before` is the word as the increment that wrapped found it.
void spill(uint key, uint before)
{
    add_to_key(key, FULL + 1);
    if (BITS == 1)
        return;
    uint shift = shift_of(key);
    uint carry = FULL + 1 << shift;
    uint between = atomicAdd(lds[CACHE_END + word_of(key)], -carry);
    // The two steps cancel unless one of them rippled on, and found other values than the other left.
    bvec2 rippled = equal(uvec2(~before, between) & FULL * carry, uvec2(0));
    if (all(bvec2(any(rippled), ((before + carry ^ between) & -carry) != 0)))
        mend(key, before >> shift >> BITS, between >> shift >> BITS);
}

uint first_of(uvec4 four, bvec4 chosen)
{
    return mix(mix(four.w, four.z, chosen.z), mix(four.y, four.x, chosen.x), any(chosen.xy));
}

// Every invocation spills its first at the same time, whichever of the four that is. Returns the others.
bvec4 spill_first(uvec4 keys, uvec4 before, bvec4 wrapped)
{
    spill(first_of(keys, wrapped), first_of(before, wrapped));
    return both(wrapped, bvec4(false, wrapped.x, any(wrapped.xy), any(wrapped.xyz)));
}

// The loop costs nearly as much as a spill, so the first stays out of it.
void spill_each(uvec4 keys, uvec4 before, bvec4 wrapped)
{
    wrapped = spill_first(keys, before, wrapped);
    [[dont_unroll]] while (any(wrapped))
        wrapped = spill_first(keys, before, wrapped);
}

// Returns the word as it was. One bit needs no carry.
uint add_to_field(uint word, uint one)
{
    return BITS == 1 ? atomicXor(lds[word], one) : atomicAdd(lds[word], one);
}

// False where the survey has found no frequent key. Only four equal ones then look in the cache.
bool expects_hot_keys = true;

void count_in_fields(uvec4 keys, bvec4 present)
{
    uvec4 words, ones, before;
    UP_TO_FOUR(i, 4, words[i] = word_of(keys[i]))
    UP_TO_FOUR(i, 4, ones[i] = 1u << shift_of(keys[i]))
    uvec4 elsewhere = uvec4(0);
    [[dont_flatten]] if (expects_hot_keys || !all(present)) {
        bvec4 missed = count_hits(keys, present);
        words = mix(uvec4(dummy_word() - CACHE_END), words, missed);
        elsewhere = uvec4(not(missed));
    }
    UP_TO_FOUR(i, 4, before[i] = add_to_field(CACHE_END + words[i], ones[i]))
    // A field that had no room has wrapped.
    uvec4 room = ~before & FULL * ones | elsewhere;
    if (least_of(room) == 0)
        spill_each(keys, before, equal(room, uvec4(0)));
}

void count_in_runs(uvec4 keys, bvec4 missed)
{
    UP_TO_FOUR(i, 4, if (missed[i]) add_to_run(keys[i], 1))
}

// A key's first vector of samples goes to its counter, and any that follow at once to a run.
const uint FLATS_A_VECTOR = PIXEL_SIZE == 2 ? 2 : 1;
uint flats_in_run = 0;

void count_flat(uint key)
{
    if (count_flat_hit(key))
        return;
    flats_in_run = continues_run(0, key) ? flats_in_run + 1 : 0;
    if (LOAD_PIXELS > FULL || flats_in_run >= FLATS_A_VECTOR) {
        add_to_run(key, LOAD_PIXELS);
        return;
    }
    uint before = atomicAdd(lds[CACHE_END + word_of(key)], uint(LOAD_PIXELS) << shift_of(key));
    if ((before >> shift_of(key) & FULL) + LOAD_PIXELS > FULL)
        spill(key, before);
}

bool in_pages = false;

// Samples of 16 bits leave no time to spare. Renewing as often as for others would cost an H100 2 to 4%.
const uint EPOCH_KEYS = EPOCH * BATCH_SAMPLES * (STORED_SIZE == 2 ? 4 : 1);

// The barriers stay outside the test of in_pages. NVIDIA's compiler cannot know that it is uniform, and would make
// every branch of the loop slow.
void end_round()
{
    keys_taken += ROUND_KEYS;
    if (keys_taken >= EPOCH_KEYS) {
        keys_taken = 0;
        barrier();
        if (!in_pages)
            renew_cache();
        barrier();
    }
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 keys = keys_of(counters, channels);
    if (PAGES != 0 && in_pages)
        count_in_pages(keys, present);
    else if (is_flat(keys, present))
        count_flat(keys.x);
    else if (BITS == 0)
        count_in_runs(keys, count_hits(keys, present));
    else
        count_in_fields(keys, present);
}

void flush_word(uint index)
{
    uint row = index / KEY_BLOCK;
    uint key = row * KEY_BLOCK * FIELDS + (index ^ row) % KEY_BLOCK;
    // Carries can have been left in the spare bits.
    uint rest = lds[CACHE_END + index] & ~0u >> SPARE_BITS;
    [[dont_unroll]] for (; rest != 0 && key < key_count(); rest >>= BITS) {
        if ((rest & FULL) != 0)
            add_to_key(key, rest & FULL);
        key += KEY_BLOCK;
    }
}

void main()
{
    uint words = BITS == 0 ? 0 : (key_count() + KEY_BLOCK * FIELDS - 1) / (KEY_BLOCK * FIELDS) * KEY_BLOCK;
    begin_input();
    if (PAGES != 0)
        in_pages = open_pages(expects_hot_keys);
    if (!in_pages)
        open_cache(words);
    barrier();

    read_input();
    barrier();

    end_run(0);
    if (PAGES != 0 && in_pages) {
        flush_pages();
        return;
    }
    renew_cache();
    [[dont_unroll]] for (uint index = gl_LocalInvocationIndex; index < words; index += gl_WorkGroupSize.x)
        flush_word(index);
}
