/* Times the works on pictures: a large buffer against the floor, and a frame by itself. */
#include "pictures.h"

#include "commands/bench/expected.h"
#include "commands/bench/floor.h"
#include "common/report.h"
#include "common/results.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_THREADS 16
#define RUNS 9
#define BUSY_RECORDINGS 16

struct job {
    struct picture picture;
    vkhist_arrays expected;
    void *corrected; /* the expected pixels, if it is a correction */
    vkhist_status status;
    vkhist_info info;
    struct harness_buffer input, counts, output, read_back;
    struct harness_image image;
    vkhist_binding *binding;
};

struct tasks {
    void (*run)(void *data, size_t index);
    void *data;
    size_t count;
    atomic_size_t next;
};

static void *run_tasks(void *argument)
{
    struct tasks *tasks = argument;
    for (size_t i = tasks->next++; i < tasks->count; i = tasks->next++)
        tasks->run(tasks->data, i);
    return NULL;
}

static void in_parallel(struct tasks *tasks)
{
    pthread_t threads[MAX_THREADS];
    long started = 0;
    while (started < MAX_THREADS && started + 1 < sysconf(_SC_NPROCESSORS_ONLN) &&
           pthread_create(&threads[started], NULL, run_tasks, tasks) == 0)
        started++;
    run_tasks(tasks);
    while (started != 0)
        pthread_join(threads[--started], NULL);
}

static vkhist_status count_on_cpu(struct job *job)
{
    const struct picture *picture = &job->picture;
    const vkhist_desc *desc = &picture->desc;
    vkhist_context *cpu = picture->frames->cpu;
    vkhist_arrays *arrays = &job->expected;
    const vkhist_status status = vkhist_get_info(cpu, desc, &job->info);
    if (status.code != VKHIST_OK)
        return status;
    job->corrected = desc->operation ? malloc(picture->samples_size) : NULL;
    if (!picture->bytes || !results_allocate(arrays, &job->info, desc->weights) ||
        (desc->operation && !job->corrected))
        return (vkhist_status){VKHIST_OUT_OF_MEMORY, "out of memory"};
    for (size_t row = 0; row < desc->height; row++)
        picture_fill(&job->picture, row);
    arrays->samples = picture->bytes;
    arrays->mask = desc->flags & VKHIST_MASKED ? picture->bytes + picture->second_plane : NULL;
    arrays->weights = desc->weights ? picture->bytes + picture->second_plane : NULL;
    arrays->samples_size = picture->samples_size;
    arrays->mask_size = arrays->weights_size = picture->size - picture->second_plane;
    return desc->operation ? vkhist_correct(cpu, desc, arrays, NULL, job->corrected, picture->samples_size)
                           : vkhist_count(cpu, desc, arrays);
}

/* The pictures of all the works would not fit in memory, so each is made again when it is timed. */
static void find_expected(void *jobs, size_t index)
{
    struct job *job = (struct job *)jobs + index;
    job->picture.bytes = malloc(job->picture.size);
    job->status = count_on_cpu(job);
    free(job->picture.bytes);
}

static bool upload(const struct harness *harness, struct job *job)
{
    struct picture *picture = &job->picture;
    picture->bytes = calloc(picture->size, 1);
    if (!picture->bytes)
        return FAILED("out of memory");
    in_parallel(&(struct tasks){.run = picture_fill, .data = picture, .count = (size_t)picture->desc.height});
    job->image =
        (struct harness_image){.format = picture->work->format,
                               .width = (uint32_t)picture->desc.width,
                               .height = (uint32_t)picture->desc.height,
                               .texel_size = picture->desc.channels * vkhist_type_size(picture->desc.type)};
    const bool good = job->image.format
                          ? harness_image_create(harness, &job->image, picture->bytes)
                          : harness_buffer_upload(harness, &job->input, picture->bytes, picture->size);
    free(picture->bytes);
    return good;
}

