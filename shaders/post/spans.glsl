// A workgroup for each histogram: each invocation takes a span of its bins, and a scan joins the spans.

#include "post/scan.glsl"

uint histogram_index()
{
    return min(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, p.histograms);
}

// The first bin, and the one past the last. A grid can have more workgroups than there are histograms.
uvec2 own_span()
{
    uint bins = histogram_index() < p.histograms ? results.bins : 0;
    uint length = (bins + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
    return min((gl_LocalInvocationIndex + uvec2(0, 1)) * length, bins);
}
