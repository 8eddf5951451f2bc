/* Making statuses. */
#pragma once

#include "base/compiler.h"
#include "vkhist.h"

#include <inttypes.h>
#include <stdio.h>

#define SUCCESS ((vkhist_status){.code = VKHIST_OK})

/* The code is set here, in the caller's sight, so that static analysis knows a failure from a success. */
#define FAIL(code, ...) with_code(code, vkhist_message(__VA_ARGS__))
#define INVALID(...) FAIL(VKHIST_INVALID, __VA_ARGS__)
#define UNSUPPORTED(...) FAIL(VKHIST_UNSUPPORTED, __VA_ARGS__)

/* Returns from the calling function if `call` fails. */
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        vkhist_status tried = (call);                                                                        \
        if (tried.code != VKHIST_OK)                                                                         \
            return tried;                                                                                    \
    } while (0)

#define REQUIRE_POINTER(pointer)                                                                             \
    do {                                                                                                     \
        if (!(pointer))                                                                                      \
            return INVALID("%s is NULL", #pointer);                                                          \
    } while (0)

#define NO_HOST_MEMORY(what) FAIL(VKHIST_OUT_OF_MEMORY, "out of host memory for %s", what)

PRINTF_LIKE(1) vkhist_status vkhist_message(const char *format, ...);

struct decimal {
    char text[40];
};

/* As printf's %g, but with a point in any locale. */
struct decimal vkhist_decimal(double value, int digits);

/* Text for a message's %s: short, or with the digits that tell any two doubles apart. */
#define NUMBER(value) (vkhist_decimal(value, 6).text)
#define EXACT_NUMBER(value) (vkhist_decimal(value, 17).text)

static inline vkhist_status with_code(vkhist_code code, vkhist_status status)
{
    status.code = code;
    return status;
}

/* Refuses a field of the description that is past its limit. */
#define CHECK_LIMIT(desc, field, limit)                                                                      \
    TRY((desc)->field <= (limit)                                                                             \
            ? SUCCESS                                                                                        \
            : INVALID(#desc "." #field " is %" PRIu64 "; the limit is %d", (uint64_t)(desc)->field, limit))