static bool bind_job(const struct harness *harness, struct job *job)
{
    const struct picture *picture = &job->picture;
    vkhist_desc desc = picture->desc;
    if (job->image.format) {
        desc.format = job->image.format;
        desc.type = 0;
        desc.channels = 0;
    }
    if (!library_ok(vkhist_get_info(harness->context, &desc, &job->info)) ||
        !harness_buffer_create(harness, &job->counts, job->info.device_counts_size, false) ||
        (job->corrected && !harness_buffer_create(harness, &job->output, picture->samples_size, false)) ||
        !harness_buffer_create(harness, &job->read_back,
                               job->corrected ? job->output.size : job->info.cumulative_offset, true))
        return false;
    const VkDescriptorBufferInfo none = {0};
    const VkDescriptorBufferInfo second = {job->input.handle, picture->second_plane,
                                           picture->size - picture->second_plane};
    return library_ok(plan_and_bind(
        harness->context, &desc,
        VKHIST_BUFFERS(.samples = harness_whole(&job->input), .image = job->image.view,
                       .mask = desc.flags & VKHIST_MASKED ? second : none,
                       .weights = desc.weights ? second : none, .counts = harness_whole(&job->counts),
                       .output = harness_whole(&job->output)),
        &job->binding));
}

static bool record_job(const struct harness *harness, void *data)
{
    const struct job *job = data;
    return library_ok(job->corrected ? vkhist_record_correction(job->binding, harness->cmd, NULL)
                                     : vkhist_record(job->binding, harness->cmd, 0));
}

static bool read_job_back(const struct harness *harness, void *data)
{
    const struct job *job = data;
    harness_barrier(harness);
    harness_copy(harness, job->corrected ? &job->output : &job->counts, &job->read_back, job->read_back.size);
    return true;
}

static bool check_job(const struct harness *harness, void *data)
{
    (void)harness;
    const struct job *job = data;
    return job->corrected ? memcmp(job->read_back.mapped, job->corrected, job->picture.samples_size) == 0
                          : is_expected(&job->expected, &job->info, job->read_back.mapped);
}

static bool time_job(const struct frames *frames, struct job *job)
{
    const struct harness *harness = &frames->harness;
    const struct picture_work *work = job->picture.work;
    const struct rounds rounds = {.timed = frames->shrink == 1 ? RUNS : 1,
                                  .before_each_run = {0.003, BUSY_RECORDINGS}};
    struct read_floor floor = {0};
    struct workload workloads[] = {
        {.name = "vkhist", .data = job, .record = record_job, .read_back = read_job_back, .check = check_job},
        floor_workload(&floor)};
    const size_t count = work->millions ? 2 : 1;
    const bool good = library_ok(job->status) && upload(harness, job) && bind_job(harness, job) &&
                      (!work->millions || (floor_create(&floor, harness, &job->input) &&
                                           floor_prepare(&floor, job->input.size))) &&
                      keep_busy(harness, workloads, (struct warm_up){WARM_UP_SECONDS, BUSY_RECORDINGS}) &&
                      time_in_turn(harness, rounds, workloads, count);
    if (good)
        print_rows(frames, work->name, workloads, count);
    floor_destroy(&floor);
    vkhist_binding_destroy(job->binding);
    harness_image_destroy(harness, &job->image);
    struct harness_buffer *buffers[] = {&job->input, &job->counts, &job->output, &job->read_back};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        harness_buffer_destroy(harness, buffers[i]);
    return good || FAILED("in %s, on %s", work->name, content_names[frames->content]);
}

bool time_pictures(const struct frames *frames, const regex_t *only)
{
    struct job *jobs = calloc(picture_work_count, sizeof *jobs);
    if (!jobs)
        return FAILED("out of memory");
    size_t count = 0;
    for (size_t i = 0; i < picture_work_count; i++) {
        if (regexec(only, picture_works[i].name, 0, NULL, 0) == 0)
            jobs[count++].picture = picture_of(frames, &picture_works[i]);
    }
    bool good = count != 0 || FAILED("no work's name matches");
    in_parallel(&(struct tasks){.run = find_expected, .data = jobs, .count = count});
    for (struct job *job = jobs; job < jobs + count; job++) {
        good = good && time_job(frames, job);
        results_free(&job->expected);
        free(job->corrected);
    }
    free(jobs);
    return good;
}
