/* A user's first program. It is C and C++ at once. */
#include <vkhist.h>

#include <stdio.h>
#include <string.h>

/* clang-format off */
#ifdef __cplusplus
#define ZEROED {}
#else
#define ZEROED {0}
#endif
/* clang-format on */

int main(void)
{
    const char text[] = "abracadabra";
    uint64_t counts[256];
    vkhist_options options = ZEROED;
    vkhist_desc desc = ZEROED;
    vkhist_arrays arrays = ZEROED;
    options.pick = VKHIST_PICK_VULKAN;
    desc.width = strlen(text);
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
