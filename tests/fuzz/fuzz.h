/* What libFuzzer calls, and what the fuzzers share. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Standard error is closed while fuzzing. */
#define REQUIRE(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            printf("%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);                             \
            fflush(stdout);                                                                                  \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

struct bytes {
    const uint8_t *at;
    size_t left;
};

/* Zeros follow the end. */
static inline uint64_t take(struct bytes *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size && bytes->left != 0; i++, bytes->left--)
        value |= (uint64_t)*bytes->at++ << 8 * i;
    return value;
}

/* Exactly so large, so that AddressSanitizer sees a byte too many. */
static inline void *exactly(size_t size)
{
    unsigned char *memory = size ? malloc(size) : NULL;
    REQUIRE(memory || size == 0);
    for (size_t i = 0; i < size; i++)
        memory[i] = (unsigned char)(i * i * 0x9e3779b1U >> 13);
    return memory;
}
