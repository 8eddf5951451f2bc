#include "commands/count/part.h"

#include "commands/count/mosaic.h"
#include "read/marks.h"

#include <string.h>

/* Otherwise the piece is one long row. */
static bool has_cells(const struct options *options, const struct piece *piece)
{
    return options->tile_columns || options->batch || options->mosaic.colours || piece->planes_size != 0;
}

size_t cells_in(const struct options *options, const struct piece *piece)
{
    return has_cells(options, piece) ? (size_t)piece->images * tile_count(options) : 1;
}

/* The tiles are those of vkhist_desc. */
struct cell cell_in(const struct options *options, const struct piece *piece, size_t number)
{
    if (!has_cells(options, piece))
        return (struct cell){0, {0, 0, piece_pixels(piece), 1}};
    const uint64_t columns = options->tile_columns ? options->tile_columns : 1;
    const uint64_t rows = tile_count(options) / columns;
    const uint64_t column = number % columns;
    const uint64_t row = number / columns % rows;
    const uint64_t image = number / tile_count(options);
    const uint64_t x = column * piece->width / columns;
    const uint64_t y = row * piece->height / rows;
    return (struct cell){options->batch ? (size_t)piece->first_image * tile_count(options) + number
                                        : number % tile_count(options),
                         {x, image * piece->height + y, (column + 1) * piece->width / columns - x,
                          (row + 1) * piece->height / rows - y}};
}

/* Only small pages come several to a piece, so the copies of one page's values are small too. */
static const void *values_for(const struct per_pixel *per_pixel, const struct source *source,
                              struct buffer *copies)
{
    const struct piece *piece = &source->piece;
    const size_t page_size = (size_t)(piece->width * piece->height) * vkhist_type_size(per_pixel->type);
    if (!is_repeated(per_pixel, source))
        return per_pixel->values + piece->first_image * page_size;
    if (piece->images == 1)
        return per_pixel->values;
    unsigned char *repeated = reserve(copies, page_size * (size_t)piece->images);
    for (size_t image = 0; repeated && image < piece->images; image++)
        memcpy(repeated + image * page_size, per_pixel->values, page_size);
    return repeated;
}

/* Turns marks into a mask that leaves out those with `left_out`, beside what the part's own mask does. */
static void mask_out(struct part *part, uint8_t *marks, size_t pixels, enum mark left_out)
{
    const uint8_t *mask = part->arrays.mask;
    for (size_t i = 0; i < pixels; i++)
        marks[i] = !(marks[i] & left_out) && (!mask || mask[i]);
    part->arrays.mask = marks;
    part->arrays.mask_size = pixels;
    part->desc.flags |= VKHIST_MASKED;
}

static uint8_t *new_marks(struct buffer *buffer, size_t pixels)
{
    return reserve(buffer, pixels) ? memset(buffer->bytes, 0, pixels) : NULL;
}

bool part_of_piece(struct job *job, const struct source *source, struct part *shared)
{
    const size_t pixels = piece_pixels(&source->piece);
    *shared = (struct part){0};
    if (job->weights.values) {
        shared->arrays.weights = values_for(&job->weights, source, &job->piece_weights);
        shared->arrays.weights_size = pixels * vkhist_type_size(job->weights.type);
    }
    if (job->mask.values) {
        shared->arrays.mask = values_for(&job->mask, source, &job->piece_mask);
        shared->arrays.mask_size = pixels;
        shared->desc.flags |= VKHIST_MASKED;
    }
    if ((job->weights.values && !shared->arrays.weights) || (job->mask.values && !shared->arrays.mask))
        return false;
    if (!(job->options->flags & VKHIST_SKIP_TRANSPARENT) || !may_be_transparent(source))
        return true;
    /* An array has its alpha where the library looks for it. */
    if (!source->is_picture && source->type != VKHIST_F64 && !may_be_missing(source)) {
        shared->desc.flags |= VKHIST_SKIP_TRANSPARENT;
        return true;
    }
    uint8_t *marks = new_marks(&job->visible_mask, pixels);
    if (marks) {
        mark_transparent(source, marks);
        mask_out(shared, marks, pixels, TRANSPARENT);
    }
    return marks;
}

/* A pixel is missing if any sample is that its bin depends on. */
static bool mask_out_missing(struct job *job, const struct source *source, const struct pick *picks,
                             uint32_t count, struct part *part)
{
    uint8_t *marks = new_marks(&job->channel_mask, piece_pixels(&source->piece));
    if (!marks)
        return false;
    for (const struct pick *pick = picks; pick < picks + count; pick++) {
        for (uint32_t i = 0; i < (pick->derived ? source->meaning.colours : 1); i++)
            mark_missing(source, pick->channel + i, marks);
    }
    mask_out(part, marks, piece_pixels(&source->piece), MISSING_IN_SOME);
    return true;
}

bool part_of_channels(struct job *job, struct request *request, const struct part *shared, uint32_t first,
                      uint32_t count, struct part *part)
{
    const struct source *source = request->source;
    const struct piece *piece = &source->piece;
    const bool is_joint = job->options->flags & VKHIST_JOINT;
    struct view view;
    part->arrays = shared->arrays;
    if (!view_describe(&request->viewer, request->picks + first, count, &view) ||
        !view_fill(&request->viewer, &view, &part->arrays))
        return false;
    part->desc = view.desc;
    part->desc.flags |= shared->desc.flags;
    part->desc.weights = weights_type(&job->weights);
    part->desc.width = has_cells(job->options, piece) ? piece->width : piece_pixels(piece);
    part->desc.height = piece_pixels(piece) / part->desc.width;
    return !may_be_missing(source) || mask_out_missing(job, source, request->picks + (is_joint ? 0 : first),
                                                       is_joint ? request->channels : count, part);
}

bool part_of_colour(struct job *job, const struct source *source, uint32_t colour, struct part *part)
{
    const struct piece *piece = &source->piece;
    if (!job->options->mosaic.colours)
        return true;
    uint8_t *selected = reserve(&job->colour_mask, piece_pixels(piece));
    for (size_t row = 0, at = 0; selected && at < piece_pixels(piece); row++, at += piece->width)
        mosaic_select(
            &job->options->mosaic, colour,
            (vkhist_rect){source->window.x, source->window.y + row % piece->height, piece->width, 1},
            part->arrays.mask ? part->arrays.mask + at : NULL, selected + at);
    part->arrays.mask = selected;
    part->arrays.mask_size = piece_pixels(piece);
    part->desc.flags |= VKHIST_MASKED;
    return selected;
}
