/* Asks the system what kind of memory lies at an address. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether all of it is ordinary writable memory, with no file behind it and no hole in it. A driver pins
 * pages for writing, and may put that off until a submission, where a failure would lose the device. */
bool vkhist_pages_are_plain(const void *start, size_t size);
