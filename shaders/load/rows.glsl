// Reads a cell of a buffer. The middle of each row is loaded as bundles: the fewest whole pixels that fill aligned
// vectors, with their mask and weights beside them. The pixels before and after those are singles, for narrow loads.

layout(binding = BINDING_SAMPLES, std430) restrict readonly buffer Vectors {
    uvec4 vectors[];
};

const uint BUNDLE_PIXELS = FOURS == 0 ? 1 : PIXELS_IN_BUNDLE(PIXEL_SIZE);
const uint ROUND_BUNDLES = LOAD_PIXELS * FOURS / BUNDLE_PIXELS;

// The power of two in a pixel's size.
const uint GRAIN = PIXEL_SIZE / BUNDLE_VECTORS(PIXEL_SIZE);

uint bundles;

// A bundle's mask or weights: up to a vector of them, which can start anywhere in a word.
struct beside {
    uvec4 words;
    uint last_word;
    uint skipped_bits;
};

// A round as it was loaded.
uvec4 loaded_samples[ROUND_VECTORS];
beside loaded_masks[ROUND_VECTORS];
beside loaded_weights[ROUND_VECTORS];

// The round that is being counted, plane by plane, with no gaps. It moves down as its pixels are taken.
uvec4 held[3 * ROUND_VECTORS];

// The first pixel of each of those bundles, where a pixel's place matters.
const bool NEEDS_PLACES = HAS_PATTERN ? true : HAS_CHROMA;
four_places loaded_places;
four_places held_places;
// And its mosaic_row.
uvec4 loaded_mosaic;
uvec4 held_mosaic;

// A block is one load for each of a workgroup's invocations. The cell's blocks are numbered, first those of bundles
// and then those of singles. This is the first of the round that is being counted, and at the end their number.
uint block;

uint cell_invocations()
{
    return part_count * gl_WorkGroupSize.x;
}

// The pixels before a row's first bundle. Modulo 16, a product with 11 is a division by 3.
uvec4 row_heads(uvec4 rows)
{
    uvec4 starts = addresses_in(SAMPLES, places_at(uvec4(0), rows, bvec4(true)));
    return -starts % VECTOR_SIZE / GRAIN * (PIXEL_SIZE == GRAIN ? 1 : 11) % BUNDLE_PIXELS;
}

beside load_beside(uint plane, uint address)
{
    uint size = BUNDLE_PIXELS * SIZE_IN(plane);
    uint last_word = words_in(plane, uvec4((address + size - 1) / 4)).x;
    uvec4 words = words_in(plane, address / 4 + min(uvec4(0, 1, 2, 3), (size - 1) / 4));
    return beside(mix(uvec4(last_word), words, lessThan(uvec4(0, 4, 8, 12), uvec4(size))), last_word, address % 4 * 8);
}

// Returns where the samples start. `items` are the bundles' numbers in the cell.
uvec4 load_besides(uvec4 items, uvec4 rows)
{
    four_places at = places_at(row_heads(rows) + (items - rows * row_bundles.value) * BUNDLE_PIXELS, rows, bvec4(true));
    loaded_places = at;
    if (IS_MOSAIC) {
        UP_TO_FOUR(i, ROUND_BUNDLES, loaded_mosaic[i] = mosaic_row(at.x[i], at.y[i]))
    }
    if (HAS_MASK) {
        uvec4 starts = addresses_in(MASK, at);
        UP_TO_FOUR(i, ROUND_BUNDLES, loaded_masks[i] = load_beside(MASK, starts[i]))
    }
    if (WEIGHT_SIZE != 0) {
        uvec4 starts = addresses_in(WEIGHTS, at);
        UP_TO_FOUR(i, ROUND_BUNDLES, loaded_weights[i] = load_beside(WEIGHTS, starts[i]))
    }
    return addresses_in(SAMPLES, at);
}

// A round has one bundle of three vectors, or several of one.
void load_vectors(uvec4 starts)
{
    uvec4 index = BUNDLE_VECTORS(PIXEL_SIZE) == 3 ? starts.x / VECTOR_SIZE + uvec4(0, 1, 2, 3) : starts / VECTOR_SIZE;
    UP_TO_FOUR(i, ROUND_BUNDLES * BUNDLE_VECTORS(PIXEL_SIZE), loaded_samples[i] = vectors[index[i]])
}

// Pixels of two or four components can lie so that none starts on a vector. Their bundles are loaded by words.
bool straddles_vectors()
{
    return GRAIN > STORED_SIZE && (p.samples.start | p.samples.pitch | p.samples.image_pitch) % GRAIN != 0;
}

