/* Lists the devices, and opens the one that --device and --profile ask for. */
#include "commands/commands.h"
#include "common/report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAX_DEVICES 100

bool read_profile(struct options *options)
{
    const char *path = options->profile_path;
    if (!path)
        return true;
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAILED("--profile %s: %s", path, strerror(errno));
    options->device.profile = options->profile;
    options->device.profile_size = fread(options->profile, 1, sizeof options->profile - 1, file);
    const bool read = !ferror(file) || FAILED("--profile %s: %s", path, strerror(errno));
    fclose(file);
    return read;
}

/* Opening a GPU takes longer than counting a photo, and the CPU counts faster than a file is read. */
static vkhist_pick pick_for_files(const struct options *options)
{
    if (options->device_text)
        return options->device.pick;
    return options->profile_path ? VKHIST_PICK_VULKAN
           : options->strategy   ? VKHIST_PICK_BEST
                                 : VKHIST_PICK_CPU;
}

static bool open_picked(const struct options *options, vkhist_pick pick, vkhist_context **context,
                        vkhist_facts *facts)
{
    vkhist_options device = options->device;
    device.pick = pick;
    *facts = (vkhist_facts){.struct_size = sizeof *facts};
    vkhist_status status = vkhist_create(&device, context);
    if (status.code == VKHIST_OK)
        status = vkhist_get_facts(*context, facts);
    if (status.code == VKHIST_OK)
        return true;
    /* The parser has checked all the other options, so these two codes are the library's verdict on a
     * profile. */
    if (options->profile_path && (status.code == VKHIST_INVALID || status.code == VKHIST_UNSUPPORTED))
        return FAILED("--profile %s: %s", options->profile_path, status.message);
    if (options->device_text)
        return FAILED("%s %s: %s", options->device_flag, options->device_text, status.message);
    return FAILED("%s; --device cpu needs no Vulkan", status.message);
}

bool open_device(const struct options *options, vkhist_context **context, vkhist_facts *facts)
{
    return open_picked(options, pick_for_files(options), context, facts);
}

bool open_gpu_device(const struct options *options, const char *purpose, vkhist_context **context,
                     vkhist_facts *facts)
{
    if (!open_picked(options, options->device.pick, context, facts))
        return false;
    if (facts->kind != VKHIST_DEVICE_CPU)
        return true;
    vkhist_destroy(*context);
    *context = NULL;
    return FAILED("there is no Vulkan device to %s", purpose);
}

void print_facts(const vkhist_facts *facts)
{
    static const char *const kinds[] = {
        [VKHIST_DEVICE_SOFTWARE] = "software, on the CPU",
        [VKHIST_DEVICE_OTHER] = "virtual or other",
        [VKHIST_DEVICE_INTEGRATED] = "integrated GPU",
        [VKHIST_DEVICE_DISCRETE] = "discrete GPU",
    };
    printf("   kind            %s\n", kinds[facts->kind]);
    printf("   vendor, device  0x%04" PRIx32 ", 0x%04" PRIx32 "\n", facts->vendor_id, facts->device_id);
    printf("   driver          %s\n", facts->driver[0] ? facts->driver : "not reported");
    printf("   Vulkan          %" PRIu32 ".%" PRIu32 ".%" PRIu32 "\n", facts->api_version >> 22 & 0x7f,
           facts->api_version >> 12 & 0x3ff, facts->api_version & 0xfff);
    if (facts->compute_units)
        printf("   compute units   %" PRIu32 "\n", facts->compute_units);
    printf("   subgroup size   %" PRIu32, facts->min_subgroup_size);
    if (facts->max_subgroup_size != facts->min_subgroup_size)
        printf(" to %" PRIu32, facts->max_subgroup_size);
    printf(", with operations 0x%" PRIx32, facts->subgroup_operations);
    printf("\n   rounding        %s", facts->rounds_to_even ? "to the nearest even" : "as the device likes");
    printf("\n   workgroup size  up to %" PRIu32 "\n", facts->max_workgroup_size);
    printf("   shared memory   %" PRIu32 " bytes\n", facts->shared_size);
    printf("   buffer range    %" PRIu64 " bytes\n", facts->max_buffer_range);
    printf("   memory          %" PRIu64 " MiB\n", facts->memory_size >> 20);
    printf("   host input      %s\n", facts->import_alignment ? "read where it lies" : "copied");
}

void report_fallback(const struct options *options, const vkhist_facts *facts)
{
    if (facts->kind == VKHIST_DEVICE_CPU && pick_for_files(options) != VKHIST_PICK_CPU)
        report("there is no Vulkan device, so the CPU counted");
}

enum exit_code command_devices(const struct options *options)
{
    (void)options;
    vkhist_facts facts[MAX_DEVICES] = {{.struct_size = sizeof facts[0]}};
    uint32_t count = 0;
    vkhist_status status = vkhist_list_devices(facts, MAX_DEVICES, &count);
    if (status.code != VKHIST_OK) {
        report("%s", status.message);
        return EXIT_FAILED;
    }
    for (uint32_t i = 0; i < count && i < MAX_DEVICES; i++) {
        printf("%" PRIu32 ": %s\n", i, facts[i].name);
        print_facts(&facts[i]);
    }
    printf("cpu: the library's CPU code%s\n", count == 0 ? "; there is no Vulkan device" : "");
    return EXIT_DONE;
}
