/* Reads UTF-8. */
#ifndef TOOLS_COMMON_UTF8_H
#define TOOLS_COMMON_UTF8_H

#include <stddef.h>
#include <stdint.h>

struct character {
    uint32_t code;
    size_t length; /* 0 if the bytes are not UTF-8 */
};

struct character utf8_character(const char *text);

#endif
