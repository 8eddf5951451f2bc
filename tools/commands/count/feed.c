/* Hands one file to the library, piece by piece. */
#include "commands/count/mosaic.h"
#include "commands/count/part.h"
#include "read/marks.h"
#include "read/read.h"

#include <inttypes.h>
#include <math.h>

/* Small pages are read so many pixels at a time, or as many as a call has bins to read back. */
#define PIECE_PIXELS (1 << 21)

void show_progress(struct job *job, const struct source *source, int index)
{
    job->bytes_read += piece_size(source);
    char label[64];
    const int files = job->options->file_count;
    snprintf(label, sizeof label, "file %d of %d, %" PRIu64 " MiB read", index + 1, files,
             job->bytes_read >> 20);
    const double pixels = source->width && !source->ycbcr
                              ? (double)(source->window.width * source->window.height * source->images)
                              : (double)source->input.size / (double)source_pixel_size(source);
    const uint64_t done =
        source->ycbcr ? input_offset(&source->input) / source_pixel_size(source) : source->delivered;
    progress_show(source->input.size == UNKNOWN_SIZE ? -1 : (index + (double)done / fmax(pixels, 1)) / files,
                  label);
}

static bool succeeded(const struct request *request, vkhist_status status)
{
    return status.code == VKHIST_OK || FAILED("%s: %s", request->source->input.name, status.message);
}

static bool add_range_stats(const struct job *job, const struct request *request, struct part part,
                            vkhist_stats *stats)
{
    part.desc.weights = VKHIST_UNWEIGHTED;
    part.arrays.weights = NULL;
    part.arrays.flags = VKHIST_ACCUMULATE;
    part.arrays.stats = stats;
    part.arrays.stats_size = part.desc.selected * sizeof *stats;
    return succeeded(request, vkhist_find_extremes(job->context, &part.desc, &part.arrays));
}

/* One call, whose results start at those of `cell` and `channel`. */
static bool add_counts(struct job *job, const struct request *request, struct part part, size_t cell,
                       uint32_t channel)
{
    histograms_point_at(&job->result, cell, channel, &part.arrays);
    part.arrays.flags = VKHIST_ACCUMULATE;
    const uint64_t pixels = piece_pixels(&request->source->piece);
    if (pixels > job->most_pixels) {
        job->most_pixels = pixels;
        part.arrays.strategy = &job->result.strategy;
    }
    return succeeded(request, vkhist_count(job->context, &part.desc, &part.arrays));
}

/* One call takes all the pages, unless their tiles must add up, or they are mosaics. */
static bool count_together(struct job *job, const struct request *request, struct part part)
{
    const struct options *options = job->options;
    const struct piece *piece = &request->source->piece;
    part.desc.tile_columns = options->tile_columns;
    part.desc.tile_rows = options->tile_rows;
    if (options->batch) {
        part.desc.height = piece->height;
        part.desc.images = piece->images;
    }
    const bool is_paged = !options->batch && (options->tile_columns || options->mosaic.colours);
    bool counted = true;
    for (uint64_t image = 0; counted && image < (is_paged ? piece->images : 1); image++) {
        /* The pattern starts anew on each page. */
        const vkhist_rect window = request->source->window;
        const struct mosaic_text pattern = mosaic_from(
            &options->mosaic, window.x, window.y + image * piece->height * (options->mosaic.height - 1));
        if (options->mosaic.colours)
            describe_mosaic(&pattern, &part.desc);
        if (is_paged)
            part.desc.region = (vkhist_rect){0, image * piece->height, piece->width, piece->height};
        counted = add_counts(job, request, part, is_paged ? 0 : cell_in(options, piece, 0).index, 0);
    }
    return counted;
}

/* One channel's results are not side by side, so each cell takes a call. */
static bool count_apart(struct job *job, const struct request *request, struct part part, uint32_t channel)
{
    const struct piece *piece = &request->source->piece;
    bool counted = true;
    for (size_t i = 0; counted && i < cells_in(job->options, piece); i++) {
        const struct cell cell = cell_in(job->options, piece, i);
        part.desc.region = cell.region;
        counted = add_counts(job, request, part, cell.index, channel);
    }
    return counted;
}

