/* vkhist tune: measures the device, and writes its profile. */
#include "commands/commands.h"
#include "common/report.h"
#include "write/file.h"

static bool write_profile(const char *profile, const char *path)
{
    struct output output = {.name = path};
    FILE *to = output_open(&output);
    if (to)
        fputs(profile, to);
    return output_commit(&output, to && output_close(&output, to));
}

enum exit_code command_tune(const struct options *options)
{
    vkhist_context *context = NULL;
    vkhist_facts facts;
    if (!is_writable(options->output) || !open_gpu_device(options, "tune", &context, &facts))
        return EXIT_FAILED;
    char profile[VKHIST_MAX_PROFILE_SIZE];
    const vkhist_status status = vkhist_tune(context, profile, sizeof profile);
    vkhist_destroy(context);
    if (status.code != VKHIST_OK)
        report("%s", status.message);
    return status.code == VKHIST_OK && write_profile(profile, options->output) ? EXIT_DONE : EXIT_FAILED;
}
