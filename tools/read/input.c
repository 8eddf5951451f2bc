#include "read/input.h"

#include "common/paths.h"
#include "common/report.h"
#include "common/temporary.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define READ_STEP (1 << 16)
#define SMALL_PIPE_SIZE (32 << 20)

bool input_open(struct input *input, const char *path)
{
    const bool standard = is_standard(path);
    *input = (struct input){.name = standard ? "standard input" : path, .size = UNKNOWN_SIZE};
    input->file = standard ? stdin : fopen(path, "rb");
    struct stat status;
    if (!input->file || fstat(fileno(input->file), &status) != 0)
        return FAILED("%s: %s", input->name, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAILED("%s: is a directory; to count its files apart, give --each", input->name);
    input->is_pipe = standard || !S_ISREG(status.st_mode);
    if (S_ISREG(status.st_mode)) {
        input->origin = ftello(input->file);
        input->size = (uint64_t)(status.st_size - input->origin);
    }
    input->head_size = fread(input->head, 1, sizeof input->head, input->file);
    return (!ferror(input->file) && (input->size == UNKNOWN_SIZE || input_seek(input, 0))) ||
           FAILED("%s: %s", input->name, strerror(errno));
}

void input_close(struct input *input)
{
    if (input->file && input->file != stdin)
        fclose(input->file);
    free(input->held);
    input->file = NULL;
    input->held = NULL;
}

bool input_starts_with(const struct input *input, const char *signature, size_t length)
{
    return input->head_size >= length && memcmp(input->head, signature, length) == 0;
}

bool input_is_intact(const struct input *input)
{
    struct stat status;
    if (ferror(input->file))
        return FAILED("%s: %s", input->name, strerror(errno));
    return input->size == UNKNOWN_SIZE || input->held || fstat(fileno(input->file), &status) != 0 ||
           (uint64_t)(status.st_size - input->origin) == input->size ||
           FAILED("%s: changed size while it was read", input->name);
}

bool input_read(struct input *input, void *to, size_t size, size_t *got)
{
    unsigned char *bytes = to;
    for (*got = 0; input->size == UNKNOWN_SIZE && *got < size && input->taken + *got < input->head_size;
         ++*got)
        bytes[*got] = input->head[input->taken + *got];
    *got += fread(bytes + *got, 1, size - *got, input->file);
    input->taken += *got;
    return *got == size || input_is_intact(input);
}

/* `*length` is that of the line so far. */
static bool lines_fit(const unsigned char *bytes, size_t size, size_t limit, size_t *length)
{
    for (size_t i = 0; i < size && *length <= limit; i++)
        *length = bytes[i] == '\n' || bytes[i] == '\r' ? 0 : *length + 1;
    return *length <= limit;
}

bool input_read_all(struct input *input, struct input_limits limits, unsigned char **bytes, size_t *size)
{
    *bytes = NULL;
    *size = 0;
    size_t capacity = 0;
    size_t line = 0;
    for (size_t got = READ_STEP;; *size += got) {
        if (*size > limits.size || (input->size != UNKNOWN_SIZE && input->size > limits.size))
            return FAILED("%s: is past the limit of %" PRIu64 " GiB for %s", input->name, limits.size >> 30,
                          limits.of_what);
        if (got < READ_STEP) {
            memset(*bytes + *size, 0, INPUT_PADDING);
            return true;
        }
        if (*size == capacity) {
            capacity = capacity ? 2 * capacity : READ_STEP;
            unsigned char *larger = capacity ? realloc(*bytes, capacity + INPUT_PADDING) : NULL;
            if (!larger)
                return FAILED("%s: out of memory", input->name);
            *bytes = larger;
        }
        if (!input_read(input, *bytes + *size, READ_STEP, &got))
            return false;
        if (!lines_fit(*bytes + *size, got, limits.line, &line))
            return FAILED("%s: has a line past the limit of %zu MiB; raw samples need --type", input->name,
                          limits.line >> 20);
    }
}

static bool copy_failed(const struct input *input, enum spooling purpose)
{
    return FAILED("%s: needs a temporary copy for %s: %s; set TMPDIR%s", input->name,
                  purpose == FOR_PAGES ? "its pages" : "an automatic range or quantiles", strerror(errno),
                  purpose == FOR_PAGES ? "" : ", or give --range and no --quantiles");
}

/* The first `got` bytes are in `step` already. */
static bool copy_rest(struct input *input, enum spooling purpose, char *step, size_t got, FILE *copy)
{
    while (got != 0) {
        if (purpose == FOR_PAGES && input->taken > MAX_HELD_SIZE)
            return FAILED("%s: is past the limit of %" PRIu64 " GiB for pages from a pipe", input->name,
                          MAX_HELD_SIZE >> 30);
        if (fwrite(step, 1, got, copy) != got || fflush(copy) != 0)
            return copy_failed(input, purpose);
        char label[64];
        snprintf(label, sizeof label, "%" PRIu64 " MiB copied", input->taken >> 20);
        progress_show(-1, label);
        if (!input_read(input, step, READ_STEP, &got))
            return false;
    }
    return true;
}

bool input_spool(struct input *input, enum spooling purpose)
{
    if (input->size != UNKNOWN_SIZE)
        return true;
    const uint64_t start = input->taken;
    const size_t first_size = purpose == FOR_PAGES ? SMALL_PIPE_SIZE : READ_STEP;
    char *step = malloc(first_size);
    size_t got = 0;
    bool copied = step ? input_read(input, step, first_size, &got) : FAILED("%s: out of memory", input->name);
    const bool stays = purpose == FOR_PAGES && got < first_size;
    /* fmemopen need not take a size of 0. */
    FILE *copy = !copied ? NULL : stays ? fmemopen(step, got + (got == 0), "rb") : temporary_unnamed();
    copied = copied && (copy || copy_failed(input, purpose)) &&
             (stays || copy_rest(input, purpose, step, got, copy));
    input_close(input);
    input->file = copy;
    input->origin = -(off_t)start;
    input->size = input->taken;
    if (stays)
        input->held = step;
    else
        free(step);
    return copied && (input_seek(input, start) || copy_failed(input, purpose));
}

bool input_seek(const struct input *input, uint64_t offset)
{
    return offset <= input->size && fseeko(input->file, input->origin + (off_t)offset, SEEK_SET) == 0;
}

uint64_t input_offset(const struct input *input)
{
    return (uint64_t)(ftello(input->file) - input->origin);
}

size_t input_read_at(const struct input *input, uint64_t offset, void *to, size_t size)
{
    return input_offset(input) == offset || input_seek(input, offset) ? fread(to, 1, size, input->file) : 0;
}
