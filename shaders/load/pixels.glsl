// Four pixels from any places of a buffer or an image, and from what was loaded to what a kernel takes.

struct four_pixels {
    colours stored;    // f16 is f32 here; and once they are decoded, light is linear
    colours low_words; // of f64
    uvec4 first_words; // of pixels in a buffer, as they lie there
    uvec4 mask;
    uvec4 weights;
    uvec4 mosaic;      // their colours in one
    bvec4 present;
};

const bool GATHERS = (READING & READ_GATHER) != 0;

#include "load/planes.glsl"
#include "load/chroma.glsl"
#include "load/mask_images.glsl"

// The one function that a kernel must define.
void take_pixels(four_pixels at);

// Where a kernel defines this as true, the whole workgroup calls take_pixels together.
#ifndef TOGETHER
#define TOGETHER false
#endif

// With weights the places must be in one column. A gather takes the square at the first of them.
void load_texels(inout four_pixels pixels, four_places at)
{
    uvec4 x = texel_columns(at.x);
    uvec4 y = texel_rows(at.y);
    uint layer = piece.first_image + cell_image;
    if (GATHERS) {
        pixels.stored.components[0] = square_at(x.x, y.x, layer);
    } else {
        uvec4 t[4];
        UP_TO_FOUR(i, 4, t[i] = texel_at(x[i], y[i], layer))
        UP_TO_FOUR(i, OWN_COMPONENTS, pixels.stored.components[i] = uvec4(t[0][i], t[1][i], t[2][i], t[3][i]))
    }
    if (HAS_CHROMA)
        load_chroma_texels(pixels, x, y, layer);
    if (IS_MOSAIC)
        pixels.mosaic = GATHERS ? colours_in_square(x.x, y.x) : mosaic_rows(x, y) & 3;
    if (HAS_MASK_IMAGE)
        pixels.mask = mask_texels(x, y);
    if (WEIGHT_SIZE != 0)
        pixels.weights = weights_in_column(x, y);
}

const four_pixels NO_PIXELS = four_pixels(BLACK, BLACK, uvec4(0), uvec4(0), uvec4(0), uvec4(0), bvec4(false));

four_pixels load_pixels(four_places at)
{
    four_pixels pixels = NO_PIXELS;
    pixels.present = at.present;
    if (TEXELS != NO_TEXELS)
        load_texels(pixels, at);
    else
        load_samples(pixels, at);
    if (HAS_CHROMA && TEXELS == NO_TEXELS)
        load_chroma_samples(pixels, at);
    if (IS_MOSAIC && TEXELS == NO_TEXELS)
        pixels.mosaic = mosaic_rows(at.x, at.y) & 3;
    if (HAS_MASK)
        pixels.mask = values_in(MASK, at);
    if (WEIGHT_SIZE != 0 && TEXELS == NO_TEXELS)
        pixels.weights = values_in(WEIGHTS, at);
    return pixels;
}

// A kernel that defines KEEPS_CODES makes the light linear itself, after counting.
four_pixels decoded(four_pixels at)
{
    if (TEXELS != NO_TEXELS) {
        at.stored = stored_in(at.stored);
        if (WEIGHT_SIZE != 0 && WEIGHT_KIND != KIND_FLOAT)
            at.weights = nearest_codes(clamp(uintBitsToFloat(at.weights), 0, 1), WEIGHT_SIZE == 1 ? 255 : 65535);
    } else if ((READING & READ_PADDED) != 0) {
        UP_TO_FOUR(i, COMPONENTS, at.stored.components[i] >>= colour.padding)
    }
    if (CHROMA == CHROMA_NEUTRAL)
        at.stored.components[1] = at.stored.components[2] = uvec4(colour.max_codes[0] / 2 + 1);
#ifndef KEEPS_CODES
    if ((READING & READ_LINEAR) != 0)
        at.stored = as_linear(at.stored);
#endif
    if (TRANSFORMS)
        at.stored = transformed(at.stored);
    if ((READING & READ_VISIBLE) != 0)
        at.present = both(at.present, notEqual(at.stored.components[ALPHA] << uint(STORES_FLOATS), uvec4(0)));
    if (HAS_WINDOW)
        at.present = both(at.present, through_window(at.stored));
    if (IS_MOSAIC && SPLIT > 1 && !ROWS_APART)
        at.present = both(at.present, equal(at.mosaic, uvec4(own_axis)));
    if (HAS_MASK || HAS_MASK_IMAGE)
        at.present = both(at.present, notEqual(at.mask, uvec4(0)));
    return at;
}

void hand_over(four_pixels loaded)
{
    four_pixels at = decoded(loaded);
    if (TOGETHER || any(at.present))
        take_pixels(at);
}

four samples_at(four_pixels at, uint axis)
{
    return four(unscaled(values_of(at.stored, axis)), IS_DOUBLE ? values_of(at.low_words, axis) : uvec4(0));
}
