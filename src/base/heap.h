/* The library's only way to the C library's heap. The tests link their own, which counts and can fail. */
#pragma once

#include <stddef.h>

/* As calloc and free. */
void *vkhist_heap_zeroed(size_t count, size_t size);
void vkhist_heap_free(void *memory);
