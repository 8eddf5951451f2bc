/* Numbers as people write them. */
#pragma once

#include "read/text/rows.h"

/* `mark` is the decimal point or the decimal comma; the other may group thousands. An empty cell, and a word
 * for a missing value, are NaN. `value` may be NULL. */
bool read_number(struct text_cell cell, char mark, double *value);

/* Whether the cell is a whole number that `value`, as read_number gave it, is only near to. */
bool is_rounded_integer(struct text_cell cell, char mark, double value);

/* With either mark; an empty cell is none. */
bool is_number(struct text_cell cell);

bool has_number(const struct text_row *row);

/* Such as #DIV/0!, #NAME? and #NV: each language has its own. */
bool is_formula_error(struct text_cell cell);

/* Whether the row is a comment, or other words after a "#". */
bool is_remark(const struct text_row *row);

/* In any letter case. */
bool cell_is(struct text_cell cell, const char *word);
