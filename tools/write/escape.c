#include "write/escape.h"

#include <string.h>
#include <unictype.h>
#include <unistr.h>

static void write_character(FILE *to, ucs4_t c, enum escaping as)
{
    uint8_t bytes[4];
    if (as == AS_TERMINAL && uc_is_cntrl(c))
        fputc('?', to);
    else if (as == AS_XML && (c < ' ' || c == 0xfffe || c == 0xffff))
        fputs("&#65533;", to); /* XML has no way to write these */
    else if (as == AS_XML && (c == '<' || c == '>' || c == '&'))
        fprintf(to, "&#%u;", c);
    else if (as == AS_JSON && (uc_is_cntrl(c) || c == '"' || c == '\\'))
        fprintf(to, "\\u%04x", c);
    else if (as == AS_CSV && c == '"')
        fputs("\"\"", to);
    else if (c < 0x80)
        putc_unlocked((int)c, to);
    else
        fwrite(bytes, 1, (size_t)u8_uctomb(bytes, c, sizeof bytes), to);
}

void write_escaped(FILE *to, const char *text, enum escaping as)
{
    for (const char *end = text + strlen(text); text < end;) {
        ucs4_t c = 0;
        text += u8_mbtouc(&c, (const uint8_t *)text, (size_t)(end - text));
        write_character(to, c, as);
    }
}
