/* The public calls that record a binding. */
#include "api/arguments.h"
#include "api/float_mode.h"
#include "base/status.h"
#include "desc/flags.h"
#include "desc/scope.h"
#include "desc/transform.h"
#include "record/buffers.h"
#include "record/record.h"

/* What one recording works on, and its settings. */
struct recording {
    struct problem problem;
    struct geometry geometry;
    struct views views;
    struct dynamic_state state;
};

static vkhist_status read_flags(uint32_t flags, const char *owner, struct recording *recording)
{
    TRY(vkhist_flags_check(flags, FLAGS_OF_ARRAYS, owner));
    if (flags & VKHIST_ACCUMULATE &&
        (has_automatic_range(&recording->problem) || !only_counts(&recording->problem)))
        return INVALID("%s%sflags has VKHIST_ACCUMULATE, which needs a range that is not automatic, and no "
                       "desc.operation",
                       owner, *owner ? "." : "");
    recording->state.skipped_steps = 1U << (flags & VKHIST_ACCUMULATE ? STEP_CLEAR : STEP_SATURATE);
    return SUCCESS;
}

static vkhist_status read_metering(const vkhist_binding *binding, const vkhist_metering *metering,
                                   struct recording *recording)
{
    struct geometry *geometry = &recording->geometry;
    /* With the binding's tiles, which its kernels have. */
    TRY(vkhist_read_metering(metering, &binding->problem, geometry, &recording->state.metering));
    if (geometry->unscale != 0 && is_double(binding->problem.type))
        return UNSUPPORTED("metering.pre_exposure is set, which a recording of f64 cannot have");
    if (geometry->unscale == UNSCALE_FROM_BUFFER && takes_step(&binding->choice, STEP_DRAIN))
        return UNSUPPORTED(
            "metering.pre_exposure is VKHIST_LAST_SCALE, which the partition strategy cannot read");
    recording->state.geometry = geometry;
    return SUCCESS;
}

static vkhist_status read_correction(const vkhist_correction *correction, struct recording *recording)
{
    vkhist_correction own;
    TRY(vkhist_read_correction(correction, &own));
    if (own.target || own.table)
        return INVALID(
            "correction.target and table are for vkhist_correct; a recording reads buffers.target and table");
    return vkhist_correction_check(&own, &recording->problem, &recording->geometry,
                                   &recording->state.correction);
}

static vkhist_status read_scope(const vkhist_scope *scope, struct recording *recording)
{
    TRY(CHECK_STRUCT(scope));
    if (!view_at(&recording->views, BINDING_OUTPUT_IMAGE))
        return INVALID("output_image is null in the buffers and in any frame; a scope is drawn there");
    return vkhist_drawing_check(scope, &recording->problem, &recording->geometry, &recording->state.scope);
}

/* For the binding's own views and size. */
static vkhist_status begin_recording(const vkhist_binding *binding, VkCommandBuffer cmd,
                                     struct recording *recording)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    *recording = (struct recording){binding->problem, binding->geometry, binding->views, {0}};
    return binding->slots == 0 ? SUCCESS
                               : vkhist_views_check(&binding->problem, &binding->views, true, "buffers");
}

vkhist_status vkhist_record(const vkhist_binding *binding, VkCommandBuffer cmd, uint32_t flags)
{
    struct recording recording;
    TRY(begin_recording(binding, cmd, &recording));
    if (!only_counts(&binding->problem))
        return INVALID("the binding has a desc.operation; record it with %s",
                       binding->problem.operation->recording_call);
    TRY(read_flags(flags, "", &recording));
    vkhist_record_steps(binding, cmd, recording.state);
    return SUCCESS;
}

static vkhist_status record_exposure(const vkhist_binding *binding, VkCommandBuffer cmd,
                                     const vkhist_metering *metering)
{
    struct recording recording;
    TRY(begin_recording(binding, cmd, &recording));
    if (!meters(&binding->problem))
        return INVALID("the binding's desc.operation is not VKHIST_EXPOSURE");
    TRY(read_metering(binding, metering, &recording));
    vkhist_record_steps(binding, cmd, recording.state);
    return SUCCESS;
}

vkhist_status vkhist_record_exposure(const vkhist_binding *binding, VkCommandBuffer cmd,
                                     const vkhist_metering *metering)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, record_exposure(binding, cmd, metering));
}

static vkhist_status record_correction(const vkhist_binding *binding, VkCommandBuffer cmd,
                                       const vkhist_correction *correction)
{
    struct recording recording;
    TRY(begin_recording(binding, cmd, &recording));
    if (!corrects(&binding->problem))
        return INVALID("the binding's desc.operation is not a correction");
    TRY(read_correction(correction, &recording));
    vkhist_record_steps(binding, cmd, recording.state);
    return SUCCESS;
}

vkhist_status vkhist_record_correction(const vkhist_binding *binding, VkCommandBuffer cmd,
                                       const vkhist_correction *correction)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, record_correction(binding, cmd, correction));
}

static vkhist_status record_scope(const vkhist_binding *binding, VkCommandBuffer cmd,
                                  const vkhist_scope *scope)
{
    struct recording recording;
    TRY(begin_recording(binding, cmd, &recording));
    if (!draws(&binding->problem))
        return INVALID("the binding's desc.operation is not a scope");
    TRY(read_scope(scope, &recording));
    vkhist_record_steps(binding, cmd, recording.state);
    return SUCCESS;
}

