#include "read/input.h"

#include "common/paths.h"
#include "common/report.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_STEP (1 << 16)

bool input_open(struct input *input, const char *path)
{
    bool standard = is_standard(path);
    *input = (struct input){.name = standard ? "standard input" : path, .size = UNKNOWN_SIZE};
    input->file = standard ? stdin : fopen(path, "rb");
    if (!input->file)
        return FAILED("%s: %s", path, strerror(errno));
    struct stat status;
    if (fstat(fileno(input->file), &status) == 0 && S_ISREG(status.st_mode))
        input->size = (uint64_t)status.st_size;
    size_t got = 0;
    bool read = input_read(input, input->head, sizeof input->head, &got);
    input->head_size = got;
    return read;
}

static bool no_copy(const struct input *input)
{
    return FAILED("%s: an automatic range needs a temporary copy of a pipe: %s; set TMPDIR, or give --range",
                  input->name, strerror(errno));
}

bool input_mark(struct input *input)
{
    if (input->size != UNKNOWN_SIZE) {
        input->mark = ftello(input->file) - (off_t)(input->head_size - input->head_read);
        return true;
    }
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/vkhist-XXXXXX", folder && *folder ? folder : P_tmpdir);
    int descriptor = mkstemp(path);
    if (descriptor >= 0 && unlink(path) == 0)
        input->copy = fdopen(descriptor, "w+b");
    return input->copy || no_copy(input);
}

bool input_rewind(struct input *input)
{
    if (input->copy) {
        FILE *copy = input->copy;
        input->copy = NULL;
        input_close(input);
        input->file = copy;
    }
    input->head_read = input->head_size;
    return fseeko(input->file, input->mark, SEEK_SET) == 0 || FAILED("%s: %s", input->name, strerror(errno));
}

bool input_read(struct input *input, void *to, size_t size, size_t *got)
{
    unsigned char *bytes = to;
    for (*got = 0; *got < size && input->head_read < input->head_size; ++*got)
        bytes[*got] = input->head[input->head_read++];
    *got += fread(bytes + *got, 1, size - *got, input->file);
    if (input->copy && (fwrite(bytes, 1, *got, input->copy) != *got || fflush(input->copy) != 0))
        return no_copy(input);
    return !ferror(input->file) || FAILED("%s: %s", input->name, strerror(errno));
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
        if (limits.line != 0 && !lines_fit(*bytes + *size, got, limits.line, &line))
            return FAILED("%s: has a line past the limit of %zu MiB; raw samples need --type", input->name,
                          limits.line >> 20);
    }
}

const unsigned char *input_map(const struct input *input)
{
    if (input->file == stdin || input->size >= SIZE_MAX)
        return NULL;
    const void *bytes = mmap(NULL, (size_t)input->size, PROT_READ, MAP_PRIVATE, fileno(input->file), 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void input_unmap(const struct input *input, const unsigned char *bytes)
{
    munmap((void *)bytes, (size_t)input->size);
}

bool input_starts_with(const struct input *input, const char *signature, size_t length)
{
    return input->head_size >= length && memcmp(input->head, signature, length) == 0;
}

void input_close(struct input *input)
{
    if (input->file && input->file != stdin)
        fclose(input->file);
    if (input->copy)
        fclose(input->copy);
    input->file = input->copy = NULL;
}
