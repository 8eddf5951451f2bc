/* Copies bytes that the device, and not this CPU, will read next, with stores that pass the cache by. */
#pragma once

#include <stddef.h>

void vkhist_copy_out(unsigned char *to, const unsigned char *from, size_t size);

/* Call it after the copies, before the device reads them. */
void vkhist_copy_finish(void);
