// A workgroup walks one histogram: each invocation has a span of bins, and a scan joins the spans.
// The kernel defines SUMMAND first.
//
// These kernels run once, after an input that has swept the caches. Fetching their code takes longer than running
// it, so few loops are unrolled.

SUMMAND sum_of(SUMMAND a, SUMMAND b);

const uint RADIX = 7;

shared SUMMAND partial_sums[2][MAX_SCAN_SIZE];

uint histogram_index()
{
    return min(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, p.post.histograms);
}

// The first bin, and the one past the last. A grid can have more workgroups than there are histograms.
uvec2 own_span()
{
    uint bins = histogram_index() < p.post.histograms ? p.counts.bins : 0;
    uint length = (bins + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
    return min((gl_LocalInvocationIndex + uvec2(0, 1)) * length, bins);
}

// Returns the sum of the invocations before this one. The whole workgroup calls it together, once.
SUMMAND scan(SUMMAND own, out SUMMAND total)
{
    uint index = gl_LocalInvocationIndex;
    uint side = 0;
    partial_sums[side][index] = own;
    barrier();
    [[dont_unroll]] for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= RADIX) {
        [[unroll]] for (uint i = 1; i < RADIX; i++) {
            if (index >= i * reach)
                own = sum_of(partial_sums[side][index - i * reach], own);
        }
        side ^= 1;
        partial_sums[side][index] = own;
        barrier();
    }
    total = partial_sums[side][gl_WorkGroupSize.x - 1];
    return index == 0 ? SUMMAND(0) : partial_sums[side][index - 1];
}
