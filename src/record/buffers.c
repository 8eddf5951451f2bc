#include "record/buffers.h"

#include "base/numbers.h"
#include "base/status.h"
#include "desc/flags.h"

struct use {
    const char *name;
    const VkDescriptorBufferInfo *buffer;
    uint64_t size; /* 0 if the buffer is not used */
    uint32_t alignment;
    bool written;
};

static vkhist_status check_use(const struct use *use)
{
    const char *name = use->name;
    const VkDescriptorBufferInfo *buffer = use->buffer;
    if (buffer->offset % use->alignment != 0)
        return INVALID("buffers.%s.offset is %" PRIu64 "; it must be a multiple of %" PRIu32, name,
                       buffer->offset, use->alignment);
    if (!buffer->buffer)
        return INVALID("buffers.%s.buffer is null", name);
    if (buffer->range == VK_WHOLE_SIZE || buffer->range > UINT64_MAX - buffer->offset)
        return INVALID(
            "buffers.%s.range must be the buffer's size less the offset, not VK_WHOLE_SIZE or past 2^64",
            name);
    uint64_t skipped = buffer->offset % sizeof(uint32_t);
    uint64_t needed = round_up(skipped + use->size, sizeof(uint32_t)) - skipped;
    if (buffer->range < needed)
        return INVALID("buffers.%s.range is %" PRIu64 "; the plan needs %" PRIu64 " bytes%s", name,
                       buffer->range, needed, needed == use->size ? "" : ", to the end of a 32-bit word");
    return SUCCESS;
}

static vkhist_status check_apart(const struct use *a, const struct use *b)
{
    if (a->buffer->buffer == b->buffer->buffer && a->buffer->offset < b->buffer->offset + b->size &&
        b->buffer->offset < a->buffer->offset + a->size)
        return INVALID("buffers.%s and buffers.%s overlap", a->name, b->name);
    return SUCCESS;
}

/* What the plan has no use for would be ignored, and the app would wait for a result that never comes. */
static vkhist_status check_wanted(const struct problem *problem, const struct resources *resources)
{
    const vkhist_buffers *buffers = &resources->buffers;
    const bool image = reads_image(problem);
    const struct {
        const char *name;
        bool given, allowed, needed;
        const char *condition;
    } fields[] = {
        {"samples", buffers->samples.buffer, !image, false, "a plan with no desc.format"},
        {"weights", buffers->weights.buffer, !image, false, "a plan with no desc.format"},
        {"exposure", buffers->exposure.buffer, meters(problem), false, "VKHIST_EXPOSURE"},
        {"target", buffers->target.buffer, problem->operation->has_target, false, "VKHIST_MATCH"},
        {"output", buffers->output.buffer, corrects(problem) && !image, false, "a correction of samples"},
        {"table", buffers->table.buffer, corrects(problem), false, "a correction"},
        {"slots", buffers->slots != 0, image, false, "a plan with desc.format"},
        {"state_mapping", buffers->state_mapping, buffers->state.buffer, true, "buffers.state"},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i].given && !fields[i].allowed)
            return INVALID("buffers.%s is set, but it is only for %s", fields[i].name, fields[i].condition);
        if (!fields[i].given && fields[i].allowed && fields[i].needed)
            return INVALID("buffers.%s is null; %s needs it", fields[i].name, fields[i].condition);
    }
    return SUCCESS;
}

vkhist_status vkhist_views_check(const struct problem *problem, const struct views *views, bool are_read,
                                 const char *owner)
{
    const bool image = reads_image(problem);
    const uint32_t planes = problem->chroma & CHROMA_PLANES ? 2 : (problem->chroma & CHROMA_PAIRS) != 0;
    const struct {
        const char *name;
        bool allowed, needed;
        const char *condition;
    } fields[VIEWS] = {
        {"image", image, true, "a plan with desc.format"},
        {"chroma_images[0]", image && planes >= 1, chroma_planes(problem) >= 1,
         "an image with chroma in desc.ycbcr"},
        {"chroma_images[1]", image && planes == 2, chroma_planes(problem) == 2,
         "an image with three planes in desc.ycbcr"},
        {"mask_image", problem->mask_texels != NO_TEXELS, true, "a plan with desc.mask_format"},
        {"weights_image", image && (is_weighted(problem) || problem->histograms == 0), is_weighted(problem),
         "a plan with desc.format and desc.weights"},
        {"output_image", (corrects(problem) && image) || draws(problem), false,
         "a scope, or a correction of an image"},
    };
    for (size_t i = 0; i < VIEWS; i++) {
        const bool given = views->images[i].imageView;
        if (given && !fields[i].allowed)
            return INVALID("%s.%s is set, but it is only for %s", owner, fields[i].name, fields[i].condition);
        if (!given && are_read && fields[i].allowed && fields[i].needed)
            return INVALID("%s.%s is null; %s needs it", owner, fields[i].name, fields[i].condition);
    }
    if (view_at(views, BINDING_IMAGE) &&
        view_at(views, BINDING_IMAGE) == view_at(views, BINDING_OUTPUT_IMAGE))
        return INVALID("%s.image and %s.output_image are the same view", owner, owner);
    return SUCCESS;
}

