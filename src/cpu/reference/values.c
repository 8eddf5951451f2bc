#include "cpu/reference/values.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

static double from_half(uint16_t bits)
{
    const unsigned field = bits >> 10 & 31U;
    const unsigned fraction = bits & 1023U;
    double size = field == 0 ? fraction * 0x1p-24 : (1024 + fraction) * 0x1p-25 * (double)(1U << field);
    if (field == 31)
        size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

#define READ_AS(stored, convert)                                                                             \
    for (size_t i = 0; i < count; i++) {                                                                     \
        stored value;                                                                                        \
        memcpy(&value, from + i * step, sizeof value);                                                       \
        values[i] = convert(value);                                                                          \
    }                                                                                                        \
    break

#define CODE(kind, size) ((kind)*16 + (size))

void vkhist_read_values(struct type type, const unsigned char *from, size_t step, size_t count,
                        double *values)
{
    switch (CODE(type.kind, type.size)) {
    case CODE(KIND_UNSIGNED, 1):
        READ_AS(uint8_t, (double));
    case CODE(KIND_UNSIGNED, 2):
        READ_AS(uint16_t, (double));
    case CODE(KIND_UNSIGNED, 4):
        READ_AS(uint32_t, (double));
    case CODE(KIND_SIGNED, 1):
        READ_AS(int8_t, (double));
    case CODE(KIND_SIGNED, 2):
        READ_AS(int16_t, (double));
    case CODE(KIND_SIGNED, 4):
        READ_AS(int32_t, (double));
    case CODE(KIND_FLOAT, 2):
        READ_AS(uint16_t, from_half);
    case CODE(KIND_FLOAT, 4):
        READ_AS(float, (double));
    default:
        READ_AS(double, (double));
    }
}

static ALWAYS_INLINE void copy_each(size_t size, const unsigned char *from, size_t from_step, size_t count,
                                    unsigned char *to, size_t to_step)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + (ptrdiff_t)(i * from_step), size);
}

void vkhist_copy_samples(size_t size, const unsigned char *from, size_t from_step, size_t count,
                         unsigned char *to, size_t to_step)
{
    if (size == 1)
        copy_each(1, from, from_step, count, to, to_step);
    else if (size == 2)
        copy_each(2, from, from_step, count, to, to_step);
    else if (size == 4)
        copy_each(4, from, from_step, count, to, to_step);
    else if (size == 8)
        copy_each(8, from, from_step, count, to, to_step);
    else
        copy_each(size, from, from_step, count, to, to_step);
}
