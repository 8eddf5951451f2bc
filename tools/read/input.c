#include "read/input.h"

#include "report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool input_open(struct input *input, const char *path)
{
    bool standard = strcmp(path, "-") == 0;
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

bool input_read(struct input *input, void *to, size_t size, size_t *got)
{
    unsigned char *bytes = to;
    for (*got = 0; *got < size && input->head_read < input->head_size; ++*got)
        bytes[*got] = input->head[input->head_read++];
    *got += fread(bytes + *got, 1, size - *got, input->file);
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

bool input_starts_with(const struct input *input, const char *signature)
{
    return input->head_size >= strlen(signature) && memcmp(input->head, signature, strlen(signature)) == 0;
}

void input_close(struct input *input)
{
    if (input->file && input->file != stdin)
        fclose(input->file);
    input->file = NULL;
}