/* A frame can then be any part of the one piece that is bound. */
static vkhist_status check_slots(const vkhist_plan *plan, const vkhist_buffers *buffers)
{
    const struct geometry *geometry = &plan->geometry;
    const struct texel_params *texels = &geometry->texels;
    CHECK_LIMIT(buffers, slots, VKHIST_MAX_SLOTS);
    if ((texels->left | texels->top) != 0 || view_pixels(&geometry->view) == 0 ||
        geometry->view.size[ACROSS] != divide_up(texels->size & UINT16_MAX, texels->step) ||
        geometry->view.size[DOWN] != divide_up(texels->size >> 16, texels->step))
        return INVALID("buffers.slots needs the largest size in desc.width and height, and no desc.region");
    if (vkhist_part_count(&geometry->view, plan->choice.piece) != 1)
        return UNSUPPORTED(
            "buffers.slots needs under 2^32 pixels in all, and a mask within one buffer range");
    return SUCCESS;
}

vkhist_status vkhist_buffers_check(const vkhist_plan *plan, const struct resources *resources)
{
    const struct problem *problem = &plan->problem;
    const vkhist_buffers *buffers = &resources->buffers;
    const struct view *view = &resources->geometry.view;
    TRY(vkhist_flags_check(buffers->flags, FLAGS_OF_BUFFERS, "buffers"));
    TRY(check_wanted(problem, resources));
    const struct views views = vkhist_views_of(buffers);
    TRY(vkhist_views_check(problem, &views, view_pixels(view) != 0 && buffers->slots == 0, "buffers"));
    if (buffers->slots != 0)
        TRY(check_slots(plan, buffers));
    const uint64_t samples_size = vkhist_samples_reach(problem, &resources->geometry);
    const bool counts = !buffers->table.buffer;
    if (!counts && !buffers->output.buffer && !buffers->output_image && buffers->slots == 0)
        return INVALID("buffers.table is set, but there is no output to apply it to");
    const struct use uses[] = {
        {"counts", &buffers->counts, counts ? plan->choice.layout.buffer_size : 0, sizeof(uint32_t), true},
        {"samples", &buffers->samples, samples_size, 1, false},
        {"table", &buffers->table, counts ? 0 : kept_table_size(problem), sizeof(uint32_t), false},
        {"mask", &buffers->mask, counts ? vkhist_view_reach(view, MASK) : 0, 1, false},
        {"weights", &buffers->weights, vkhist_view_reach(view, WEIGHTS), 1, false},
        {"scratch", &buffers->scratch, buffers->scratch.buffer ? plan->choice.queues.size : 0, VECTOR_SIZE,
         true},
        {"exposure", &buffers->exposure, meters(problem) ? sizeof(vkhist_exposure) : 0, sizeof(uint32_t),
         true},
        {"target", &buffers->target,
         problem->operation->has_target && counts
             ? (problem->colour.params.black + target_words(problem)) * sizeof(uint32_t)
             : 0,
         sizeof(uint32_t), false},
        {"output", &buffers->output, buffers->output.buffer ? samples_size : 0, 1, true},
        {"state", &buffers->state, buffers->state.buffer ? plan->choice.state_size : 0,
         (uint32_t)max_u64(plan->device->facts.offset_alignment, sizeof(uint32_t)), true},
    };
    for (const struct use *use = uses; use < uses + COUNT_OF(uses); use++) {
        if (use->size == 0)
            continue;
        TRY(check_use(use));
        for (const struct use *earlier = uses; earlier < use; earlier++) {
            if (earlier->size != 0 && (use->written || earlier->written))
                TRY(check_apart(use, earlier));
        }
    }
    return SUCCESS;
}