vkhist_status vkhist_record_scope(const vkhist_binding *binding, VkCommandBuffer cmd,
                                  const vkhist_scope *scope)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, record_scope(binding, cmd, scope));
}

/* `most` has the binding's value, and gets the frame's. */
static vkhist_status take_up_to(uint32_t given, uint32_t *most, const char *field)
{
    if (given > *most)
        return INVALID("frame.%s is %" PRIu32 "; the binding's desc.%s is %" PRIu32, field, given, field,
                       *most);
    *most = given ? given : *most;
    return SUCCESS;
}

static uint64_t clipped(int64_t place, uint32_t size)
{
    return place < 0 ? 0 : min_u64((uint64_t)place, size);
}

static vkhist_rect region_of(const VkRect2D *region, uint32_t width, uint32_t height)
{
    if (!region)
        return (vkhist_rect){0, 0, width, height};
    const uint64_t x = clipped(region->offset.x, width);
    const uint64_t y = clipped(region->offset.y, height);
    return (vkhist_rect){x, y, clipped((int64_t)region->offset.x + region->extent.width, width) - x,
                         clipped((int64_t)region->offset.y + region->extent.height, height) - y};
}

/* For a binding with no slots. */
static vkhist_status check_settings_only(const vkhist_frame *frame)
{
    if ((frame->slot | frame->width | frame->height | frame->tile_columns | frame->tile_rows) != 0 ||
        frame->region || frame->image || frame->chroma_images[0] || frame->chroma_images[1] ||
        frame->mask_image || frame->weights_image || frame->output_image)
        return INVALID("frame has a slot, a size, tiles, a region or a view, which need buffers.slots");
    return SUCCESS;
}

static vkhist_status read_transform(const vkhist_transform *transform, struct recording *recording)
{
    if (!transforms(&recording->problem))
        return INVALID("frame.transform is set, but the binding's desc.transform is not");
    TRY(vkhist_check_struct(transform, sizeof *transform, "frame.transform"));
    recording->state.problem = &recording->problem;
    return vkhist_transform_check(transform, "frame.transform", &recording->problem);
}

static vkhist_status read_frame(const vkhist_binding *binding, const vkhist_frame *frame,
                                struct recording *recording)
{
    struct problem *problem = &recording->problem;
    uint32_t width = binding->geometry.texels.size & UINT16_MAX;
    uint32_t height = binding->geometry.texels.size >> 16;
    if (frame->slot >= binding->slots)
        return INVALID("frame.slot is %" PRIu32 "; it must be under buffers.slots, %" PRIu32, frame->slot,
                       binding->slots);
    TRY(take_up_to(frame->width, &width, "width"));
    TRY(take_up_to(frame->height, &height, "height"));
    const vkhist_rect region = region_of(frame->region, width, height);
    TRY(take_up_to(frame->tile_columns, &problem->tiles[ACROSS], "tile_columns"));
    /* An empty column would be a dark stripe. */
    if (draws(problem))
        problem->tiles[ACROSS] = (uint32_t)max_u64(
            min_u64(problem->tiles[ACROSS], divide_up(region.width, binding->geometry.texels.step)), 1);
    TRY(take_up_to(frame->tile_rows, &problem->tiles[DOWN], "tile_rows"));
    problem->cells = binding->geometry.view.size[IMAGES] * problem->tiles[ACROSS] * problem->tiles[DOWN];
    recording->geometry = vkhist_geometry_of_frame(problem, &binding->geometry, region);
    const VkImageView views[VIEWS] = {frame->image,      frame->chroma_images[0], frame->chroma_images[1],
                                      frame->mask_image, frame->weights_image,    frame->output_image};
    for (size_t i = 0; i < VIEWS; i++) {
        if (views[i])
            recording->views.images[i].imageView = views[i];
    }
    recording->state = (struct dynamic_state){.geometry = &recording->geometry,
                                              .problem = problem,
                                              .views = &recording->views,
                                              .slot = frame->slot};
    return vkhist_views_check(problem, &recording->views, view_pixels(&recording->geometry.view) != 0,
                              "frame");
}

static vkhist_status record_frame(const vkhist_binding *binding, VkCommandBuffer cmd,
                                  const vkhist_frame *frame)
{
    REQUIRE_POINTER(binding);
    REQUIRE_POINTER(cmd);
    TRY(CHECK_STRUCT(frame));
    struct recording recording = {binding->problem, binding->geometry, binding->views, {0}};
    TRY(binding->slots == 0 ? check_settings_only(frame) : read_frame(binding, frame, &recording));
    if (frame->transform)
        TRY(read_transform(frame->transform, &recording));
    TRY(read_flags(frame->flags, "frame", &recording));
    if (meters(&binding->problem))
        TRY(read_metering(binding, frame->metering, &recording));
    else if (frame->metering)
        return INVALID("frame.metering is set, but the binding's desc.operation is not VKHIST_EXPOSURE");
    if (corrects(&binding->problem))
        TRY(read_correction(frame->correction, &recording));
    else if (frame->correction)
        return INVALID("frame.correction is set, but the binding's desc.operation is not a correction");
    if (draws(&binding->problem))
        TRY(read_scope(frame->scope, &recording));
    else if (frame->scope)
        return INVALID("frame.scope is set, but the binding's desc.operation is not a scope");
    vkhist_record_steps(binding, cmd, recording.state);
    return SUCCESS;
}

vkhist_status vkhist_record_frame(const vkhist_binding *binding, VkCommandBuffer cmd,
                                  const vkhist_frame *frame)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, record_frame(binding, cmd, frame));
}
