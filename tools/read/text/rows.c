#include "read/text/rows.h"

#include <string.h>
#include <unistr.h>

#define NO_BREAK_SPACE "\xc2\xa0"

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == 0;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool ends_cell(const struct cursor *cursor, char c)
{
    return ends_line(c) || (cursor->delimiter == SPACES ? is_blank(c) : c == cursor->delimiter);
}

static struct text_cell trimmed(const char *start, const char *end, bool quoted)
{
    while (start < end && (is_blank(*start) || strncmp(start, NO_BREAK_SPACE, 2) == 0))
        start += is_blank(*start) ? 1 : 2;
    while (start < end &&
           (is_blank(end[-1]) || (end - start >= 2 && strncmp(end - 2, NO_BREAK_SPACE, 2) == 0)))
        end -= is_blank(end[-1]) ? 1 : 2;
    return (struct text_cell){start, (size_t)(end - start), quoted};
}

static void skip_padding(struct cursor *cursor)
{
    while (is_blank(*cursor->at) && (cursor->delimiter == SPACES || *cursor->at != cursor->delimiter))
        cursor->at++;
}

/* Leaves the cursor after the closing quote, or at the end of the text. A comment ends with its line. */
static const char *skip_quoted(struct cursor *cursor, bool is_comment)
{
    for (const char *c = cursor->at + 1;; c++) {
        if ((is_comment ? ends_line(*c) : *c == 0) || (*c == '"' && *++c != '"')) {
            cursor->at = c;
            return c[-1] == '"' ? c - 1 : NULL;
        }
        cursor->line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    }
}

static struct text_cell take_cell(struct cursor *cursor, struct text_row *row)
{
    skip_padding(cursor);
    const char *start = cursor->at;
    if (*start == '"') {
        const char *closing = skip_quoted(cursor, row->is_comment);
        if (!closing || closing == start) {
            row->error = row->is_comment ? NULL : "a quote is never closed";
            return trimmed(start, cursor->at, false);
        }
        if (cursor->delimiter != SPACES)
            skip_padding(cursor);
        /* Otherwise the quotes are a part of the text. */
        if (ends_cell(cursor, *cursor->at))
            return trimmed(start + 1, closing, true);
    }
    while (!ends_cell(cursor, *cursor->at))
        cursor->at++;
    return trimmed(start, cursor->at, false);
}

static void take_row(struct cursor *cursor, struct text_row *row)
{
    row->line = cursor->line;
    row->width = row->filled = 0;
    row->error = NULL;
    row->is_comment = strncmp(cursor->at, "# ", 2) == 0;
    cursor->at += row->is_comment ? 2 : 0;
    for (size_t column = 0;; column++, cursor->at++) {
        const struct text_cell cell = take_cell(cursor, row);
        if (column < MAX_COLUMNS) {
            row->cells[column] = cell;
            row->cell_count = column + 1;
            row->width = cell.length ? column + 1 : row->width;
            row->filled += cell.length != 0;
        } else if (cell.length != 0) {
            row->error = "the limit is 16384 columns";
        }
        if (ends_line(*cursor->at))
            break;
    }
    cursor->at += *cursor->at == '\r';
    cursor->at += *cursor->at == '\n';
    cursor->line++;
}

bool next_row(struct cursor *cursor, struct text_row *row)
{
    while (*cursor->at) {
        take_row(cursor, row);
        if (row->filled != 0 || row->error)
            return true;
    }
    return false;
}

struct text_cell cell_at(const struct text_row *row, size_t column)
{
    return column < row->width ? row->cells[column] : (struct text_cell){.text = ""};
}

void cell_text(struct text_cell cell, char *to, size_t capacity)
{
    size_t written = 0;
    for (size_t i = 0; i < cell.length;) {
        const size_t length = (size_t)u8_strmblen((const uint8_t *)cell.text + i);
        if (written + length >= capacity)
            break;
        memcpy(to + written, cell.text + i, length);
        written += length;
        i += length + (cell.quoted && cell.text[i] == '"');
    }
    to[written] = 0;
}
