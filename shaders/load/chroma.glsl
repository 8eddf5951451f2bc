// The chroma of a video frame, from planes of its own. A pixel takes the sample that covers it. The further channels of
// a planar buffer are loaded alike.

const uint CHROMA_ACROSS = (CHROMA & CHROMA_HALF_WIDTH) / CHROMA_HALF_WIDTH; // bits that a place loses
const uint CHROMA_DOWN = (CHROMA & CHROMA_HALF_HEIGHT) / CHROMA_HALF_HEIGHT;
const bool HAS_CHROMA = (CHROMA & (CHROMA_PAIRS | CHROMA_PLANES)) != 0;
const bool HAS_PAIRS = (CHROMA & CHROMA_PAIRS) != 0;
const bool HAS_PLANES = (CHROMA & CHROMA_PLANES) != 0;

#define CHROMA_VIEW(name, slot, type, coordinates)                                                           \
    layout(binding = slot) uniform type name;                                                                \
    uvec2 texel_of_##name(uvec3 at)                                                                          \
    {                                                                                                        \
        return floatBitsToUint(texelFetch(name, ivec3(at).coordinates, int(texels.level)).xy);               \
    }

CHROMA_VIEW(cb, BINDING_CB_IMAGE, texture2D, xy)
CHROMA_VIEW(cr, BINDING_CR_IMAGE, texture2D, xy)
CHROMA_VIEW(cb_layers, BINDING_CB_IMAGE, texture2DArray, xyz)
CHROMA_VIEW(cr_layers, BINDING_CR_IMAGE, texture2DArray, xyz)

// The bits that the views give for the luma's texel at (x, y).
uvec2 chroma_at(uint x, uint y, uint layer)
{
    uvec3 at = uvec3(x >> CHROMA_ACROSS, y >> CHROMA_DOWN, layer + texels.first_layer);
    uvec2 first = LAYERED ? texel_of_cb_layers(at) : texel_of_cb(at);
    if (HAS_PLANES)
        first.y = LAYERED ? texel_of_cr_layers(at).x : texel_of_cr(at).x;
    return first;
}

void load_chroma_texels(inout four_pixels pixels, uvec4 x, uvec4 y, uint layer)
{
    uvec2 pairs[4];
    pairs[0] = chroma_at(x.x, y.x, layer);
    // The usual square of 4:2:0 has one sample.
    [[dont_flatten]] if (GATHERS && CHROMA_DOWN != 0 && (x.x | y.x) % 2 == 0) {
        UP_TO_FOUR(i, 4, pairs[i] = pairs[0])
    } else {
        UP_TO_FOUR(i, 3, pairs[(i + 1) % 4] = chroma_at(x.yzwx[i], y.yzwx[i], layer))
    }
    UP_TO_FOUR(i, 2, pixels.stored.components[(i + 1) % 4] =
                         uvec4(pairs[0][i % 2], pairs[1][i % 2], pairs[2][i % 2], pairs[3][i % 2]))
}

uvec4 samples_in_plane(uvec4 addresses)
{
    colours words = BLACK;
    words.components[0] = bytes_in(SAMPLES, addresses, min(STORED_SIZE, WORD_SIZE));
    return component_in(words, 0);
}

void load_chroma_samples(inout four_pixels pixels, four_places at)
{
    const uint STEP = HAS_PAIRS ? 2 * STORED_SIZE : STORED_SIZE;
    uvec4 addresses = p.samples.start + cell_image * chroma.image_pitch +
                      (at.y + chroma.phases[1] >> CHROMA_DOWN) * chroma.pitch +
                      (at.x + chroma.phases[0] >> CHROMA_ACROSS) * STEP;
    if (HAS_PAIRS) {
        uvec4 pairs = bytes_in(SAMPLES, addresses + chroma.starts[0], STEP);
        pixels.stored.components[1] = bitfieldExtract(pairs, 0, int(8 * STORED_SIZE));
        pixels.stored.components[2] = pairs >> 8 * STORED_SIZE;
    } else {
        UP_TO_FOUR(i, COMPONENTS - 1, pixels.stored.components[(i + 1) % 4] = samples_in_plane(addresses + chroma.starts[i % 3]))
    }
}
