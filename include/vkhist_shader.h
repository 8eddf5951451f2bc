/* vkhist's results in your own shaders. This header is both GLSL and HLSL; it is not C.
 *
 * Declare the buffers that you read, as arrays of words, and name them before the #include:
 *
 *   GLSL   layout(binding = 1, std430) readonly buffer Exposure { uint exposure[]; };
 *          #define VKHIST_EXPOSURE_WORD(index) exposure[index]
 *   HLSL   ByteAddressBuffer results;
 *          #define VKHIST_RESULTS_WORD(index) results.Load(4 * (index))
 *
 * Word 0 is the first of vkhist_buffers.exposure, or of vkhist_buffers.counts. Either macro may be left out,
 * and its functions are then too. An argument that is named as a field of vkhist_info or vkhist_desc takes
 * that field. */
#ifndef VKHIST_SHADER_H
#define VKHIST_SHADER_H

/* glslang defines GL_core_profile for HLSL too, which it gives a version of 500. */
#if defined(GL_ES) || (defined(GL_core_profile) && __VERSION__ < 500)
#define VKHIST_AS_FLOAT(bits) uintBitsToFloat(bits)
#else
#define VKHIST_AS_FLOAT(bits) asfloat(bits)
#endif

#ifdef VKHIST_EXPOSURE_WORD

/* What to multiply the scene by: 1 until a frame has been recorded. Before this frame's recording, it is the
 * pre-exposure that VKHIST_LAST_SCALE undoes. */
float vkhist_scale()
{
    return VKHIST_EXPOSURE_WORD(0U) == 0U ? 1.0F : VKHIST_AS_FLOAT(VKHIST_EXPOSURE_WORD(0U));
}

/* These three are the other fields of vkhist_exposure. */
float vkhist_adapted()
{
    return VKHIST_AS_FLOAT(VKHIST_EXPOSURE_WORD(1U));
}

float vkhist_metered()
{
    return VKHIST_AS_FLOAT(VKHIST_EXPOSURE_WORD(2U));
}

uint vkhist_frames()
{
    return VKHIST_EXPOSURE_WORD(3U);
}

/* What the camera has adapted to, for a scene in cd/m2. */
float vkhist_ev100()
{
    return vkhist_adapted() + 3.0F;
}

#endif

#ifdef VKHIST_RESULTS_WORD

/* What to multiply a pre-exposed frame by, after its recording. */
float vkhist_gain(uint gain_offset)
{
    return VKHIST_AS_FLOAT(VKHIST_RESULTS_WORD(gain_offset / 4U));
}

/* Of 32-bit counts. `bin` may also be vkhist_info's below, above or nan. */
uint vkhist_bin_count(uint stride, uint histogram, uint bin)
{
    return VKHIST_RESULTS_WORD(histogram * stride + bin);
}

/* The sum of bins 0 to `bin`. It needs VKHIST_CUMULATIVE, or fractions. */
uint vkhist_cumulative_count(uint cumulative_offset, uint stride, uint histogram, uint bin)
{
    return VKHIST_RESULTS_WORD(cumulative_offset / 4U + histogram * stride + bin);
}

/* The bin and the value of desc.fractions[index]. An empty histogram has bin 0 and NaN. */
uint vkhist_quantile_bin(uint quantiles_offset, uint fraction_count, uint histogram, uint index)
{
    return VKHIST_RESULTS_WORD(quantiles_offset / 4U + 2U * (histogram * fraction_count + index));
}

float vkhist_quantile_value(uint quantiles_offset, uint fraction_count, uint histogram, uint index)
{
    return VKHIST_AS_FLOAT(
        VKHIST_RESULTS_WORD(quantiles_offset / 4U + 2U * (histogram * fraction_count + index) + 1U));
}

#endif

#endif
