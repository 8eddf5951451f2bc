/* Temporary files that no signal leaves behind. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

/* A file in TMPDIR that has no name. NULL, with errno set, if it cannot be made. */
FILE *temporary_unnamed(void);

/* Copies all of such a file. It fails, with errno set, only if that cannot be read: check `to` for errors. */
bool temporary_copy(FILE *from, FILE *to);

/* A file in `folder`, or NULL with errno set. A signal removes it until temporary_forget is called. */
FILE *temporary_named(const char *folder, char path[PATH_MAX]);
void temporary_forget(char path[PATH_MAX]);

/* Between these, a signal that would end the program waits. */
void signals_hold(void);
void signals_release(void);
