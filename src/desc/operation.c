#include "desc/operation.h"

#include "base/numbers.h"
#include "base/status.h"
#include "desc/colour.h"
#include "desc/scope.h"
#include "desc/transfer.h"
#include "desc/window.h"

#define CORRECTION(id) "vkhist_correct", "vkhist_record_correction", id
#define SCOPE(id) "vkhist_draw", "vkhist_record_scope", id

static const struct operation known_operations[] = {
    {"vkhist_count", "vkhist_record", VKHIST_COUNT_ONLY, .implied_flags = 0},
    {"vkhist_meter", "vkhist_record_exposure", VKHIST_EXPOSURE, .implied_flags = VKHIST_LINEAR},
    {CORRECTION(VKHIST_EQUALIZE), .implied_flags = VKHIST_CUMULATIVE, .lut_kernel = "equalize"},
    {CORRECTION(VKHIST_LEVELS), .implied_flags = VKHIST_CUMULATIVE, .lut_kernel = "levels",
     .pools_colours = true},
    {CORRECTION(VKHIST_MATCH), .implied_flags = VKHIST_CUMULATIVE, .lut_kernel = "match", .has_target = true},
    {CORRECTION(VKHIST_CLAHE), .lut_kernel = "clahe", .blends_tiles = true},
    {CORRECTION(VKHIST_THRESHOLD), .implied_flags = VKHIST_OTSU, .lut_kernel = "threshold",
     .drops_colour = true},
    {SCOPE(VKHIST_DRAW_HISTOGRAM), .scope = SCOPE_HISTOGRAM},
    {SCOPE(VKHIST_DRAW_WAVEFORM), .scope = SCOPE_WAVEFORM},
    {SCOPE(VKHIST_DRAW_PARADE), .scope = SCOPE_PARADE},
    {SCOPE(VKHIST_DRAW_VECTORSCOPE), .implied_flags = VKHIST_JOINT, .scope = SCOPE_VECTORSCOPE},
};

/* From starlight to the sun, 1e-5 to 2e9 cd/m2, in eighths of a stop. */
#define LOWEST_STOP (-17)
#define HIGHEST_STOP 31
#define BINS_A_STOP 8

#define DEFAULT_CLAHE_TILES 8

/* One workgroup scans all of these. */
#define MAX_SCANNED_BINS (1 << 20)
#define MAX_METERED_CELLS 4096

/* So that the products in otsu.comp fit. */
#define MAX_OTSU_BINS (1 << 16)

static bool desc_has_range(const vkhist_desc *desc)
{
    return desc->lo != 0 || desc->hi != 0 || desc->edges || desc->axes;
}

static vkhist_status complete_correction(vkhist_desc *desc, const struct operation *operation,
                                         struct window *window)
{
    TRY(vkhist_window_complete(desc, window));
    if (!has_codes(vkhist_type_of(desc->type)))
        return INVALID("desc.operation is a correction, which needs pixels of u8, u16, s16, f16 or f32");
    if (desc_has_range(desc) || desc->bins != 0 || desc->flags & (AXIS_FLAGS | VKHIST_LINEAR))
        return INVALID("desc.operation is a correction, which chooses its bins; leave the bins, their flags "
                       "and VKHIST_LINEAR unset, and the range of u8 or u16");
    if (desc->step > 1)
        return INVALID("desc.step cannot go with a correction");
    if (!operation->blends_tiles) {
        if (desc->tile_columns > 1 || desc->tile_rows > 1)
            return INVALID("desc.tile_columns and tile_rows are for no correction but VKHIST_CLAHE");
        return SUCCESS;
    }
    if (desc->flags & VKHIST_STATS)
        return INVALID("VKHIST_CLAHE cannot go with VKHIST_STATS");
    desc->tile_columns = desc->tile_columns ? desc->tile_columns : DEFAULT_CLAHE_TILES;
    desc->tile_rows = desc->tile_rows ? desc->tile_rows : DEFAULT_CLAHE_TILES;
    return SUCCESS;
}

static void complete_exposure(vkhist_desc *desc)
{
    if (desc->format == 0 && desc->type == VKHIST_U8 && !(desc->flags & TRANSFER_FLAGS))
        desc->flags |= VKHIST_SRGB;
    if (desc_has_range(desc) || desc->flags & VKHIST_AUTO_RANGE)
        return;
    desc->flags |= VKHIST_STOPS;
    desc->lo = LOWEST_STOP;
    desc->hi = HIGHEST_STOP;
    desc->bins = desc->bins ? desc->bins : (HIGHEST_STOP - LOWEST_STOP) * BINS_A_STOP;
}

/* Grey has no cast. */
static vkhist_status complete_per_channel(vkhist_desc *desc, const struct operation *operation)
{
    if (!(operation->implied_flags & VKHIST_CUMULATIVE))
        return INVALID("desc.flags has VKHIST_PER_CHANNEL, which is for levels, equalize and match");
    if (desc->selected != 0 || desc->ycbcr != VKHIST_NOT_YCBCR)
        return INVALID("desc.flags has VKHIST_PER_CHANNEL, which cannot go with desc.select or desc.ycbcr");
    desc->flags &= desc->channels < 3 ? ~VKHIST_PER_CHANNEL : ~0U;
    return SUCCESS;
}

