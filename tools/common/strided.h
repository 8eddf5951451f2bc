/* Copies elements that have gaps between them. */
#pragma once

#include <stddef.h>
#include <string.h>

static inline void copy_each(char *to, ptrdiff_t to_stride, const char *from, size_t from_stride,
                             size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + (ptrdiff_t)i * to_stride, from + i * from_stride, size);
}

/* Strides and `size` are in bytes. Given a constant size, a compiler makes no call for each element. */
static inline void copy_strided(void *to, ptrdiff_t to_stride, const void *from, size_t from_stride,
                                size_t count, size_t size)
{
    if (to_stride == (ptrdiff_t)size && from_stride == size)
        memcpy(to, from, count * size);
    else if (size == 1)
        copy_each(to, to_stride, from, from_stride, count, 1);
    else if (size == 2)
        copy_each(to, to_stride, from, from_stride, count, 2);
    else if (size == 4)
        copy_each(to, to_stride, from, from_stride, count, 4);
    else
        copy_each(to, to_stride, from, from_stride, count, size);
}
