/* Any command line is parsed or refused. Its words are the input's lines. */
#include "args/parse.h"
#include "commands/commands.h"
#include "fuzz/fuzz.h"

#define MAX_WORDS 32

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *words[MAX_WORDS + 1] = {strdup("vkhist")};
    int count = 1;
    for (size_t at = 0; at < size && count < MAX_WORDS;) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        const size_t length = end ? (size_t)(end - data) - at : size - at;
        words[count++] = strndup((const char *)data + at, length);
        at += length + 1;
    }
    char *argv[MAX_WORDS + 1];
    memcpy((void *)argv, (const void *)words, sizeof argv);
    struct options options;
    if (options_parse(count, argv, commands, &options))
        REQUIRE(options.file_count < count);
    options_free(&options);
    while (count != 0)
        free(words[--count]);
    return 0;
}
