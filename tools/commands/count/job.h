/* One run of vkhist count, and its steps. Whatever returns a bool reports its own failure. */
#pragma once

#include "commands/colour/view.h"
#include "commands/count/quantiles.h"
#include "read/per_pixel.h"
#include "write/histograms.h"

/* What the flags ask of one file. */
struct request {
    struct source *source;
    struct viewer viewer;
    uint32_t channels; /* that are counted */
    struct pick *picks;
    vkhist_axis *axes;  /* with their defaults filled in */
    vkhist_type *types; /* of the values that are counted */
    bool own_axes;      /* the channels do not share their bins */
    bool is_together;   /* one call counts all the channels; else each has its own */
    vkhist_strategy strategy;
};

/* Of the first file, which the others must agree with. */
struct first_file {
    const char *name;
    vkhist_axis *axes;
    uint64_t images;
    bool is_table;
    unsigned packed_bits;
    bool is_picture, zero_is_white, is_limited;
};

struct file {
    struct source *kept; /* if it stays open between two passes */
    uint64_t size;       /* when it was first opened; 0 until then */
};

struct job {
    const struct options *options;
    vkhist_context *context;
    struct per_pixel mask, weights;
    struct file *files;
    struct first_file first;
    bool has_pipe, holds_integers;
    uint64_t cell_pixels; /* of the first file, in one tile of one page; 0 if that is not known */
    struct histograms result;
    struct quantiles quantiles;
    struct buffer piece_mask, piece_weights, visible_mask, channel_mask, colour_mask; /* for part.c */
    uint64_t most_pixels; /* of the largest call so far, whose strategy is the one reported */
    uint64_t bytes_read;
};

static inline size_t tile_count(const struct options *options)
{
    return options->tile_columns ? (size_t)options->tile_columns * options->tile_rows : 1;
}

/* Fewer parts than this would save nothing that a further pass does not cost. */
#define LEAST_QUANTILE_PARTS 256

/* ---- request.c ---- */

/* Close the request whether or not it opened. That leaves its source open. */
bool request_open(struct request *request, const struct job *job, struct source *source);
void request_close(struct request *request);

/* Gives a view's description what the flags say beside the bins, and then an axis for each of its channels.
 */
void describe_histograms(const struct job *job, bool own_axes, const vkhist_axis *axes, vkhist_desc *desc);

/* ---- join.c ---- */

/* The first file sets the histograms' shape, and the others must have the same. */
bool join(struct job *job, const struct request *request);

/* ---- ranges.c ---- */

/* `stats` has those of each channel, for the ranges that are automatic. */
bool settle_bins(struct job *job, const vkhist_stats *stats);

/* ---- feed.c ---- */

/* What one pass over the files is for. It also refines the quantiles, until they are known. */
struct pass {
    vkhist_stats *range_stats; /* if not NULL, it adds up each channel's statistics there */
    bool counts;
};

/* Adds all of the request's source, which is file `index`. */
bool feed(struct job *job, struct request *request, int index, const struct pass *pass);

/* Adds the piece at hand. */
bool feed_piece(struct job *job, struct request *request, const struct pass *pass);

/* Where stderr is a terminal, says how far the piece at hand is in file `index`. */
void show_progress(struct job *job, const struct source *source, int index);

/* ---- clip.c ---- */

/* For --batch of a video whose bins are settled: counts each frame, and writes its result at once. */
bool count_clip(struct job *job, struct source *video);

/* ---- count.c ---- */

/* Joins the first file. */
bool count_begin(struct job *job);

/* Then one of these. The first finds the bins and makes room for the results; the second also counts. */
bool count_prepare(struct job *job);
bool count_files(struct job *job);

/* Frees all but the job's result, context, mask and weights. */
void count_end(struct job *job);

/* ---- each.c ---- */

/* For --each. `job` has only its options, its context and its device's name. */
enum exit_code count_each(struct job *job);
