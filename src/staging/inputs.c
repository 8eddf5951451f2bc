#include "staging/inputs.h"

#include "base/status.h"
#include "policy/submissions.h"
#include "staging/chunk.h"
#include "vulkan/host_import.h"

bool vkhist_inputs_can_be_imported(const struct device *device, const struct problem *problem,
                                   const struct view *view, const vkhist_arrays *arrays)
{
    bool can = vkhist_reads_in_place(&device->facts, problem, view);
    for (enum plane_name plane = 0; can && plane < PLANES; plane++) {
        const size_t span = (size_t)vkhist_view_span(view, plane);
        can = span == 0 || vkhist_can_import(device, first_pixel(view, arrays, plane), span);
    }
    return can;
}

bool vkhist_inputs_import(const struct device *device, struct stage *stage, const struct view *part,
                          const vkhist_arrays *arrays, struct resources *resources)
{
    vkhist_buffers *buffers = &resources->buffers;
    VkDescriptorBufferInfo *const places[PLANES] = {&buffers->samples, &buffers->mask, &buffers->weights};
    vkhist_stage_release_imports(device, stage);
    resources->geometry.view = *part;
    for (enum plane_name plane = 0; plane < PLANES; plane++) {
        const size_t span = (size_t)vkhist_view_span(part, plane);
        resources->geometry.view.planes[plane].offset = 0;
        if (span != 0 && vkhist_buffer_import(device, first_pixel(part, arrays, plane), span,
                                              &stage->imported[plane], places[plane])
                                 .code != VKHIST_OK)
            return false;
    }
    return true;
}

vkhist_status vkhist_inputs_copy(struct staging *staging, struct stage *stage, const struct problem *problem,
                                 const struct view *part, const vkhist_arrays *arrays,
                                 struct resources *resources)
{
    resources->geometry.view = vkhist_chunk_view(problem, part);
    TRY(vkhist_staging_reserve(staging, &stage->samples, BUFFER_UPLOAD,
                               vkhist_chunk_size(&resources->geometry.view)));
    vkhist_chunk_pack(staging->pool, problem, part, arrays, &resources->geometry.view, stage->samples.mapped);
    resources->buffers.samples = resources->buffers.mask = resources->buffers.weights =
        whole_buffer(&stage->samples);
    return SUCCESS;
}
