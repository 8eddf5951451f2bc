#include "desc/transform.h"

#include "base/status.h"

vkhist_status vkhist_transform_complete(vkhist_desc *desc)
{
    if (!desc->transform)
        return SUCCESS;
    const struct type type = vkhist_type_of(desc->type);
    if (!has_codes(type) && (!is_float(type) || is_double(type)))
        return INVALID("desc.transform needs u8, u16, f16 or f32");
    desc->flags |= VKHIST_LINEAR;
    return SUCCESS;
}

static bool has_any(const float three[3])
{
    return three[0] != 0 || three[1] != 0 || three[2] != 0;
}

vkhist_status vkhist_transform_check(const vkhist_transform *transform, const char *name,
                                     struct problem *problem)
{
    const bool has_matrix =
        has_any(transform->matrix[0]) || has_any(transform->matrix[1]) || has_any(transform->matrix[2]);
    const int colours = (int)colour_count(problem);
    if (transform->encoding != VKHIST_UNENCODED && transform->encoding != VKHIST_ENCODE_SRGB)
        return INVALID("%s.encoding is %d; it must be a vkhist_encoding", name, (int)transform->encoding);
    if (has_matrix && colours == 1)
        return INVALID("%s.matrix is set, but the pixels have no R, G and B", name);
    const bool encodes = transform->encoding == VKHIST_ENCODE_SRGB;
    const bool is_reversed = colours == 3 && problem->flags & VKHIST_BGR;
    problem->transform = (struct transform_params){.rows = {{1}, {0, 1}, {0, 0, 1}},
                                                   .knee = encodes ? SRGB_KNEE : INFINITY,
                                                   .slope = encodes ? SRGB_SLOPE : 1};
    for (int to = 0; to < colours; to++) {
        float *row = problem->transform.rows[is_reversed ? 2 - to : to];
        double offset = 0;
        for (int from = 0; from < colours; from++) {
            const float weight = has_matrix ? transform->matrix[to][from] : (float)(to == from);
            row[is_reversed ? 2 - from : from] =
                has_any(transform->gains) ? weight * transform->gains[from] : weight;
            offset += (double)weight * transform->offsets[from];
        }
        row[3] = (float)offset;
        if (!isfinite(row[0]) || !isfinite(row[1]) || !isfinite(row[2]) || !isfinite(row[3]))
            return INVALID("%s has a gain, an offset or a weight that is not finite, or their product is not",
                           name);
    }
    return SUCCESS;
}
