/* Writes text that came from a user's file, so that it stays text in each format. */
#pragma once

#include <stdio.h>

enum escaping {
    AS_TERMINAL,
    AS_XML,
    AS_JSON,
    AS_CSV
};

/* Writes no quotes around it. Bytes that are not UTF-8 become the replacement character. */
void write_escaped(FILE *to, const char *text, enum escaping as);
