#version 450
// Applies a correction.
// Reads the pixels and the LUTs. Writes the corrected pixels.
// A pixel's luma goes through its LUT, and its colours follow; or each of them goes through it. An invocation takes a
// group of pixels in each of LOAD_PIXELS rows. src/cpu/reference/correct.c gives the same pixels.
#extension GL_GOOGLE_include_directive : require
#define PARAMS apply_params
#include "kernel.glsl"
#include "table.glsl"
#include "math/values.glsl"
#include "load/colours.glsl"
#include "load/layout.glsl"
#include "load/window.glsl"

layout(binding = BINDING_COUNTS, std430) restrict readonly buffer Counts {
    uint counts[];
};

// A column of LOAD_PIXELS pixels for each place in the group.
colours columns[4] = colours[](BLACK, BLACK, BLACK, BLACK);

// The pixels side by side that an invocation takes.
const uint GROUP = TEXELS != NO_TEXELS ? 1 : WHOLE_PIXELS(PIXEL_SIZE);

#include "post/apply_image.glsl"
#include "post/apply_buffer.glsl"

float lut_at(uint word)
{
    return minus(uintBitsToFloat(counts[word] | floatBitsToUint(WHOLE)), WHOLE);
}

// The two tiles whose centres a place lies between, and how far it is from the first.
uvec2 tiles_around(uint place, float tiles_a_pixel, uint tiles, out float share)
{
    float position = minus(times(float(place), tiles_a_pixel), 0.5);
    share = minus(position, floor(position));
    return uvec2(clamp(ivec2(floor(position)) + ivec2(0, 1), 0, int(tiles) - 1));
}

float between(float a, float b, float share)
{
    return plus(times(a, minus(1, share)), times(b, share));
}

// `corners` are the words of one entry in four tiles' LUTs.
float blended(uvec4 corners, float right, float down)
{
    return between(between(lut_at(corners.x), lut_at(corners.y), right),
                   between(lut_at(corners.z), lut_at(corners.w), right), down);
}

// `luts` is the word where the image's start.
uint level_at(uint value, uint x, uint y, uint luts)
{
    uint stride = results.stride;
    if ((APPLYING & APPLY_BLENDED) == 0)
        return counts[luts + value];
    float right, down;
    uvec2 across = tiles_around(x, p.tiles_across, p.columns, right) * stride;
    uvec2 rows = tiles_around(y, p.tiles_down, p.rows, down);
    uvec4 corners = (luts + rows * p.columns * stride).xxyy + across.xyxy;
    float level;
    if ((APPLYING & APPLY_INTERPOLATED) == 0) {
        level = blended(corners + value, right, down);
    } else {
        uint position = value * (BYTE_CODES - 1);
        uint entry = min(position / colour.max_codes[0], BYTE_CODES - 2);
        float share = times(float(position - entry * colour.max_codes[0]), colour.units[0]);
        level = between(blended(corners + entry, right, down), blended(corners + entry + 1, right, down), share);
        level = times(level, p.level_scale);
    }
    return floatBitsToUint(plus(level, WHOLE)) & 0xffff;
}

// Of two fractions, each a numerator and a denominator of 16 bits.
uvec2 lesser_of(uvec2 a, uvec2 b)
{
    return b.x * a.y < a.x * b.y ? b : a;
}

// Scales the colours' distances from the luma all alike, which keeps the hue: by the gain, or by less if one would
// leave the range.
uvec3 moved(uvec3 rgb, uint luma, uint level, uint luts)
{
    if ((APPLYING & APPLY_GREY) != 0)
        return uvec3(level);
    uint max_code = colour.max_codes[0];
    uvec2 to_white = uvec2(max_code - level, max(max(rgb.r, rgb.g), max(rgb.b, luma)) - luma);
    uvec2 to_black = uvec2(level, luma - min(min(rgb.r, rgb.g), min(rgb.b, luma)));
    uvec2 factor;
    if ((APPLYING & APPLY_CONTRAST) != 0) {
        uint gain = counts[luts + results.bins + LUT_GAIN];
        factor = lesser_of(lesser_of(gain == 0 ? uvec2(1) : uvec2(gain & 0xffff, gain >> 16), to_white), to_black);
    } else {
        bool rises = level > luma;
        uvec2 gain = rises ? min(uvec2(level, luma) + NOISE_FLOOR(max_code), max_code) : uvec2(1);
        factor = lesser_of(gain, rises ? to_white : to_black);
    }
    // The sum is never negative, so wrapping products give it exactly.
    return (rgb - luma) * ((factor.x << 16) / factor.y) + ((level << 16) + 0x8000) >> 16;
}

