/* vkhist tune: measures the device, and writes its profile. */
#include "commands/commands.h"
#include "common/report.h"
#include "write/file.h"

static bool write_profile(FILE *to, const void *profile)
{
    fputs(profile, to);
    return true;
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
    const struct output output = {options->output, write_profile, profile};
    return status.code == VKHIST_OK && write_outputs(&output, 1) ? EXIT_DONE : EXIT_FAILED;
}
