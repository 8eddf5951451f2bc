/* The bytes of a file or a pipe, whose first few can be looked at before they are read. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#define UNKNOWN_SIZE UINT64_MAX

/* Of an array that is read whole, and of a picture's file from a pipe: 2^30 pixels of four doubles. */
#define MAX_WHOLE_SIZE (UINT64_C(1) << 35)

struct input {
    const char *name;
    FILE *file;
    uint64_t size; /* UNKNOWN_SIZE for a pipe */
    unsigned char head[64];
    size_t head_size, head_read;
    off_t mark;
    FILE *copy; /* of what a marked pipe has given */
};

/* Each reports its own failure. "-" is standard input. Close the input whether or not it opened. */
bool input_open(struct input *input, const char *path);

/* `*got` is under `size` only at the end of the input. */
bool input_read(struct input *input, void *to, size_t size, size_t *got);

/* For what is read whole, in bytes. A line ends at CR or LF. */
struct input_limits {
    const char *of_what;
    uint64_t size;
    size_t line; /* 0 if there are no lines */
};

/* Zero bytes: enough to end a string in any encoding. */
#define INPUT_PADDING 4

/* Reads all that is left, with INPUT_PADDING zeros after it, and stops as soon as it passes a limit. The
 * caller frees `*bytes`, whether or not this succeeds. */
bool input_read_all(struct input *input, struct input_limits limits, unsigned char **bytes, size_t *size);

/* All of a named file, with no memory taken for it; NULL for a pipe, or where that cannot be done. */
const unsigned char *input_map(const struct input *input);
void input_unmap(const struct input *input, const unsigned char *bytes);

/* Once it has been read to the end, a marked input can go back to the mark. */
bool input_mark(struct input *input);
bool input_rewind(struct input *input);

bool input_starts_with(const struct input *input, const char *signature, size_t length);
void input_close(struct input *input);
