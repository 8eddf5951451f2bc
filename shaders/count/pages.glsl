// Pages of private counters. Real 16-bit data, and the colours of a picture, fill a small part of their bins. A page
// table gives each stretch of PAGE_KEYS keys that is in use a page of whole counters in shared memory.
//
// A survey of scattered pixels first decides whether the pages will do. If not, their memory is the kernel's again.
// The survey decides only the speed, never a count.

// A page has one word more, for its first key. That also starts each page in another bank.
const uint PAGE_STRIDE = PAGE_KEYS + 1;
const uint PAGES_END = PAGES * PAGE_STRIDE;

// The pages that have been asked for; and of the survey's samples, those that no page is likely to serve, those that
// equal their neighbour, and the most that one page has.
const uint PAGE_CURSOR = PAGES_END;
const uint UNSERVED = PAGES_END + 1;
const uint REPEATED = PAGES_END + 2;
const uint MOST_IN_PAGE = PAGES_END + 3;

// An entry plus a key is the key's word. These two give a word past the pages.
const uint PAGE_TABLE = PAGE_WORDS(PAGES, PAGE_KEYS);
const uint NO_PAGE_YET = 1u << 30;
const uint NO_PAGE = 1u << 31;

// Returns the table's entry.
uint new_page(uint index)
{
    uint start = atomicAdd(lds[PAGE_CURSOR], 1) * PAGE_STRIDE;
    if (start >= PAGES_END)
        return NO_PAGE;
    lds[start + PAGE_KEYS] = index * PAGE_KEYS;
    return start - index * PAGE_KEYS;
}

// If pages are left, later keys find one. Nobody waits for that.
void claim_page(uint key)
{
    uint entry = PAGE_TABLE + key / PAGE_KEYS;
    if (shared_word(entry) == NO_PAGE_YET && atomicCompSwap(lds[entry], NO_PAGE_YET, NO_PAGE) == NO_PAGE_YET)
        atomicExchange(lds[entry], new_page(key / PAGE_KEYS));
}

// A key with no page goes to the counts.
void count_unpaged(uvec4 keys)
{
    [[dont_unroll]] for (; least_of(keys) != NO_KEY; keys = uvec4(keys.yzw, NO_KEY)) {
        if (keys.x != NO_KEY) {
            add_to_run(keys.x, 1);
            claim_page(keys.x);
        }
    }
}

void count_in_pages(uvec4 keys, bvec4 present)
{
    uvec4 words;
    UP_TO_FOUR(i, 4, words[i] = shared_word(PAGE_TABLE + keys[i] / PAGE_KEYS) + keys[i])
    [[dont_flatten]] if (!all(present) || most_of(words) >= PAGES_END) {
        bvec4 paged = lessThan(words, uvec4(PAGES_END));
        count_unpaged(mix(uvec4(NO_KEY), keys, both(present, not(paged))));
        // The survey's words are spare by now.
        words = mix(uvec4(UNSERVED), words, both(present, paged));
    }
    UP_TO_FOUR(i, 4, atomicAdd(lds[words[i]], 1))
}

void flush_pages()
{
    uint end = min(lds[PAGE_CURSOR], PAGES) * PAGE_KEYS;
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < end; i += gl_WorkGroupSize.x) {
        uint start = i / PAGE_KEYS * PAGE_STRIDE;
        if (lds[start + i % PAGE_KEYS] != 0)
            add_to_key(lds[start + PAGE_KEYS] + i % PAGE_KEYS, lds[start + i % PAGE_KEYS]);
    }
}

// The keys of a pixel at a random place of the cell, and of the next of its colour. Workgroups that look at the same
// places find them in the cache; so there are few sets of places, but more than one, which could be unlucky.
uvec2 surveyed_keys()
{
    const uint SETS = 4;
    uvec2 hash = (part % SETS * gl_WorkGroupSize.x + gl_LocalInvocationIndex + 1) * uvec2(0x9e3779b1u, 0x85ebca6bu);
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    uvec4 x = min(u64_product(hash.x, cell_size.x).y + uvec4(0, 1, 1, 1) * MOSAIC_WIDTH, cell_size.x - 1);
    four_places at = places_at(x, uvec4(u64_product(hash.y, cell_size.y).y), bvec4(true));
    uint channel = gl_LocalInvocationIndex % CHANNELS;
    four_pixels pixels = decoded(load_pixels(at));
    return keys_of(counters_at(pixels, channel), channels_at(pixels, channel)).xy;
}

// Gives a page to each stretch that has two samples. The share of the samples that are alone in theirs is about the
// share of all that will find no page (Good and Turing's estimate).
void deal_pages(uint entries)
{
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < entries; i += gl_WorkGroupSize.x) {
        uint samples = lds[PAGE_TABLE + i];
        lds[PAGE_TABLE + i] = samples < 2 ? NO_PAGE_YET : new_page(i);
        if (samples == 1)
            atomicAdd(lds[UNSERVED], 1);
        if (samples > 4)
            atomicMax(lds[MOST_IN_PAGE], samples);
    }
}

// Returns whether to count in pages. Also finds whether any key is frequent, in the cell or among its neighbours.
// The whole workgroup calls it together.
bool open_pages(out bool has_hot_keys)
{
    const uint SAMPLED = gl_WorkGroupSize.x;
    uvec2 keys = surveyed_keys();
    uint entries = (key_count() + PAGE_KEYS - 1) / PAGE_KEYS;
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < PAGE_TABLE + entries; i += gl_WorkGroupSize.x)
        lds[i] = 0;
    barrier();
    atomicAdd(lds[PAGE_TABLE + keys.x / PAGE_KEYS], 1);
    if (keys.x == keys.y)
        atomicAdd(lds[REPEATED], 1);
    barrier();
    deal_pages(entries);
    barrier();
    // Counters of 8 bits spill so seldom that they bear more of one key.
    uint most_in_page = 4 + SAMPLED / (BITS == 8 ? 16 : 64);
    // With || in place of any, AMD's GCN would spill a register.
    has_hot_keys = any(greaterThan(uvec2(lds[REPEATED], lds[MOST_IN_PAGE]), uvec2(SAMPLED / 64, most_in_page)));
    // The hot-key cache takes flat areas at the speed of memory, whatever lies between them. Not so a mosaic's.
    bool is_mostly_flat = !IS_MOSAIC && lds[REPEATED] > SAMPLED - SAMPLED / 8;
    // Pages lose if over about 2% of the samples find none. Those claimed later serve most of the unserved.
    bool may_pay = lds[PAGE_CURSOR] + lds[UNSERVED] <= PAGES && lds[UNSERVED] <= SAMPLED / 14 && !is_mostly_flat;
    bool serves_all = lds[UNSERVED] <= SAMPLED / 256;
    barrier();
    // Counters of 8 bits with no cache before them are nearly as fast as pages, and cannot run out. With this
    // test before the barrier, NVIDIA's compiler makes a Bayer mosaic 9% slower on an H200.
    if (may_pay && (serves_all || has_hot_keys || BITS != 8)) {
        claim_page(keys.x);
        return true;
    }
    return false;
}
