// An exclusive prefix sum over a workgroup, in shared memory (Hillis and Steele's, with a radix of 8). The kernel
// defines SUMMAND, the type to add, first; SUM_OF, if + will not do; and SCAN_SIZE, for a larger workgroup.
//
// These kernels run once, after an input that has swept the caches. Fetching their code takes longer than running
// it, so few loops are unrolled.

#ifndef SUM_OF
#define SUM_OF(a, b) ((a) + (b))
#endif

#ifndef SCAN_SIZE
#define SCAN_SIZE MAX_SCAN_SIZE
#endif

const uint RADIX = 8;

shared SUMMAND partial_sums[2][SCAN_SIZE];

// Returns the sum of the invocations before this one. The whole workgroup calls it together, and passes a barrier
// before it calls it again.
SUMMAND scan(SUMMAND own, out SUMMAND total)
{
    uint index = gl_LocalInvocationIndex;
    uint side = 0;
    partial_sums[side][index] = own;
    barrier();
    [[dont_unroll]] for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= RADIX) {
        [[unroll]] for (uint i = 1; i < RADIX; i++) {
            if (index >= i * reach)
                own = SUM_OF(partial_sums[side][index - i * reach], own);
        }
        side ^= 1;
        partial_sums[side][index] = own;
        barrier();
    }
    total = partial_sums[side][gl_WorkGroupSize.x - 1];
    return index == 0 ? SUMMAND(0) : partial_sums[side][index - 1];
}
