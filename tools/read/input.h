/* The bytes of a file or a pipe, whose first few can be looked at before they are read. */
#ifndef TOOLS_READ_INPUT_H
#define TOOLS_READ_INPUT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#define UNKNOWN_SIZE UINT64_MAX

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

/* Reads all that is left. The caller frees `*bytes`, whether or not this succeeds. */
bool input_read_all(struct input *input, unsigned char **bytes, size_t *size);

/* Once it has been read to the end, a marked input can go back to the mark. */
bool input_mark(struct input *input);
bool input_rewind(struct input *input);

bool input_starts_with(const struct input *input, const char *signature, size_t length);
void input_close(struct input *input);

#endif
