/* vkhist bench: picks the rows, and runs them. */
#include "commands/bench/table.h"
#include "commands/commands.h"
#include "common/report.h"
#include "read/read.h"

#include <dlfcn.h>
#include <regex.h>
#include <stdlib.h>

#define DEFAULT_RUNS 9
#define GPU_SIZE (UINT64_C(1) << 30)
#define SOFTWARE_SIZE (UINT64_C(1) << 22)

struct sweep {
    const struct options *options;
    regex_t only;
    struct source photo, photo16;
    uint64_t large_size;
    struct row *rows;
    size_t row_count;
    uint64_t samples_size; /* of the largest row */
    struct bench bench;
};

static uint64_t default_size(const vkhist_facts *facts)
{
    uint64_t size = facts->kind == VKHIST_DEVICE_SOFTWARE ? SOFTWARE_SIZE : GPU_SIZE;
    /* Where the host's two copies share the device's memory, four must fit. */
    while (size > facts->memory_size / 4 && size > SOFTWARE_SIZE)
        size /= 2;
    return size;
}

static bool load_photo(const struct options *options, const char *path, vkhist_type type,
                       struct source *photo)
{
    if (!path)
        return true;
    struct read_as as = options->input_as;
    as.needs_shape = true;
    return source_open(photo, path, &as) && (!photo->is_picture || source_read_all(photo)) &&
           ((photo->is_picture && photo->type == type) ||
            FAILED("%s: %s is not %s-bit picture", type == VKHIST_U8 ? "--photo" : "--photo16", path,
                   type == VKHIST_U8 ? "an 8" : "a 16"));
}

static const struct source *photo_for(const struct sweep *sweep, const struct work *work)
{
    const struct source *photo = work->type == VKHIST_U8 ? &sweep->photo : &sweep->photo16;
    return photo->is_picture && photo->type == work->type ? photo : NULL;
}

/* Leaves out a row that --only does not match, or that a forced strategy cannot count. */
static void consider(struct sweep *sweep, const vkhist_context *context, const struct work *work,
                     enum pattern pattern)
{
    struct row row = make_row(work, pattern, photo_for(sweep, work), sweep->large_size);
    row.desc.strategy = sweep->options->strategy;
    snprintf(row.name, sizeof row.name, "%s %s", work->name, pattern_names[pattern]);
    if (regexec(&sweep->only, row.name, 0, NULL, 0) != 0 ||
        vkhist_get_info(context, &row.desc, &row.info).code == VKHIST_UNSUPPORTED)
        return;
    sweep->rows[sweep->row_count++] = row;
    if (row.size > sweep->samples_size)
        sweep->samples_size = row.size;
}

static bool pick_rows(struct sweep *sweep, const vkhist_context *context, const vkhist_facts *facts)
{
    sweep->rows = calloc(work_count * PATTERNS, sizeof *sweep->rows);
    if (!sweep->rows)
        return FAILED("out of memory for the rows");
    sweep->large_size = sweep->options->size ? sweep->options->size : default_size(facts);
    for (const struct work *work = works; work < works + work_count; work++) {
        for (enum pattern pattern = 0; pattern < PATTERNS; pattern++) {
            if (has_pattern(work, pattern, photo_for(sweep, work)))
                consider(sweep, context, work, pattern);
        }
    }
    return sweep->row_count != 0 || FAILED("--only: '%s' matches no row that can run", sweep->options->only);
}

/* The library stays loaded: a GPU runtime may have left threads in it. */
static bool open_peer(struct sweep *sweep)
{
    const char *path = sweep->options->peer;
    if (!path)
        return true;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const struct peer *peer = library ? dlsym(library, PEER_SYMBOL) : NULL;
    if (!peer)
        return FAILED("--peer: %s", dlerror());
    struct bench *bench = &sweep->bench;
    const char *failure =
        peer->open(bench->harness.facts.uuid, bench->host_samples, (size_t)sweep->samples_size);
    if (failure)
        return FAILED("--peer: %s: %s", path, failure);
    bench->peer = peer;
    return true;
}

static bool run_rows(struct sweep *sweep)
{
    struct bench *bench = &sweep->bench;
    struct table table = {.csv = sweep->options->format == FORMAT_CSV, .peer = bench->peer};
    table_begin(&table, bench, sweep->large_size);
    for (size_t i = 0; i < sweep->row_count; i++) {
        const struct row *row = &sweep->rows[i];
        progress_show((double)i / (double)sweep->row_count, row->work->name);
        struct row_times times;
        if (!measure_row(bench, row, &times))
            return false;
        progress_clear();
        table_row(&table, row, &times);
    }
    return true;
}

enum exit_code command_bench(const struct options *options)
{
    struct sweep sweep = {
        .options = options,
        .bench = {.runs = options->runs ? options->runs : DEFAULT_RUNS, .also = options->also}};
    if (regcomp(&sweep.only, options->only ? options->only : ".", REG_EXTENDED | REG_NOSUB | REG_ICASE) !=
        0) {
        report("--only: '%s' is not a regular expression", options->only);
        return EXIT_USAGE;
    }
    vkhist_context *context = NULL;
    vkhist_facts facts;
    const bool done = load_photo(options, options->photo, VKHIST_U8, &sweep.photo) &&
                      load_photo(options, options->photo16, VKHIST_U16, &sweep.photo16) &&
                      open_gpu_device(options, "time", &context, &facts) &&
                      harness_open(&sweep.bench.harness, context, options->device.profile) &&
                      pick_rows(&sweep, context, &facts) && bench_open(&sweep.bench, sweep.samples_size) &&
                      open_peer(&sweep) && run_rows(&sweep);
    if (sweep.bench.peer)
        sweep.bench.peer->close();
    bench_close(&sweep.bench);
    source_close(&sweep.photo);
    source_close(&sweep.photo16);
    free(sweep.rows);
    regfree(&sweep.only);
    return done ? EXIT_DONE : EXIT_FAILED;
}
