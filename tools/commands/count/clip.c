/* --batch of a video. Each frame is a run of its own, with all its passes over the frame in memory, so the
 * memory does not grow with the clip. */
#include "commands/count/job.h"
#include "common/temporary.h"
#include "read/read.h"
#include "write/output.h"

#include <errno.h>
#include <string.h>

struct clip {
    struct job *job;
    struct request *request;
};

static bool count_frame(struct job *job, struct request *request)
{
    histograms_clear(&job->result);
    quantiles_free(&job->quantiles);
    bool counted =
        quantiles_begin(&job->quantiles, &job->result, LEAST_QUANTILE_PARTS + job->cell_pixels / 16) &&
        feed_piece(job, request, &(struct pass){.counts = true}) && quantiles_end_pass(&job->quantiles);
    while (counted && job->quantiles.is_refining)
        counted = feed_piece(job, request, &(struct pass){0}) && quantiles_end_pass(&job->quantiles);
    return counted && quantiles_finish(&job->quantiles);
}

static bool write_sections(FILE *to, struct histograms *result, unsigned sections)
{
    result->sections = sections;
    return writer_of(result->options->format)(to, result);
}

/* It stops at a failure of the stream, which is the caller's to report. */
static bool write_frames(FILE *to, const struct clip *clip, unsigned first_sections)
{
    struct job *job = clip->job;
    struct histograms *result = &job->result;
    struct source *video = clip->request->source;
    bool has_warned = false;
    for (size_t frame = 0;; frame++) {
        bool has_frame = false;
        if (!source_next(video, 1, &has_frame))
            return false;
        if (!has_frame)
            return frame != 0 || FAILED("%s: --batch: there are no frames", video->input.name);
        result->first_image = frame;
        result->follows = frame != 0;
        if (!count_frame(job, clip->request) ||
            !write_sections(to, result, frame == 0 ? first_sections : SECTION_BODY))
            return false;
        has_warned = has_warned || warn_of_losses(result);
        if (fflush(to) != 0 || ferror(to))
            return true;
        if (job->options->output)
            show_progress(job, video, 0);
    }
}

static bool write_clip(FILE *to, const void *content)
{
    const struct clip *clip = content;
    return write_frames(to, clip, SECTION_OPENING | SECTION_BODY) &&
           write_sections(to, &clip->job->result, SECTION_CLOSING);
}

/* An array starts with its shape, so its counts wait in a temporary file. */
static bool write_clip_as_npy(FILE *to, const void *content)
{
    const struct clip *clip = content;
    FILE *waiting = temporary_unnamed();
    bool written = !waiting || write_frames(waiting, clip, SECTION_BODY);
    if (written && (!waiting || ferror(waiting) || fflush(waiting) != 0))
        written = FAILED("--format npy: needs a temporary file for a video's frames: %s; set TMPDIR",
                         strerror(errno));
    written = written && write_sections(to, &clip->job->result, SECTION_OPENING);
    written = written && (temporary_copy(waiting, to) ||
                          FAILED("--format npy: its temporary file: %s", strerror(errno)));
    if (waiting)
        fclose(waiting);
    return written;
}

bool count_clip(struct job *job, struct source *video)
{
    const struct options *options = job->options;
    struct request request;
    const struct output output = {options->output,
                                  options->format == FORMAT_NPY ? write_clip_as_npy : write_clip,
                                  &(struct clip){job, &request}};
    const bool done = request_open(&request, job, video) && (video->delivered == 0 || source_rewind(video)) &&
                      histograms_finish(&job->result) && write_outputs(&output, 1);
    request_close(&request);
    progress_clear();
    return done;
}
