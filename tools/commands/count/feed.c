/* Hands one file to the library: block by block, or image by image. */
#include "commands/count/job.h"
#include "common/report.h"
#include "read/read.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void show_progress(const struct job *job, const struct source *source, int index, uint64_t done)
{
    char label[64];
    int files = job->options->file_count;
    snprintf(label, sizeof label, "file %d of %d, %" PRIu64 " MiB read", index + 1, files,
             job->bytes_read >> 20);
    double within = (double)done / fmax((double)source->size, 1);
    progress_show(source->size == UNKNOWN_SIZE ? -1 : (index + within) / files, label);
}

static bool count_part(struct job *job, const struct source *source, const vkhist_desc *desc,
                       vkhist_arrays arrays)
{
    arrays.flags = VKHIST_ACCUMULATE;
    vkhist_status status = vkhist_count(job->context, desc, &arrays);
    const uint64_t pixels = arrays.samples_size / source_pixel_size(source);
    if (status.code == VKHIST_OK && pixels > job->most_pixels && !(desc->flags & VKHIST_STATS_ONLY)) {
        vkhist_info info = {.struct_size = sizeof info};
        status = vkhist_get_info(job->context, desc, &info);
        job->most_pixels = pixels;
        job->result.strategy = info.strategy;
    }
    job->bytes_read += arrays.samples_size;
    return status.code == VKHIST_OK || FAILED("%s: %s", source->input.name, status.message);
}

static bool feed_blocks(struct job *job, struct source *source, int index, vkhist_desc desc,
                        vkhist_arrays arrays)
{
    struct block block;
    while (source_next(source, &block)) {
        if (block.size == 0)
            return true;
        desc.width = block.size / source_pixel_size(source);
        arrays.samples = block.samples;
        arrays.samples_size = block.size;
        if (!count_part(job, source, &desc, arrays))
            return false;
        show_progress(job, source, index, source->delivered);
    }
    return false;
}

/* Repeats a mask or weights of one image's size for each image, in memory that the caller frees. */
static bool repeat_for_images(const struct source *per_pixel, const struct source *source,
                              unsigned char **repeated)
{
    if (!per_pixel->buffer || source_pixels(per_pixel) == source_pixels(source))
        return true;
    *repeated = malloc((size_t)(per_pixel->size * source->images) + 1);
    for (size_t image = 0; *repeated && image < source->images; image++)
        memcpy(*repeated + image * per_pixel->size, per_pixel->buffer, (size_t)per_pixel->size);
    return *repeated || FAILED("%s: out of memory", per_pixel->input.name);
}

/* One call takes all the images, unless --roi or --tiles applies to each and they must add up. */
static bool feed_images(struct job *job, const struct source *source, int index, vkhist_desc desc,
                        vkhist_arrays arrays)
{
    const struct options *options = job->options;
    const bool apart = !options->batch && (options->roi.width || options->tile_columns);
    const uint64_t calls = apart ? source->images : 1;
    const size_t pixels = (size_t)(apart ? source->width * source->height : source_pixels(source));
    desc.width = apart || options->batch ? source->width * (source->height != 0) : pixels;
    desc.height = apart || options->batch ? source->height : 1;
    desc.region = options->roi;
    arrays.samples = source->buffer;
    arrays.samples_size = pixels * source_pixel_size(source);
    arrays.mask_size = arrays.mask ? pixels : 0;
    arrays.weights_size = arrays.weights ? pixels * source_pixel_size(&job->weights) : 0;
    for (uint64_t call = 0; call < calls; call++) {
        if (!count_part(job, source, &desc, arrays))
            return false;
        show_progress(job, source, index, (call + 1) * arrays.samples_size);
        arrays.samples = (const char *)arrays.samples + arrays.samples_size;
        arrays.mask = arrays.mask ? arrays.mask + arrays.mask_size : NULL;
        arrays.weights = arrays.weights ? (const char *)arrays.weights + arrays.weights_size : NULL;
    }
    return true;
}

bool feed(struct job *job, struct source *source, int index, vkhist_desc desc, const vkhist_arrays *results)
{
    if (!needs_shape(job->options))
        return feed_blocks(job, source, index, desc, *results);
    unsigned char *mask = NULL;
    unsigned char *weights = NULL;
    bool fed =
        repeat_for_images(&job->mask, source, &mask) && repeat_for_images(&job->weights, source, &weights);
    vkhist_arrays arrays = *results;
    arrays.mask = mask ? mask : job->mask.buffer;
    arrays.weights = weights ? weights : job->weights.buffer;
    fed = fed && feed_images(job, source, index, desc, arrays);
    free(mask);
    free(weights);
    return fed;
}
