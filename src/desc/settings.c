#include "desc/settings.h"

#include "base/numbers.h"
#include "base/status.h"

#include <math.h>

#define DEFAULT_CLIP 2

/* CLAHE clips and deals out whole counts, which is too coarse where a mask leaves a tile few pixels. Its
 * counts are then multiplied, up to this. */
#define AMPLE_TILE_COUNT 4096

/* Rounded up, so that a tenth of ten pixels is one. */
static uint32_t as_fixed(double share)
{
    return (uint32_t)fmin(ceil(ldexp(share, 32)), UINT32_MAX);
}

/* The clip limit as a share of what a tile counts. It is nudged, so that a whole tile gets the very count
 * that OpenCV works out in doubles. */
static uint32_t clip_share(double clip, uint32_t bins, uint64_t pixels)
{
    const uint64_t limit = (uint64_t)fmin(clip * (double)pixels / bins, (double)pixels);
    const uint64_t share = (uint64_t)ldexp(fmin(clip / bins, 1), CLIP_BITS);
    return (uint32_t)max_u64(share, divide_up(limit << CLIP_BITS, pixels));
}

vkhist_status vkhist_correction_check(const vkhist_correction *correction, const struct problem *problem,
                                      const struct geometry *geometry, struct correction_params *params)
{
    const double clip = correction->clip != 0 ? correction->clip : DEFAULT_CLIP;
    if (!(correction->shadows >= 0 && correction->highlights >= 0 &&
          correction->shadows + correction->highlights < 1))
        return INVALID(
            "correction.shadows is %s and highlights is %s; each must be 0 or more, and both under 1",
            NUMBER(correction->shadows), NUMBER(correction->highlights));
    if (!(clip > 0))
        return INVALID("correction.clip is %s; it must be above 0", NUMBER(clip));
    const uint64_t pixels = max_u64(tile_pixels(problem, geometry), 1);
    *params = (struct correction_params){
        .shadows = as_fixed(correction->shadows),
        .highlights = as_fixed(correction->highlights),
        .clip = clip_share(clip, problem->bins, pixels),
        .ample = (uint32_t)min_u64(pixels, AMPLE_TILE_COUNT),
        .white = interpolates(problem) ? UINT16_MAX : max_code_of(problem),
        .window = {problem->window.ends[0], problem->window.ends[1]},
    };
    return SUCCESS;
}

struct apply_params vkhist_apply_of(const struct problem *problem, const struct geometry *geometry)
{
    return (struct apply_params){
        .texels = geometry->texels,
        .plane_pitch = (uint32_t)geometry->view.plane_pitch,
        .width = (uint32_t)geometry->view.size[ACROSS],
        .height = (uint32_t)geometry->view.size[DOWN],
        .columns = problem->tiles[ACROSS],
        .rows = problem->tiles[DOWN],
        .tiles_across = 1 / (float)max_u64(tile_size(problem, geometry, ACROSS), 1),
        .tiles_down = 1 / (float)max_u64(tile_size(problem, geometry, DOWN), 1),
        .level_scale = (float)max_code_of(problem) / UINT16_MAX,
    };
}
