/* Splits text into rows of cells, as RFC 4180 does, but with any delimiter and any line end. */
#pragma once

#include "args/options.h"

/* As many as a spreadsheet has. */
#define MAX_COLUMNS 16384

/* Without its quotes and the space around it. Quotes inside are still doubled. */
struct text_cell {
    const char *text;
    size_t length;
    bool quoted;
};

/* A place in the text. */
struct cursor {
    const char *at;
    size_t line; /* from 1 */
    char delimiter;
};

struct text_row {
    size_t line;
    size_t cell_count;
    size_t width;      /* up to the last cell that is not empty */
    size_t filled;     /* cells that are not empty */
    bool is_comment;   /* it began with "# ", which is left out */
    const char *error; /* why it cannot be read, or NULL */
    struct text_cell cells[MAX_COLUMNS];
};

/* Skips rows that have only empty cells. Returns false at the end of the text. */
bool next_row(struct cursor *cursor, struct text_row *row);

/* An empty one past the row's width. */
struct text_cell cell_at(const struct text_row *row, size_t column);

/* Writes as much of the cell's own text as fits in whole characters, and a 0. */
void cell_text(struct text_cell cell, char *to, size_t capacity);
