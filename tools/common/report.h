/* Everything that the tool says on standard error. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_LIKE __attribute__((format(__MINGW_PRINTF_FORMAT, 1, 2)))
#else
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))
#endif

/* Prints "vkhist: " and the message as one line. */
PRINTF_LIKE void report(const char *format, ...);

/* Reports, and is false. */
#define FAILED(...) (report(__VA_ARGS__), false)

/* Shows a bar once the work has gone on for a moment, if standard error is a terminal.
 * A negative fraction is an unknown one. */
void progress_show(double fraction, const char *label);
void progress_clear(void);

double seconds_now(void);