void correct_column(inout colours column, uint x, uvec4 y, uint luts)
{
    if (TEXELS == NO_TEXELS && (READING & READ_PADDED) != 0)
        column.components[0] >>= colour.padding;
    if ((APPLYING & APPLY_LIMITED) != 0)
        column.components[0] = max(column.components[0], colour.black) - colour.black;
    [[unroll]] for (uint k = 0; k < 3; k++) {
        if (k < COLOURS)
            column.components[k] = within_depth(column.components[k]);
    }
    uvec4 lumas = values_of(column, 0);
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        uvec3 rgb = uvec3(column.components[0][i], column.components[1][i], column.components[2][i]);
        if (COLOURS == 3 && (APPLYING & APPLY_POOLED) != 0) {
            uvec3 at = luts + rgb + ((APPLYING & APPLY_PER_CHANNEL) != 0 ? uvec3(0, 1, 2) * results.stride : uvec3(0));
            rgb = uvec3(counts[at.r], counts[at.g], counts[at.b]);
        } else {
            uint level = level_at(lumas[i], x, y[i], luts);
            rgb = COLOURS == 1 ? uvec3(level) : moved(rgb, lumas[i], level, luts);
        }
        [[unroll]] for (uint k = 0; k < 3; k++) {
            if (k < COLOURS)
                column.components[k][i] = rgb[k];
        }
    }
    if ((APPLYING & APPLY_LIMITED) != 0)
        column.components[0] += colour.black;
    if ((READING & READ_PADDED) != 0 && (APPLYING & APPLY_WIDENED) == 0)
        column.components[0] <<= colour.padding;
}

// As a buffer stores it, or as an image is given it.
uvec4 samples_of(uvec4 codes)
{
    if (!HAS_FLOAT_WINDOW)
        return codes ^ SAMPLE_SIGN;
    uvec4 bits = floatBitsToUint(times(vec4(codes), vec4(1.0 / WINDOW_MAX_CODE)));
    if ((APPLYING & APPLY_HALVES) == 0)
        return bits;
    UP_TO_FOUR(i, 4, bits[i] = HALF_OF_CODE(codes[i], bits[i]))
    return TEXELS != NO_TEXELS ? from_halves(bits, 0) : bits;
}

void correct_in_window(inout colours column, uint x, uvec4 y, uint luts)
{
    colours codes = column;
    if (HAS_FLOAT_WINDOW && STORED_SIZE == 2) {
        UP_TO_FOUR(i, COLOURS, codes.components[i] = from_halves(codes.components[i], 0))
    }
    bvec4 are_numbers = through_window(codes);
    // The codes of a NaN may be any, but they are within the LUTs.
    correct_column(codes, x, y, luts);
    UP_TO_FOUR(i, COLOURS, column.components[i] = mix(column.components[i], samples_of(codes.components[i]), are_numbers))
}

void correct_group(uint x, uvec4 y, uint luts)
{
    if (!HAS_WINDOW) {
        UP_TO_FOUR(i, GROUP, correct_column(columns[i], x + i, y, luts))
        return;
    }
    // Its one or two columns take turns in the first place. Both at once would not fit in Intel's registers.
    [[dont_unroll]] for (uint i = 0; i < GROUP; i++) {
        colours corrected = columns[0];
        correct_in_window(corrected, x + i, y, luts);
        columns[0] = columns[GROUP - 1];
        columns[GROUP - 1] = corrected;
    }
}

void main()
{
    read_colour_params();
    texels = p.texels;
    if (HAS_WINDOW) {
        uint at = p.luts + results.bins + LUT_WINDOW;
        window = window_params(uintBitsToFloat(counts[at]), uintBitsToFloat(counts[at + 1]));
    }
    uint across = (p.width + GROUP - 1) / GROUP;
    uint down = (p.height + LOAD_PIXELS - 1) / LOAD_PIXELS;
    for (uint item = gl_GlobalInvocationID.x; item < p.items; item += grid_size()) {
        uint band = item / across;
        uint x = (item - band * across) * GROUP;
        uint image_index = band < down ? 0 : band / down;
        uint top = (band - image_index * down) * LOAD_PIXELS;
        uvec4 y = min(top + uvec4(0, 1, 2, 3), p.height - 1);
        [[unroll]] for (uint row = 0; row < LOAD_PIXELS; row++) {
            if (TEXELS != NO_TEXELS)
                read_texel(row, x, y[row], image_index);
            else
                read_group(row, x, y[row], image_index);
        }
        if (TEXELS != NO_TEXELS)
            columns[0] = stored_in(columns[0]);
        correct_group(x, y, p.luts + image_index * p.image_luts);
        [[unroll]] for (uint row = 0; row < LOAD_PIXELS; row++) {
            if (TEXELS != NO_TEXELS && top + row < p.height)
                write_texel(row, x, y[row], image_index);
            if (TEXELS == NO_TEXELS && top + row < p.height)
                write_group(row, x, y[row], image_index);
        }
    }
}
