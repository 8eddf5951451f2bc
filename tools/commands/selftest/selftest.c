/* vkhist selftest: runs every check, and prints a report. Each line is out before the next check starts, so a
 * driver's crash leaves a report that shows where. */
#include "commands/commands.h"
#include "commands/selftest/checks.h"
#include "common/report.h"

#include <inttypes.h>

#ifndef _WIN32
#include <sys/utsname.h>
#endif

#define GPU_SIZE (8 << 20)
#define SOFTWARE_SIZE (1 << 19)
#define SMALL_CHUNK_SIZE 50000
#define LARGE_CHUNK_SIZE (1 << 27)

static const char *const outcome_names[] = {[PASSED] = "ok", [SKIPPED] = "skipped", [WRONG] = "FAILED"};

static void print_head(const struct options *options, const struct devices *devices)
{
    printf("vkhist %s selftest\n\n%s\n", vkhist_version(), devices->harness.facts.name);
    print_facts(&devices->harness.facts);
#ifdef _WIN32
    printf("   system          Windows\n");
#else
    struct utsname system;
    if (uname(&system) == 0)
        printf("   system          %s %s, %s\n", system.sysname, system.release, system.machine);
#endif
    printf("   samples         %" PRIu64 " in a check\n\n", devices->size / sizeof(uint32_t));
    if (options->device.profile)
        printf("%s\n", options->device.profile);
}

static struct verdict judge(const struct devices *devices, const struct check *check, unsigned *tally)
{
    fflush(stdout);
    const struct verdict verdict = run_check(devices, check);
    tally[verdict.outcome]++;
    return verdict;
}

/* A row for each type, and a column for each strategy that can be forced. */
static void run_table(const struct devices *devices, unsigned *tally)
{
    struct names strategies = strategy_names();
    strategies.at[VKHIST_STRATEGY_AUTO] = NULL;
    printf("    ");
    for (vkhist_strategy strategy = 0; strategy < MAX_NAMES; strategy++) {
        if (strategies.at[strategy])
            printf("%10s", strategies.at[strategy]);
    }
    for (vkhist_type type = 0; type < type_count; type++) {
        struct verdict verdicts[MAX_NAMES] = {{.outcome = PASSED}};
        printf("\n%-4s", types[type].name);
        for (vkhist_strategy strategy = 0; strategy < MAX_NAMES; strategy++) {
            if (!strategies.at[strategy])
                continue;
            const struct check check = table_check(type, strategy);
            verdicts[strategy] = judge(devices, &check, tally);
            printf("%10s", outcome_names[verdicts[strategy].outcome]);
        }
        for (vkhist_strategy strategy = 0; strategy < MAX_NAMES; strategy++) {
            if (verdicts[strategy].outcome != PASSED)
                printf("\n    %s: %s", strategies.at[strategy], verdicts[strategy].why);
        }
    }
    printf("\n\n");
}

static void run_features(const struct devices *devices, unsigned *tally)
{
    for (const struct check *check = features; check < features + feature_count; check++) {
        printf("%-35s", check->name);
        const struct verdict verdict = judge(devices, check, tally);
        printf("%s%s%s\n", outcome_names[verdict.outcome], verdict.outcome == PASSED ? "" : ": ",
               verdict.why);
    }
}

static bool open_subject(const struct options *options, struct devices *devices)
{
    vkhist_context *owner = NULL;
    vkhist_facts facts;
    const char *profile = options->device.profile;
    if (!open_gpu_device(options, "test", &owner, &facts) || !harness_open(&devices->harness, owner, profile))
        return false;
    devices->size = options->size                          ? options->size
                    : facts.kind == VKHIST_DEVICE_SOFTWARE ? SOFTWARE_SIZE
                                                           : GPU_SIZE;
    const vkhist_vulkan *vulkan = &devices->harness.vulkan;
    return library_ok(vkhist_import(vulkan,
                                    VKHIST_OPTIONS(.chunk_size = LARGE_CHUNK_SIZE, .profile = profile),
                                    &devices->one_chunk)) &&
           library_ok(vkhist_import(vulkan,
                                    VKHIST_OPTIONS(.chunk_size = SMALL_CHUNK_SIZE, .profile = profile,
                                                   .flags = VKHIST_ALWAYS_COPY),
                                    &devices->small_chunks)) &&
           library_ok(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_REFERENCE), &devices->cpu));
}

enum exit_code command_selftest(const struct options *options)
{
    const double start = seconds_now();
    struct devices devices = {0};
    unsigned tally[COUNT_OF(outcome_names)] = {0}; /* by outcome */
    if (open_subject(options, &devices)) {
        print_head(options, &devices);
        run_table(&devices, tally);
        run_features(&devices, tally);
        printf("\n%u passed, %u failed, %u skipped, in %.0f s\n", tally[PASSED], tally[WRONG], tally[SKIPPED],
               seconds_now() - start);
    }
    vkhist_destroy(devices.cpu);
    vkhist_destroy(devices.one_chunk);
    vkhist_destroy(devices.small_chunks);
    harness_close(&devices.harness);
    return tally[PASSED] != 0 && tally[WRONG] == 0 ? EXIT_DONE : EXIT_FAILED;
}
