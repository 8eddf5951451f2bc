/* A user's first program. It is C and C++ at once. */
#include <vkhist.h>

#include <stdio.h>
#include <string.h>

int main(void)
{
    const char text[] = "abracadabra";
    uint64_t counts[256];
    vkhist_options options;
    vkhist_desc desc;
    vkhist_arrays arrays;
    memset(&options, 0, sizeof options);
    memset(&desc, 0, sizeof desc);
    memset(&arrays, 0, sizeof arrays);
    options.struct_size = sizeof options;
    options.pick = VKHIST_PICK_VULKAN;
    desc.struct_size = sizeof desc;
    desc.width = strlen(text);
    arrays.struct_size = sizeof arrays;
    arrays.samples = text;
    arrays.samples_size = strlen(text);
    arrays.counts = counts;
    arrays.counts_size = sizeof counts;

    vkhist_context *context = NULL;
    vkhist_status status = vkhist_create(&options, &context);
    if (status.code == VKHIST_OK)
        status = vkhist_count(context, &desc, &arrays);
    vkhist_destroy(context);
    if (status.code != VKHIST_OK) {
        fprintf(stderr, "%s\n", status.message);
        return 1;
    }
    printf("a: %d\n", (int)counts[(unsigned char)'a']);
    return 0;
}
