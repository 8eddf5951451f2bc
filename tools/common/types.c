#include "common/types.h"

#include "args/values.h"
#include "common/report.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const char *const names[] = {
    [VKHIST_U8] = "u8",   [VKHIST_U16] = "u16", [VKHIST_U32] = "u32",
    [VKHIST_S8] = "s8",   [VKHIST_S16] = "s16", [VKHIST_S32] = "s32",
    [VKHIST_F16] = "f16", [VKHIST_F32] = "f32", [VKHIST_F64] = "f64",
};

const char *type_name(vkhist_type type)
{
    return names[type];
}

bool type_by_name(const char *name, vkhist_type *type)
{
    const int index = find_name(names, COUNT_OF(names), name);
    *type = (vkhist_type)(index < 0 ? 0 : index);
    return index >= 0;
}

bool type_is_float(vkhist_type type)
{
    return names[type][0] == 'f';
}

bool host_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

double from_half(uint16_t bits)
{
    const int field = bits >> 10 & 31;
    const double size = field == 31 ? (bits & 1023 ? NAN : INFINITY)
                                    : ldexp((bits & 1023) + (field ? 1024 : 0), (field ? field : 1) - 25);
    return bits >> 15 ? -size : size;
}

bool is_standard(const char *path)
{
    return path && strcmp(path, "-") == 0;
}