// Past the end it loads the last bundle again, which is faster than a branch. One long row needs no division. Each
// branch has its own loads: NVIDIA's compiler moves shared ones down to their use, a round later.
void load_round(uint first)
{
    uvec4 items = min(first + min(uvec4(0, 1, 2, 3), ROUND_BUNDLES - 1) * cell_invocations(), bundles - 1);
    if (PLAIN && cell_size.y == 1 && !straddles_vectors()) {
        load_vectors(load_besides(items, uvec4(0)));
        return;
    }
    uvec4 starts = load_besides(items, quotients(items, row_bundles));
    // The constant is tested here too, so that the loads by words can be pruned.
    if (GRAIN > STORED_SIZE && straddles_vectors()) {
        UP_TO_FOUR(i, ROUND_BUNDLES, loaded_samples[i] = bytes_in(SAMPLES, starts[i] + uvec4(0, 4, 8, 12), 4))
    } else {
        load_vectors(starts);
    }
}

void hold_beside(uint plane, uint bundle, beside given)
{
    uvec4 words = given.words >> given.skipped_bits |
                  uvec4(given.words.yzw, given.last_word) << 1 << 31 - given.skipped_bits;
    uint size = BUNDLE_PIXELS * SIZE_IN(plane);
    uint byte = bundle * size;
    uint to = plane * ROUND_VECTORS + byte / VECTOR_SIZE;
    if (byte % 4 != 0)
        words.x = bitfieldInsert(held[to][byte / 4], words.x, int(byte % 4 * 8), int(8 * size));
    held[to] = byte % VECTOR_SIZE < 4 ? words : byte % VECTOR_SIZE < 8 ? uvec4(held[to].x, words.xyz)
             : byte % VECTOR_SIZE < 12 ? uvec4(held[to].xy, words.xy) : uvec4(held[to].xyz, words.x);
}

void hold_round()
{
    held_places = loaded_places;
    held_mosaic = loaded_mosaic;
    UP_TO_FOUR(i, ROUND_BUNDLES * BUNDLE_VECTORS(PIXEL_SIZE), held[i] = loaded_samples[i])
    if (HAS_MASK) {
        UP_TO_FOUR(i, ROUND_BUNDLES, hold_beside(MASK, i, loaded_masks[i]))
    }
    if (WEIGHT_SIZE != 0) {
        UP_TO_FOUR(i, ROUND_BUNDLES, hold_beside(WEIGHTS, i, loaded_weights[i]))
    }
}

// What is past the plane's last word is never used.
uint held_word(uint plane, uint index)
{
    index = min(index, FOURS * SIZE_IN(plane) - 1);
    return held[plane * ROUND_VECTORS + index / 4][index % 4];
}

uint held_bytes(uint plane, uint byte, uint length)
{
    uint word = held_word(plane, byte / 4);
    if (byte % 4 + length <= 4)
        return bitfieldExtract(word, int(byte % 4 * 8), int(8 * length));
    return word >> byte % 4 * 8 | held_word(plane, byte / 4 + 1) << 32 - byte % 4 * 8;
}

// Word `index` of each of the first four pixels that are held.
uvec4 held_words(uint plane, uint index)
{
    uint size = SIZE_IN(plane);
    uvec4 words;
    UP_TO_FOUR(i, 4, words[i] = held_bytes(plane, i * size + 4 * index, min(size - 4 * index, 4)))
    return words;
}

uvec4 held_vector(uint plane, uint first)
{
    return uvec4(held_word(plane, first), held_word(plane, first + 1),
                 held_word(plane, first + 2), held_word(plane, first + 3));
}

// Four pixels have as many words as one has bytes.
#define DROP_FOUR(plane, size)                                                                               \
    UP_TO_FOUR(i, ((FOURS - 1) * (size) + 3) / 4, held[plane * ROUND_VECTORS + i] = held_vector(plane, 4 * i + (size)))

// For the round's pixels with these numbers: the word that each one's bundle has, and its place in that bundle.
uvec4 of_bundles(uvec4 words, uvec4 pixels)
{
    uvec4 found = words.xxxx;
    UP_TO_FOUR(i, ROUND_BUNDLES - 1, found = mix(found, uvec4(words.yzww[i]), equal(pixels / BUNDLE_PIXELS, uvec4(i + 1))))
    return found;
}

uvec4 places_in_bundles(uvec4 pixels)
{
    return pixels % BUNDLE_PIXELS + (BUNDLE_PIXELS < LOAD_PIXELS ? uvec4(0) : uvec4(0, 1, 2, 3));
}

