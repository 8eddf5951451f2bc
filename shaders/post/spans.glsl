// A workgroup for each histogram, or for each part of one along the grid's z. Each invocation takes a span of the
// bins, and a scan joins the spans.

#include "post/scan.glsl"

uint histogram_index()
{
    return min(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, p.histograms);
}

// A grid can have more workgroups than there are histograms.
uint own_bins()
{
    return histogram_index() < p.histograms ? results.bins : 0;
}

// An invocation's first bin, and the one past its last.
uvec2 span_of(uint invocation)
{
    uint spans = gl_NumWorkGroups.z * gl_WorkGroupSize.x;
    uint length = (own_bins() + spans - 1) / spans;
    return min((gl_WorkGroupID.z * gl_WorkGroupSize.x + invocation + uvec2(0, 1)) * length, own_bins());
}
