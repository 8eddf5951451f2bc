#include "read/text/unicode.h"

#include "common/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <uniconv.h>
#include <unistr.h>

#define MAX_TEXT_SIZE (UINT64_C(1) << 33)

/* So many bytes tell text from the rest. */
#define TELLING_SIZE 64

/* 256 bytes for each of a spreadsheet's columns. */
#define MAX_LINE_SIZE (4 << 20)

static bool has_utf16_mark(const struct input *input)
{
    return input_starts_with(input, "\xff\xfe", 2) || input_starts_with(input, "\xfe\xff", 2);
}

static size_t utf8_mark_size(const uint8_t *padded)
{
    return strncmp((const char *)padded, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

bool looks_like_text(const struct input *input)
{
    for (const unsigned char *c = input->head;
         c < input->head + input->head_size && c < input->head + TELLING_SIZE; c++) {
        if (*c < ' ' && *c != '\t' && *c != '\n' && *c != '\r')
            return has_utf16_mark(input);
    }
    return true;
}

/* Whether `text`, made from `size` bytes and the padding, is valid and has only the padding's zeros. */
static bool is_whole_text(const uint8_t *text, size_t length, size_t size)
{
    size_t zeros = 0;
    while (zeros < INPUT_PADDING && zeros < length && text[length - 1 - zeros] == 0)
        zeros++;
    if (zeros == 0)
        return false;
    const size_t code_unit_size = INPUT_PADDING / zeros;
    return size % code_unit_size == 0 && u8_strlen(text) == length - zeros && !u8_check(text, length);
}

/* The padding is converted too. It ends the string, and it exposes a last character that is incomplete, which
 * libunistring would otherwise drop in silence. */
static char *convert(const struct input *input, const char *encoding, const uint8_t *padded, size_t size)
{
    const char *from = encoding ? encoding : has_utf16_mark(input) ? "UTF-16" : "autodetect_utf8";
    size_t length = 0;
    uint8_t *text = u8_conv_from_encoding(from, iconveh_error, (const char *)padded, size + INPUT_PADDING,
                                          NULL, NULL, &length);
    if (text && is_whole_text(text, length, size)) {
        /* UTF-16LE, and any other name that states the byte order, leaves the mark in the text. */
        const size_t mark = utf8_mark_size(text);
        return memmove(text, text + mark, length - mark);
    }
    if (!text && errno == EINVAL)
        report("--encoding: '%s' is unknown; 'iconv -l' lists the names, such as windows-1252", from);
    else if (!text && errno != EILSEQ)
        report("%s: %s", input->name, strerror(errno));
    else if (encoding)
        report("%s: is not text in %s, the --encoding given: some of its bytes are invalid in that",
               input->name, encoding);
    else
        report("%s: is not text in %s; another encoding needs --encoding, and raw samples need --type",
               input->name,
               has_utf16_mark(input) ? "UTF-16, though it has that signature" : "UTF-8 or Latin-1");
    free(text);
    return NULL;
}

char *read_text(struct input *input, const char *encoding)
{
    const struct input_limits limits = {"text", MAX_TEXT_SIZE, MAX_LINE_SIZE};
    uint8_t *bytes = NULL;
    size_t size = 0;
    char *text = NULL;
    if (input_read_all(input, limits, &bytes, &size)) {
        const size_t mark = utf8_mark_size(bytes);
        text = convert(input, encoding, bytes + mark, size - mark);
    }
    free(bytes);
    return text;
}

bool same_name(const char *a, const char *b)
{
    int order = 0;
    return u8_casecmp((const uint8_t *)a, strlen(a), (const uint8_t *)b, strlen(b), NULL, UNINORM_NFD,
                      &order) == 0 &&
           order == 0;
}
