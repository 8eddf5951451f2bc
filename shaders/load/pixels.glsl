// Loads four pixels at a time, with their mask: from a buffer, or from an image if TEXELS is defined.

#include "load/colours.glsl"
#include "load/cells.glsl"
#ifdef TEXELS
#include "load/image_pixels.glsl"
#else
#include "load/buffer_pixels.glsl"
#endif

layout(binding = BINDING_MASK, std430) restrict readonly buffer Mask {
    uint mask_words[];
};

// The workgroup must then take block `first` and every so many after it, in turn.
void begin_pixels(uint first, uint stride)
{
    enter_cell();
#ifdef TEXELS
    begin_patches(first, stride);
#endif
    read_colour_params();
}

// Block `block` of the cell is four pixels for each invocation.
four_pixels load_pixels(uint block)
{
    four_pixels at = places_in(block);
    if (SOURCES != 0) {
        at.pixels = colours_at(at);
        if ((READING & READ_LINEAR) != 0)
            at.pixels = as_linear(at.pixels);
        if ((READING & READ_VISIBLE) != 0)
            at.absent |= -uvec4(equal(at.pixels.components[ALPHA] << uint(IS_FLOAT), uvec4(0)));
    }
    if ((READING & READ_MASK) != 0) {
        uvec4 addresses = addresses_in(p.mask, 1, at);
        uvec4 mask;
        READ_FOUR(mask, mask_words, addresses, 1);
        at.absent |= -uvec4(equal(mask, uvec4(0)));
    }
    return at;
}

four samples_at(four_pixels at, uint axis)
{
#ifndef TEXELS
    if (SOURCES == 0)
        return stored_at(at, axis);
#endif
    return four(values_of(at.pixels, axis), uvec4(0));
}