/* Those that the part's mask leaves out, and the shared one does not. */
static void count_missing(struct job *job, const struct piece *piece, const struct part *shared,
                          const struct part *part, uint32_t channel)
{
    for (size_t i = 0; i < cells_in(job->options, piece); i++) {
        const struct cell cell = cell_in(job->options, piece, i);
        uint64_t missing = 0;
        for (uint64_t y = cell.region.y; y < cell.region.y + cell.region.height; y++) {
            const size_t start = (size_t)(y * part->desc.width + cell.region.x);
            for (size_t at = start; at < start + cell.region.width; at++)
                missing += !part->arrays.mask[at] && (!shared->arrays.mask || shared->arrays.mask[at]);
        }
        job->result.missing[histogram_index(&job->result, cell.index, channel)] += missing;
    }
}

static bool count_channels(struct job *job, struct request *request, const struct part *shared,
                           uint32_t first, const struct pass *pass)
{
    const uint32_t count = request->is_together ? request->channels : 1;
    struct part own = *shared;
    struct part part;
    if ((!request->is_together && !part_of_colour(job, request->source, first, &own)) ||
        !part_of_channels(job, request, &own, first, count, &part))
        return false;
    if (pass->range_stats)
        return add_range_stats(job, request, part, pass->range_stats + first);
    vkhist_axis axes[VKHIST_MAX_CHANNELS];
    for (uint32_t i = 0; i < count; i++)
        axes[i] = counted_axis(&job->result, first + i);
    describe_histograms(job, job->result.own_axes, axes, &part.desc);
    if (may_be_missing(request->source))
        count_missing(job, &request->source->piece, &own, &part, first);
    return request->is_together ? count_together(job, request, part) : count_apart(job, request, part, first);
}

/* With negative weights, the samples may reach a fraction and fall back within one bin. */
static bool check_weights(const struct job *job, const struct piece *piece, const struct part *part)
{
    for (size_t i = 0; job->weights.has_negative && i < piece_pixels(piece); i++) {
        if ((!part->arrays.mask || part->arrays.mask[i]) &&
            sample_value(job->weights.type, part->arrays.weights, i) < 0)
            return FAILED("--quantiles: %s has a negative weight", job->weights.name);
    }
    return true;
}

static bool refine_quantiles(struct job *job, struct request *request, const struct part *shared,
                             uint32_t channel)
{
    const struct piece *piece = &request->source->piece;
    struct part own = *shared;
    struct part part;
    bool refined = part_of_colour(job, request->source, channel, &own) &&
                   part_of_channels(job, request, &own, channel, 1, &part) &&
                   check_weights(job, piece, &part);
    for (size_t i = 0; refined && i < cells_in(job->options, piece); i++) {
        const struct cell cell = cell_in(job->options, piece, i);
        part.desc.region = cell.region;
        refined = succeeded(request, quantiles_add(&job->quantiles, cell.index, channel, job->context,
                                                   part.desc, part.arrays));
    }
    return refined;
}

bool feed_piece(struct job *job, struct request *request, const struct pass *pass)
{
    struct part shared;
    bool fed = part_of_piece(job, request->source, &shared);
    const uint32_t parts = !pass->counts && !pass->range_stats ? 0
                           : request->is_together              ? 1
                                                               : request->channels;
    for (uint32_t first = 0; fed && first < parts; first++)
        fed = count_channels(job, request, &shared, first, pass);
    for (uint32_t channel = 0; fed && job->quantiles.is_refining && channel < request->channels; channel++)
        fed = !quantiles_refine_channel(&job->quantiles, channel) ||
              refine_quantiles(job, request, &shared, channel);
    return fed;
}

bool feed(struct job *job, struct request *request, int index, const struct pass *pass)
{
    struct source *source = request->source;
    const uint64_t pixels =
        PIECE_PIXELS / ((source->channels + VKHIST_MAX_CHANNELS - 1) / VKHIST_MAX_CHANNELS);
    const uint64_t most_pixels = job->first.axes->bins > pixels ? job->first.axes->bins : pixels;
    for (bool has_piece = false; source_next(source, most_pixels, &has_piece);) {
        if (!has_piece)
            return true;
        if (!feed_piece(job, request, pass))
            return false;
        if (!job->options->each)
            show_progress(job, source, index);
    }
    return false;
}
