/* The library's arithmetic needs the default floating-point mode: rounding to the nearest, with denormals,
 * and no traps. Games often have another. So does every thread that a driver starts from theirs. Each
 * exported function that computes with floats, or may have a driver do so, works between these two. */
#pragma once

#include "vkhist.h"

#include <fenv.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||               \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||               \
    defined(_M_FP_FAST)
#error "vkhist is not exact under -ffast-math or /fp:fast: compile it with -fno-fast-math or /fp:precise"
#elif defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "vkhist is not exact on the x87 unit: compile it with -msse2 -mfpmath=sse"
#endif

#if defined(__MINGW32__) && defined(__SSE__)
#include <xmmintrin.h>
#endif

/* Returns the caller's mode. */
static inline fenv_t enter_default_mode(void)
{
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
#if defined(__MINGW32__) && defined(__SSE__)
    /* MinGW's resets only the x87 unit. */
    _mm_setcsr(_MM_MASK_MASK);
#endif
    return callers;
}

static inline vkhist_status leave_default_mode(const fenv_t *callers, vkhist_status status)
{
    fesetenv(callers);
    return status;
}
