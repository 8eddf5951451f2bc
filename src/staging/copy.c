/* A memcpy of one chunk is too short for the C library to switch to stores that pass the cache by. On the
 * Xeon beside an H100, that left the blocking call at 55% of the rate of one long memcpy. Such stores alone
 * gave 70%; reading four pages at once, and fetching the next four, gave all of it. */
#include "staging/copy.h"

#include "base/numbers.h"

#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

#define LINE 64
#define STREAMS 4
#define STREAM_SIZE 4096

static void copy_line(unsigned char *to, const unsigned char *from)
{
    for (size_t i = 0; i < LINE; i += sizeof(__m128i))
        _mm_stream_si128((__m128i *)(to + i), _mm_loadu_si128((const __m128i *)(from + i)));
}

void vkhist_copy_out(unsigned char *to, const unsigned char *from, size_t size)
{
    size_t done = (size_t)min_u64(size, (0 - (uintptr_t)to) % LINE);
    memcpy(to, from, done);
    for (;;) {
        size_t length = (size_t)min_u64(STREAM_SIZE, (size - done) / STREAMS / LINE * LINE);
        size_t block = STREAMS * length;
        if (block == 0)
            break;
        size_t ahead = size - done >= 2 * block ? block : 0;
        for (size_t line = done; line < done + length; line += LINE) {
            for (size_t at = line; at < line + block; at += length) {
                _mm_prefetch((const char *)from + at + ahead, _MM_HINT_T1);
                copy_line(to + at, from + at);
            }
        }
        done += block;
    }
    memcpy(to + done, from + done, size - done);
}

void vkhist_copy_finish(void)
{
    _mm_sfence();
}

#else

void vkhist_copy_out(unsigned char *to, const unsigned char *from, size_t size)
{
    memcpy(to, from, size);
}

void vkhist_copy_finish(void)
{
}

#endif
