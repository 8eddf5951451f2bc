#include "base/heap.h"

#include <stdlib.h>

void *vkhist_heap_zeroed(size_t count, size_t size)
{
    return calloc(count, size);
}

void vkhist_heap_free(void *memory)
{
    free(memory);
}
