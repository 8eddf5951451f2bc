/* The public structs, which begin with their size so that releases can append to them. */
#ifndef VKHIST_API_SIZED_H
#define VKHIST_API_SIZED_H

#include "vkhist.h"

/* `last` is the last field that the struct had in the first release: no caller's struct is shorter. */
/* NOLINTNEXTLINE(bugprone-sizeof-expression): that field may be a pointer */
#define SIZE_THROUGH(type, last) (offsetof(type, last) + sizeof(((type *)0)->last))

#define READ_SIZED(type, last, ours, theirs)                                                                 \
    vkhist_sized_read(ours, sizeof(type), theirs, SIZE_THROUGH(type, last), #theirs)
#define CHECK_SIZED(type, last, theirs) vkhist_sized_check(theirs, SIZE_THROUGH(type, last), #theirs)

vkhist_status vkhist_sized_check(const void *theirs, size_t first_size, const char *name);

/* Copies the caller's struct. Fields that it lacks become zero; fields that we lack must be zero. */
vkhist_status vkhist_sized_read(void *ours, size_t our_size, const void *theirs, size_t first_size,
                                const char *name);

/* Fills a checked struct of the caller's, as far as it goes. Fields that we lack become zero. */
void vkhist_sized_write(void *theirs, uint32_t their_size, const void *ours, size_t our_size);

#endif