static void complete_selection(vkhist_desc *desc, const struct operation *operation)
{
    if (has_selection(desc))
        return;
    const bool pools = (operation->pools_colours || desc->flags & VKHIST_PER_CHANNEL) &&
                       desc->channels >= 3 && desc->ycbcr == VKHIST_NOT_YCBCR;
    desc->selected = pools ? 3 : 1;
    if (pools)
        memcpy(desc->select, (uint8_t[]){0, 1, 2}, 3);
    else
        desc->select[0] = VKHIST_LUMA;
}

vkhist_status vkhist_operation_complete(vkhist_desc *desc, const struct operation **operation,
                                        struct window *window)
{
    const struct operation *row = known_operations;
    while (row < known_operations + COUNT_OF(known_operations) && row->id != desc->operation)
        row++;
    if (row == known_operations + COUNT_OF(known_operations))
        return INVALID("desc.operation is %d; it must be a vkhist_operation", (int)desc->operation);
    *operation = row;
    desc->flags |= row->implied_flags | (desc->fraction_count != 0 ? VKHIST_CUMULATIVE : 0);
    if (desc->flags & VKHIST_PER_CHANNEL)
        TRY(complete_per_channel(desc, row));
    if (desc->operation == VKHIST_COUNT_ONLY)
        return SUCCESS;
    if (row->scope)
        return vkhist_scope_complete(desc, row->scope);
    if (desc->selected > 1 || desc->flags & (VKHIST_JOINT | VKHIST_STATS_ONLY | VKHIST_COUNTS_64))
        return INVALID("desc.operation takes one histogram of one channel, with 32-bit counts; see "
                       "desc.selected and desc.flags");
    if (desc->transform)
        return INVALID("desc.transform cannot go with an exposure or a correction");
    complete_selection(desc, row);
    if (row->lut_kernel)
        return complete_correction(desc, row, window);
    complete_exposure(desc);
    return SUCCESS;
}

static vkhist_status check_fractions(const vkhist_desc *desc)
{
    if ((desc->fraction_count != 0) != (desc->fractions != NULL))
        return INVALID("desc.fractions and desc.fraction_count need each other");
    for (uint32_t i = 0; i < desc->fraction_count; i++) {
        if (!(desc->fractions[i] >= 0 && desc->fractions[i] <= 1))
            return INVALID("desc.fractions[%" PRIu32 "] is %s; it must be from 0 to 1", i,
                           NUMBER(desc->fractions[i]));
    }
    return SUCCESS;
}

static vkhist_status check_scans(const struct problem *problem)
{
    if (!(problem->flags & (VKHIST_CUMULATIVE | VKHIST_OTSU)) && !corrects(problem))
        return SUCCESS;
    if (is_weighted(problem) || problem->flags & (VKHIST_JOINT | VKHIST_STATS_ONLY | VKHIST_COUNTS_64))
        return INVALID("cumulative counts, quantiles, thresholds and corrections cannot go with "
                       "desc.weights, VKHIST_JOINT, VKHIST_STATS_ONLY or VKHIST_COUNTS_64");
    const uint32_t most = problem->flags & VKHIST_OTSU ? MAX_OTSU_BINS : MAX_SCANNED_BINS;
    if (problem->bins > most)
        return INVALID("desc.bins is %" PRIu32 "; the limit with %s is %" PRIu32, problem->bins,
                       problem->flags & VKHIST_OTSU ? "VKHIST_OTSU" : "VKHIST_CUMULATIVE", most);
    return SUCCESS;
}

static vkhist_status check_exposure(const struct problem *problem)
{
    if (!(problem->axis[0].flags & VKHIST_LOG) || is_automatic(&problem->axis[0]))
        return INVALID("VKHIST_EXPOSURE needs VKHIST_STOPS or VKHIST_LOG, over a range that is given");
    if (problem->cells > MAX_METERED_CELLS || problem->cells * problem->bins > MAX_SCANNED_BINS)
        return INVALID("desc.bins is %" PRIu32 " in %" PRIu64
                       " histograms; VKHIST_EXPOSURE takes %d histograms, and %d bins in all",
                       problem->bins, problem->cells, MAX_METERED_CELLS, MAX_SCANNED_BINS);
    return SUCCESS;
}

static vkhist_status check_correction(struct problem *problem)
{
    const uint32_t select = problem->select[0];
    if (reads_image(problem) &&
        ((!problem->format.has_codes && !has_window(problem)) || problem->channels == 2))
        return INVALID(
            "desc.format must be UNORM, SRGB, of floats or a 16-bit SINT, and grey or RGB, for a correction");
    if (problem->colour.chroma_axes != 0 || (has_alpha(problem) && select + 1 == problem->channels))
        return INVALID("desc.select[0] is alpha or chroma, which a correction cannot follow");
    if (problem->colour.params.max_codes[0] != problem->colour.params.max_codes[1])
        return INVALID("desc.format has colours of unlike bits, which a correction cannot take");
    if (problem->operation->blends_tiles)
        problem->colour.reading |= READ_MIRRORED;
    return SUCCESS;
}

vkhist_status vkhist_operation_check(const vkhist_desc *desc, struct problem *problem)
{
    TRY(check_fractions(desc));
    problem->fractions = desc->fractions;
    problem->fraction_count = desc->fraction_count;
    TRY(check_scans(problem));
    if (draws(problem))
        return vkhist_scope_check(desc, problem);
    if (meters(problem))
        return check_exposure(problem);
    return corrects(problem) ? check_correction(problem) : SUCCESS;
}

struct problem vkhist_only_counting(const struct problem *problem)
{
    struct problem counting = *problem;
    counting.operation = &known_operations[0];
    return counting;
}
