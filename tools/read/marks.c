#include "read/marks.h"

#include <float.h>
#include <math.h>

/* The stored values that are missing. */
static vkhist_range nodata_range(const struct source *source)
{
    const double nodata = source->meaning.nodata;
    if (!source->meaning.has_nodata || source->palette.colours)
        return (vkhist_range){INFINITY, -INFINITY};
    if (!type_is_float(source->type) || source->type == VKHIST_F64)
        return (vkhist_range){nodata, nodata};
    /* The greatest f32 is a common mark, and is often written with too few digits: -3.40282e+38. */
    const double near = FLT_MAX * (1 - 1e-5);
    if (source->type == VKHIST_F32 && fabs(nodata) > near && fabs(nodata) < FLT_MAX * (1 + 1e-5))
        return nodata < 0 ? (vkhist_range){-FLT_MAX, -near} : (vkhist_range){near, FLT_MAX};
    union {
        float single;
        uint16_t half;
    } sample;
    set_sample(source->type, &sample, 0, nodata);
    const double rounded = sample_value(source->type, &sample, 0);
    return (vkhist_range){rounded, rounded};
}

void mark_missing(const struct source *source, uint32_t channel, uint8_t *marks)
{
    const vkhist_range nodata = nodata_range(source);
    const uint8_t *validity = source->piece.validity;
    double values[VALUES_AT_ONCE];
    for (size_t first = 0, count = 0; (count = piece_values(source, channel, first, values)) != 0;
         first += count) {
        for (size_t i = 0; i < count; i++) {
            const bool is_missing = (values[i] >= nodata.lo && values[i] <= nodata.hi) ||
                                    (isnan(values[i]) && isnan(nodata.lo)) ||
                                    (validity && !validity[first + i]);
            marks[first + i] |= is_missing ? MISSING_IN_SOME : PRESENT_IN_SOME;
        }
    }
}

void mark_transparent(const struct source *source, uint8_t *marks)
{
    const struct meaning *meaning = &source->meaning;
    const uint32_t colours = meaning->has_key || meaning->is_premultiplied ? meaning->colours : 0;
    double alphas[VALUES_AT_ONCE];
    double values[VALUES_AT_ONCE];
    for (size_t first = 0, count = 0; (count = piece_values(source, meaning->alpha, first, alphas)) != 0;
         first += count) {
        /* From the key, which is black if there is none. */
        bool differs[VALUES_AT_ONCE] = {0};
        for (uint32_t colour = 0; colour < colours; colour++) {
            piece_values(source, colour, first, values);
            for (size_t i = 0; i < count; i++)
                differs[i] = differs[i] || values[i] != meaning->key[colour];
        }
        for (size_t i = 0; i < count; i++) {
            if (meaning->has_key ? !differs[i] : meaning->alpha && alphas[i] == 0)
                marks[first + i] |= differs[i] ? TRANSPARENT | GLOWING : TRANSPARENT;
        }
    }
}
