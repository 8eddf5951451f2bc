#include "read/text/encoding.h"

#include "common/report.h"
#include "common/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

/* No character of either encoding takes more in UTF-8, for each of its bytes. */
#define MAX_GROWTH 3

static bool is_utf16(const unsigned char *bytes, size_t size)
{
    return size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
}

static bool is_binary(unsigned char byte)
{
    return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
}

bool may_be_text(const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (is_binary(bytes[i]))
            return is_utf16(bytes, size);
    }
    return true;
}

static bool is_utf8(const char *text)
{
    for (size_t length = 1; *text && length != 0; text += length)
        length = utf8_character(text).length;
    return !*text;
}

/* Returns the bytes written, or SIZE_MAX. */
static size_t convert(const char *encoding, const unsigned char *bytes, size_t size, char *text)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return SIZE_MAX;
    char *from = (char *)bytes;
    char *to = text;
    size_t room = MAX_GROWTH * size;
    bool converted = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *to = 0;
    return converted ? (size_t)(to - text) : SIZE_MAX;
}

char *decode_text(const char *name, const unsigned char *bytes, size_t size)
{
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        bytes += 3;
        size -= 3;
    }
    char *text = malloc(MAX_GROWTH * size + 1);
    if (!text) {
        report("%s: %s", name, strerror(ENOMEM));
        return NULL;
    }
    memcpy(text, bytes, size);
    text[size] = 0;
    if (is_utf16(bytes, size) || !is_utf8(text))
        size = convert(is_utf16(bytes, size) ? "UTF-16" : "CP1252", bytes, size, text);
    if (size == strlen(text))
        return text;
    report("%s: is not text in UTF-8, UTF-16 or Windows-1252; raw samples need --type", name);
    free(text);
    return NULL;
}
