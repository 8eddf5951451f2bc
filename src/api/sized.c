#include "api/sized.h"

#include "base/numbers.h"
#include "base/status.h"

#include <inttypes.h>
#include <string.h>

/* Anything larger is a field that was never set. */
#define MAX_STRUCT_SIZE 4096

vkhist_status vkhist_sized_check(const void *theirs, size_t first_size, const char *name)
{
    if (!theirs)
        return FAIL(VKHIST_INVALID, "%s is NULL", name);
    uint32_t size = *(const uint32_t *)theirs;
    if (size < first_size || size > MAX_STRUCT_SIZE)
        return FAIL(VKHIST_INVALID, "%s.struct_size is %" PRIu32 "; set it to the struct's sizeof", name,
                    size);
    return SUCCESS;
}

vkhist_status vkhist_sized_read(void *ours, size_t our_size, const void *theirs, size_t first_size,
                                const char *name)
{
    TRY(vkhist_sized_check(theirs, first_size, name));
    size_t their_size = *(const uint32_t *)theirs;
    for (size_t i = our_size; i < their_size; i++) {
        if (((const unsigned char *)theirs)[i] != 0)
            return FAIL(VKHIST_UNSUPPORTED, "%s sets a field that vkhist " VKHIST_VERSION " does not have",
                        name);
    }
    memset(ours, 0, our_size);
    memcpy(ours, theirs, (size_t)min_u64(our_size, their_size));
    return SUCCESS;
}

void vkhist_sized_write(void *theirs, uint32_t their_size, const void *ours, size_t our_size)
{
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, (size_t)min_u64(our_size, their_size));
    memcpy(theirs, &their_size, sizeof their_size);
}
