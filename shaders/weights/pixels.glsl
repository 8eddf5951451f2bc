// Loads and bins the pixels, and adds each one's weight to the run.

#include "bin/pixels.glsl"

void count_four(uvec4 keys)
{
    [[unroll]] for (uint i = 0; i < LOAD_PIXELS; i++) {
        if (keys[i] != NO_KEY)
            add_weight(keys[i], pixel_weights[i]);
    }
}