void take_held(uint first, uint index)
{
    four_pixels at = NO_PIXELS;
    uvec4 pixels = LOAD_PIXELS * index + (BUNDLE_PIXELS < LOAD_PIXELS ? uvec4(0, 1, 2, 3) : uvec4(0));
    at.present = lessThan(first + pixels / BUNDLE_PIXELS * cell_invocations(), uvec4(bundles));
    colours words = BLACK;
    UP_TO_FOUR(i, PIXEL_WORDS, words.components[i] = held_words(SAMPLES, IS_DOUBLE ? 2 * i + 1 : i))
    if (IS_DOUBLE) {
        UP_TO_FOUR(i, PIXEL_WORDS, at.low_words.components[i] = held_words(SAMPLES, 2 * i))
    }
    unpack(at, words);
    DROP_FOUR(SAMPLES, PIXEL_SIZE)
    if (IS_MOSAIC)
        at.mosaic = colours_along(of_bundles(held_mosaic, pixels), places_in_bundles(pixels));
    if (NEEDS_PLACES) {
        four_places places = four_places(of_bundles(held_places.x, pixels) + places_in_bundles(pixels),
                                         of_bundles(held_places.y, pixels), bvec4(true));
        if (HAS_CHROMA)
            load_chroma_samples(at, places);
        if (HAS_PATTERN)
            at.present = in_pattern(places.x + piece.x, places.y + piece.y, at.present);
    }
    if (HAS_MASK) {
        at.mask = held_words(MASK, 0);
        DROP_FOUR(MASK, 1)
    }
    if (WEIGHT_SIZE != 0) {
        at.weights = held_words(WEIGHTS, 0);
        DROP_FOUR(WEIGHTS, WEIGHT_SIZE)
    }
    hand_over(at);
}

void begin_rows()
{
    // The host's number is for a whole tile, which the piece can have cut short.
    if (FOURS == 0 || (READING & READ_TILES) != 0 && cell_size.x < piece.tile_width)
        row_bundles.value = 0;
    bundles = row_bundles.value * cell_size.y;
    if (FOURS != 0 && AHEAD && bundles != 0)
        load_round(part * gl_WorkGroupSize.x + gl_LocalInvocationIndex);
}

void read_bundles()
{
    [[dont_unroll]] for (block = part; block * gl_WorkGroupSize.x < bundles; block += ROUND_BUNDLES * part_count) {
        uint first = block * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
        if (!AHEAD)
            load_round(first);
        hold_round();
        if (AHEAD)
            load_round(first + ROUND_BUNDLES * cell_invocations());
        if (UNROLLS_ROUND) {
            [[unroll]] for (uint i = 0; i < FOURS; i++)
                take_held(first, i);
        } else {
            [[dont_unroll]] for (uint i = 0; i < FOURS; i++)
                take_held(first, i);
        }
        END_ROUND;
    }
}

// Where singles are the exception, an invocation takes one at a time, which leaves a quarter of the code to compile.
const uint SINGLES = FOURS == 0 ? LOAD_PIXELS : TOGETHER ? LOAD_PIXELS : 1;

void read_singles()
{
    uint row_singles = cell_size.x - row_bundles.value * BUNDLE_PIXELS;
    uint singles = row_singles * cell_size.y;
    uint first_block = (bundles + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
    uint blocks = (singles + SINGLES * gl_WorkGroupSize.x - 1) / (SINGLES * gl_WorkGroupSize.x);
    // From the last workgroup back, since the first have more bundles.
    [[dont_unroll]] for (uint i = part_count - 1 - part; i < blocks; i += part_count) {
        block = first_block + i;
        uvec4 turns = SINGLES * i + (SINGLES == 1 ? uvec4(0) : uvec4(0, 1, 2, 3));
        uvec4 items = turns * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
        uvec4 x = min(items, singles - 1);
        uvec4 y = quotients(x, divisor_params(row_singles, 0xffffffffu / row_singles));
        x -= y * row_singles;
        if (FOURS != 0)
            x = mix(x + row_bundles.value * BUNDLE_PIXELS, x, lessThan(x, row_heads(y)));
        bvec4 present = both(lessThan(items, uvec4(singles)), lessThan(uvec4(0, 1, 2, 3), uvec4(SINGLES)));
        if (HAS_PATTERN)
            present = in_pattern(x + piece.x, y + piece.y, present);
        hand_over(load_pixels(places_at(x, y, present)));
        END_ROUND;
    }
    block = first_block + blocks;
}
