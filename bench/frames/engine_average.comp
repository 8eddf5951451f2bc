#version 450
// The baseline's second pass: one workgroup takes the mean of all bins but black, and clears them for the next frame.

layout(local_size_x = 256) in;
layout(binding = 1, std430) restrict buffer Meter {
    uint counts[256];
    float metered;
};
layout(push_constant) uniform Push {
    uint pixels;
};

shared float sums[256];

void main()
{
    uint bin = gl_LocalInvocationIndex;
    uint count = counts[bin];
    sums[bin] = float(count) * bin;
    counts[bin] = 0;
    for (uint half_size = 128; half_size != 0; half_size /= 2) {
        barrier();
        if (bin < half_size)
            sums[bin] += sums[bin + half_size];
    }
    if (bin == 0)
        metered = (sums[0] / (pixels - count) - 0.5) / 8 - 17;
}
