#include "common/utf8.h"

#include <stdbool.h>

struct character utf8_character(const char *text)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *c = (const unsigned char *)text;
    size_t length = *c < 0x80 ? 1 : *c < 0xc0 ? 0 : *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : *c < 0xf8 ? 4 : 0;
    uint32_t code = length == 1 ? *c : *c & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80)
            return (struct character){0};
        code = code << 6 | (c[i] & 0x3fU);
    }
    bool wrong = code < lowest[length] || (code >= 0xd800 && code < 0xe000) || code > 0x10ffff;
    return (struct character){code, wrong ? 0 : length};
}
