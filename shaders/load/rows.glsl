// Reads a cell of a buffer. The middle of each row is loaded as bundles: the fewest whole pixels that fill aligned
// vectors, with their mask and weights beside them. The pixels before and after those are singles, for narrow loads.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Vectors {
    uvec4 vectors[];
};

const uint BUNDLE_WORDS = BUNDLE_VECTORS(PIXEL_SIZE) * 4;
const uint BUNDLE_PIXELS = FOURS == 0 ? 1 : BUNDLE_WORDS * 4 / PIXEL_SIZE;
const uint ROUND_BUNDLES = LOAD_PIXELS * FOURS / BUNDLE_PIXELS;

// The power of two in a pixel's size. Only a row that starts on a multiple of it has an aligned pixel.
const uint GRAIN = PIXEL_SIZE / BUNDLE_VECTORS(PIXEL_SIZE);

uint row_bundles;
uint bundles;

// A round as it was loaded, plane by plane. The mask and the weights can start anywhere in a word, so a bundle has
// one word more of them, and so many bits to skip.
const uint LOADED_WORDS = ROUND_WORDS + 4;
uint loaded[3 * LOADED_WORDS];
uvec4 skipped_bits[3];

// The round that is being counted, with no gaps. It moves down as its pixels are taken.
uint held[3 * ROUND_WORDS];

// The pixels before a row's first bundle. Modulo 16, a product with 11 is a division by 3.
uvec4 row_heads(uvec4 rows)
{
    uvec4 starts = addresses_in(SAMPLES, places_at(uvec4(0), rows, bvec4(true)));
    return -starts % VECTOR_SIZE / GRAIN * (PIXEL_SIZE == GRAIN ? 1 : 11) % BUNDLE_PIXELS;
}

// Every row gets the same number: as many as fit after the longest head.
uint bundles_in_row()
{
    uint pitch = p.samples.pitch;
    uint width = min(cell_size.x, p.width - min(cell_corner.x, p.width));
    uint head = pitch % VECTOR_SIZE == 0 ? row_heads(uvec4(0)).x : BUNDLE_PIXELS - 1;
    bool aligns = (p.samples.start + cell_image * p.samples.image_pitch | pitch) % GRAIN == 0;
    return aligns && width > head ? (width - head) / BUNDLE_PIXELS : 0;
}

// Of the mask or the weights of one bundle.
uint words_beside(uint plane)
{
    return (BUNDLE_PIXELS * size_in(plane) + 3) / 4;
}

void load_beside(uint plane, uint bundle, four_places at)
{
    uint address = addresses_in(plane, at).x;
    uint words = words_beside(plane);
    uint to = plane * LOADED_WORDS + bundle * (words + 1);
    [[unroll]] for (uint i = 0; i < words; i++)
        loaded[to + i] = word_in(plane, address / 4 + i);
    loaded[to + words] = word_in(plane, (address + BUNDLE_PIXELS * size_in(plane) - 1) / 4);
    skipped_bits[plane][bundle] = address % 4 * 8;
}

// Past the end it loads the last bundle again, which is faster than a branch.
void load_bundles(uint first, bool has_rows)
{
    [[unroll]] for (uint bundle = 0; bundle < ROUND_BUNDLES; bundle++) {
        uint item = min(first + bundle * gl_WorkGroupSize.x, bundles - 1);
        uvec4 row = uvec4(has_rows ? item / row_bundles : 0);
        four_places at = places_at(row_heads(row) + (item - row * row_bundles) * BUNDLE_PIXELS, row, bvec4(true));
        [[unroll]] for (uint i = 0; i < BUNDLE_WORDS; i += 4) {
            uvec4 vector = vectors[addresses_in(SAMPLES, at).x / VECTOR_SIZE + i / 4];
            [[unroll]] for (uint k = 0; k < 4; k++)
                loaded[bundle * BUNDLE_WORDS + i + k] = vector[k];
        }
        if (HAS_MASK)
            load_beside(MASK, bundle, at);
        if (WEIGHT_SIZE != 0)
            load_beside(WEIGHTS, bundle, at);
    }
}

// Each branch has its own loads. NVIDIA's compiler moves shared ones down to their use, a round later.
void load_round(uint first)
{
    if ((READING & READ_TILES) == 0 && cell_size.y == 1)
        load_bundles(first, false);
    else
        load_bundles(first, true);
}

