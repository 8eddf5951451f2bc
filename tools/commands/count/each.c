/* --each: every file is a run of its own, and its result is written as soon as those before it are.
 * Decoding a small file takes longer than counting it, so several threads take a file each. */
#include "commands/count/folders.h"
#include "commands/count/job.h"
#include "write/output.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_WORKERS 16

/* Files with more bytes of samples on a page are counted one at a time, each on all the threads. */
#define MAX_SMALL_SIZE (32 << 20)

struct run {
    /* The first file that succeeds gives it the mask and the weights, and the output its opening. */
    struct job *shared;
    uint32_t first_channels;    /* 0 until then */
    vkhist_context *one_thread; /* for small files; NULL if there are no other workers */
    struct paths paths;
    FILE *to;
    atomic_size_t next, failed;
    size_t written; /* files that have had their turn */
    pthread_mutex_t large_lock, turn_lock;
    pthread_cond_t turn_ended;
};

static bool count_file(struct run *run, struct job *job)
{
    const bool is_begun = count_begin(job);
    const struct source *source = is_begun ? job->files->kept : NULL;
    const bool is_large =
        source && (source->width == 0 || (double)source->window.width * (double)source->window.height *
                                                 (double)source_pixel_size(source) >
                                             MAX_SMALL_SIZE);
    job->context = is_large || !run->one_thread ? job->context : run->one_thread;
    if (is_large)
        pthread_mutex_lock(&run->large_lock);
    const bool counted = is_begun && count_files(job);
    count_end(job);
    if (is_large)
        pthread_mutex_unlock(&run->large_lock);
    return counted && histograms_finish(&job->result);
}

static bool fits_the_header(const struct run *run, const struct histograms *result)
{
    return result->options->format != FORMAT_CSV || !is_joint(result) || !result->follows ||
           result->channels == run->first_channels ||
           FAILED(
               "%s: has another number of channels than the files before, so --joint has no columns for it",
               result->file);
}

static void take_file(struct run *run, size_t index, FILE *to)
{
    struct options options = *run->shared->options;
    options.files = &run->paths.at[index];
    options.file_count = 1;
    struct job job = *run->shared;
    job.options = &options;
    job.result.file = *options.files;
    job.result.follows = run->first_channels != 0;
    bool done = count_file(run, &job) && fits_the_header(run, &job.result);
    job.result.sections = SECTION_BODY | (job.result.follows ? 0 : SECTION_OPENING);
    done = done && writer_of(options.format)(to, &job.result);
    if (!job.result.follows) {
        run->shared->mask = job.mask;
        run->shared->weights = job.weights;
        run->first_channels = done ? job.result.channels : 0;
    }
    run->failed += !done;
    histograms_free(&job.result);
}

static void *work(void *data)
{
    struct run *run = data;
    for (size_t index = run->next++; index < run->paths.count; index = run->next++) {
        char *text = NULL;
        size_t size = 0;
        FILE *waiting = open_memstream(&text, &size);
        if (waiting && !ferror(run->to))
            take_file(run, index, waiting);
        const bool is_whole = waiting && (ferror(waiting) | fclose(waiting)) == 0;
        run->failed += !(is_whole || FAILED("%s: out of memory", run->paths.at[index]));
        pthread_mutex_lock(&run->turn_lock);
        while (run->written != index)
            pthread_cond_wait(&run->turn_ended, &run->turn_lock);
        fwrite(is_whole ? text : "", 1, is_whole ? size : 0, run->to);
        run->written++;
        pthread_cond_broadcast(&run->turn_ended);
        pthread_mutex_unlock(&run->turn_lock);
        free(text);
    }
    return NULL;
}

/* A chart for a terminal must be written straight to it, and a GPU takes one call at a time. */
static size_t count_workers(const struct run *run)
{
    const struct options *options = run->shared->options;
    const long threads =
        options->device.max_threads ? options->device.max_threads : sysconf(_SC_NPROCESSORS_ONLN);
    vkhist_facts facts = {0};
    vkhist_get_facts(run->shared->context, &facts);
    return threads < 1 || isatty(fileno(run->to)) || facts.kind != VKHIST_DEVICE_CPU ? 1
           : threads < MAX_WORKERS                                                   ? (size_t)threads
                                                                                     : MAX_WORKERS;
}

static bool write_results(FILE *to, const void *content)
{
    struct run *run = *(struct run *const *)content;
    const struct options *options = run->shared->options;
    run->to = to;
    const size_t workers = count_workers(run);
    while (run->next < run->paths.count && !ferror(to) && !(run->first_channels != 0 && workers > 1))
        take_file(run, run->next++, to);
    run->written = run->next;
    if (run->next < run->paths.count)
        vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU, .max_threads = 1), &run->one_thread);
    pthread_t threads[MAX_WORKERS];
    size_t started = 0;
    while (run->one_thread && started + 1 < workers &&
           pthread_create(&threads[started], NULL, work, run) == 0)
        started++;
    work(run);
    while (started != 0)
        pthread_join(threads[--started], NULL);
    vkhist_destroy(run->one_thread);
    return run->first_channels != 0 &&
           writer_of(options->format)(to,
                                      &(struct histograms){.options = options, .sections = SECTION_CLOSING});
}

enum exit_code count_each(struct job *job)
{
    struct run run = {.shared = job,
                      .large_lock = PTHREAD_MUTEX_INITIALIZER,
                      .turn_lock = PTHREAD_MUTEX_INITIALIZER,
                      .turn_ended = PTHREAD_COND_INITIALIZER};
    const bool is_written =
        paths_find(job->options, &run.paths) &&
        write_outputs(&(struct output){job->options->output, write_results, &(struct run *){&run}}, 1);
    paths_free(&run.paths);
    return is_written && run.failed + run.paths.unreadable == 0 ? EXIT_DONE : EXIT_FAILED;
}
