/* The bytes of a file or a pipe, whose first few can be looked at before they are read.
 * Whatever returns a bool reports its own failure, unless it is a question. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#define UNKNOWN_SIZE UINT64_MAX

/* Of what is held in memory at once, and of a pipe that is read by pages: 2^30 pixels of four doubles. */
#define MAX_HELD_SIZE (UINT64_C(1) << 35)

struct input {
    const char *name;
    FILE *file;
    bool is_pipe;  /* or anything else that cannot be opened again */
    uint64_t size; /* UNKNOWN_SIZE until it can seek */
    off_t origin;  /* where in `file` its first byte is */
    unsigned char head[132];
    size_t head_size;
    uint64_t taken; /* bytes that input_read has given of a pipe */
    char *held;     /* the memory behind `file`, if any */
};

/* "-" is standard input. Close the input whether or not it opened. */
bool input_open(struct input *input, const char *path);
void input_close(struct input *input);

bool input_starts_with(const struct input *input, const char *signature, size_t length);

/* `*got` is under `size` only at the end of the input. */
bool input_read(struct input *input, void *to, size_t size, size_t *got);

/* For what is read whole, in bytes. A line ends at CR or LF. */
struct input_limits {
    const char *of_what;
    uint64_t size;
    size_t line;
};

/* Zero bytes: enough to end a string in any encoding. */
#define INPUT_PADDING 4

/* Reads all that is left, with INPUT_PADDING zeros after it, and stops as soon as it passes a limit. The
 * caller frees `*bytes`, whether or not this succeeds. */
bool input_read_all(struct input *input, struct input_limits limits, unsigned char **bytes, size_t *size);

enum spooling {
    FOR_PASSES, /* of any size, in TMPDIR */
    FOR_PAGES   /* up to MAX_HELD_SIZE; a small one stays in memory */
};

/* Copies what is left of a pipe, so that the input can seek in it. */
bool input_spool(struct input *input, enum spooling purpose);

/* These three are for an input that can seek, and report nothing. The last returns the bytes that it got. */
bool input_seek(const struct input *input, uint64_t offset);
uint64_t input_offset(const struct input *input);
size_t input_read_at(const struct input *input, uint64_t offset, void *to, size_t size);

/* Whether no read has failed, and the file has the size that it had. Ask before blaming its contents. */
bool input_is_intact(const struct input *input);