void hold_beside(uint plane)
{
    uint size = BUNDLE_PIXELS * size_in(plane);
    uint words = words_beside(plane);
    [[unroll]] for (uint i = 0; i < ROUND_BUNDLES * words; i++) {
        uint from = plane * LOADED_WORDS + i + i / words;
        uint skipped = skipped_bits[plane][i / words];
        uint word = loaded[from] >> skipped | loaded[from + 1] << 1 << 31 - skipped;
        uint byte = i * min(size, 4);
        uint to = plane * ROUND_WORDS + byte / 4;
        held[to] = byte % 4 == 0 ? word : bitfieldInsert(held[to], word, int(byte % 4 * 8), int(8 * size));
    }
}

void hold_round()
{
    [[unroll]] for (uint i = 0; i < FOURS * PIXEL_SIZE; i++)
        held[i] = loaded[i];
    if (HAS_MASK)
        hold_beside(MASK);
    if (WEIGHT_SIZE != 0)
        hold_beside(WEIGHTS);
}

// Word `index` of each of the first four pixels that are held. Four pixels have as many words as one has bytes.
uvec4 held_words(uint plane, uint index)
{
    uint size = size_in(plane);
    uvec4 words;
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        uint byte = i * size + 4 * index;
        uint from = plane * ROUND_WORDS + byte / 4;
        uint length = min(size - 4 * index, 4);
        if (byte % 4 + length <= 4)
            words[i] = bitfieldExtract(held[from], int(byte % 4 * 8), int(8 * length));
        else
            words[i] = held[from] >> byte % 4 * 8 | held[from + 1] << 32 - byte % 4 * 8;
    }
    return words;
}

void drop_four(uint plane)
{
    [[unroll]] for (uint i = size_in(plane); i < FOURS * size_in(plane); i++)
        held[plane * ROUND_WORDS + i - size_in(plane)] = held[plane * ROUND_WORDS + i];
}

void take_held(uint first, uint index)
{
    four_pixels at = no_pixels();
    uvec4 pixels = LOAD_PIXELS * index + (BUNDLE_PIXELS < LOAD_PIXELS ? uvec4(0, 1, 2, 3) : uvec4(0));
    at.present = lessThan(first + pixels / BUNDLE_PIXELS * gl_WorkGroupSize.x, uvec4(bundles));
    [[unroll]] for (uint i = 0; i < (PIXEL_SIZE + 3) / 4; i++)
        unpack_words(at, i, held_words(SAMPLES, i));
    drop_four(SAMPLES);
    if (HAS_MASK) {
        at.mask = held_words(MASK, 0);
        drop_four(MASK);
    }
    if (WEIGHT_SIZE != 0) {
        at.weights = held_words(WEIGHTS, 0);
        drop_four(WEIGHTS);
    }
    hand_over(at);
}

const uint ROUND_ITEMS = ROUND_BUNDLES * gl_WorkGroupSize.x;

void begin_rows()
{
    row_bundles = FOURS == 0 ? 0 : bundles_in_row();
    bundles = row_bundles * cell_size.y;
    if (FOURS != 0 && AHEAD && bundles != 0)
        load_round(part * ROUND_ITEMS + gl_LocalInvocationIndex);
}

// In each round, a workgroup reads one stretch of memory.
void read_bundles()
{
    for (uint start = part * ROUND_ITEMS; start < bundles; start += part_count * ROUND_ITEMS) {
        uint first = start + gl_LocalInvocationIndex;
        if (!AHEAD)
            load_round(first);
        hold_round();
        if (AHEAD)
            load_round(first + part_count * ROUND_ITEMS);
        if (UNROLLED) {
            [[unroll]] for (uint i = 0; i < FOURS; i++)
                take_held(first, i);
        } else {
            [[dont_unroll]] for (uint i = 0; i < FOURS; i++)
                take_held(first, i);
        }
    }
}

// A block is four singles for each invocation. This is the number of the one that is being counted.
uint singles_block;

void read_singles()
{
    const uint BLOCK = LOAD_PIXELS * gl_WorkGroupSize.x;
    uint row_singles = cell_size.x - row_bundles * BUNDLE_PIXELS;
    uint singles = row_singles * cell_size.y;
    // From the last workgroup back, since the first have more bundles.
    [[dont_unroll]] for (singles_block = part_count - 1 - part; singles_block * BLOCK < singles; singles_block += part_count) {
        uvec4 items = singles_block * BLOCK + uvec4(0, 1, 2, 3) * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
        uvec4 x = min(items, singles - 1);
        uvec4 y = uvec4(0);
        if (cell_size.y != 1) {
            y = x / row_singles;
            x -= y * row_singles;
        }
        if (FOURS != 0)
            x = mix(x + row_bundles * BUNDLE_PIXELS, x, lessThan(x, row_heads(y)));
        hand_over(load_pixels(places_at(x, y, lessThan(items, uvec4(singles))), false));
    }
}
