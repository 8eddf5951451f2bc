#include "read/input.h"

#include "report.h"
#include "types.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool input_read_all(struct input *input, unsigned char **bytes, size_t *size)
{
    *bytes = NULL;
    *size = 0;
    for (size_t capacity = 1 << 20;; capacity *= 2) {
        unsigned char *larger = realloc(*bytes, capacity);
        if (!larger)
            return FAILED("%s: out of memory", input->name);
        *bytes = larger;
        size_t got = 0;
        if (!input_read(input, larger + *size, capacity - *size, &got))
            return false;
        *size += got;
        if (*size < capacity)
            return true;
    }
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
