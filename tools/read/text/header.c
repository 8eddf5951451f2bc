/* Finds the header among the title and the data, and the columns in it. */
#include "common/report.h"
#include "read/text/sheet.h"
#include "read/text/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NO_COLUMN SIZE_MAX

#define FIRST_YEAR 1800
#define LAST_YEAR 2100

/* What a row of data looks like: of the sampled rows with the most numbers, the last. */
struct typical {
    size_t width, numbers, last_number;
};

static struct typical find_typical(struct sheet *sheet)
{
    struct typical typical = {0};
    struct cursor cursor = sheet->start;
    for (size_t i = 0; i < SAMPLED_ROWS && next_row(&cursor, &sheet->row); i += !is_remark(&sheet->row)) {
        struct typical found = {.width = sheet->row.width};
        for (size_t column = 0; column < sheet->row.width && !sheet->row.is_comment; column++) {
            found.numbers += is_number(sheet->row.cells[column]);
            found.last_number = is_number(sheet->row.cells[column]) ? column : found.last_number;
        }
        if (found.numbers != 0 && found.numbers >= typical.numbers)
            typical = found;
    }
    return typical;
}

static bool is_index(const char *text)
{
    return strspn(text, "0123456789") == strlen(text);
}

/* An exact match beats one in another letter case. Sets `*twice` if two are equally good. */
static size_t column_named(const struct text_row *row, const char *name, bool *twice)
{
    size_t found = NO_COLUMN;
    int best = 0;
    for (size_t column = 0; column < row->width; column++) {
        char text[MAX_NAME_SIZE];
        cell_text(row->cells[column], text, sizeof text);
        /* Most cells are numbers, which have no letter case to fold. */
        const int match =
            strcmp(text, name) == 0 ? 2 : text[strspn(text, "0123456789+-.,")] && same_name(text, name);
        if (match != 0 && match >= best) {
            *twice = match == best;
            found = column;
            best = match;
        }
    }
    return found;
}

/* The header is the last row that has the name, before the first number in that name's column. */
static bool header_by_name(struct sheet *sheet, const char *name, struct cursor *header)
{
    size_t column = NO_COLUMN;
    struct cursor cursor = sheet->start;
    for (size_t i = 0; i < SAMPLED_ROWS; i += !is_remark(&sheet->row)) {
        const struct cursor before = cursor;
        if (!next_row(&cursor, &sheet->row) ||
            (!sheet->row.is_comment && is_number(cell_at(&sheet->row, column))))
            break;
        bool twice = false;
        const size_t found = column_named(&sheet->row, name, &twice);
        if (found != NO_COLUMN && (column == NO_COLUMN || !has_number(&sheet->row))) {
            column = found;
            *header = before;
        }
    }
    return column != NO_COLUMN;
}

/* Tells a header from a title, which has one cell. Split at spaces a title has many, so there the width must
 * match. */
static bool may_be_header(const struct sheet *sheet, const struct typical *typical)
{
    const struct text_row *row = &sheet->row;
    if (sheet->start.delimiter == SPACES || row->is_comment)
        return row->width == typical->width;
    return typical->width <= 1 || row->filled > 1 || row->cells[0].length == 0;
}

/* Whether the row has as many cells as a typical one, and no more of them are text. */
static bool is_like_data(const struct sheet *sheet, const struct typical *typical)
{
    const struct text_row *row = &sheet->row;
    size_t words = 0;
    for (size_t column = 0; column < row->width; column++)
        words += row->cells[column].length != 0 && !is_number(row->cells[column]);
    const bool is_full =
        sheet->start.delimiter == SPACES ? row->width == typical->width : row->cell_count >= typical->width;
    return is_full && words <= typical->width - typical->numbers;
}

/* Whether the row's numbers may all be names of columns: years, or a data frame's 0, 1, 2 after an empty
 * corner. */
static bool may_name_columns(const struct text_row *row)
{
    bool are_years = row->width > 1;
    bool count_up = row->cells[0].length == 0;
    for (size_t column = 0; column < row->width; column++) {
        const struct text_cell cell = row->cells[column];
        const long whole = strspn(cell.text, "0123456789") >= cell.length ? strtol(cell.text, NULL, 10) : -1;
        are_years = are_years && (!is_number(cell) || (whole >= FIRST_YEAR && whole <= LAST_YEAR));
        count_up = count_up && (column == 0 || whole == (long)column - 1);
    }
    return are_years || count_up;
}

/* Of the row that `cursor` is about to read, which looks like data. */
static bool may_be_header_of_numbers(struct sheet *sheet, struct cursor cursor)
{
    return next_row(&cursor, &sheet->row) && may_name_columns(&sheet->row) &&
           next_row(&cursor, &sheet->row) && !may_name_columns(&sheet->row);
}

static size_t word_count(struct text_cell cell)
{
    size_t words = 1;
    for (size_t i = 1; i < cell.length; i++)
        words += cell.text[i] == ' ' && cell.text[i - 1] != ' ';
    return words;
}

/* The best guess at the header so far. */
struct candidate {
    size_t line; /* 0 for none, or a comment */
    size_t width, words;
};

/* Whether a row of text could be the first of the data, with its only number damaged. In a single column,
 * only its length tells a title above the header from a header above such a row. */
static bool may_be_damaged(const struct text_row *row, const struct typical *typical, struct candidate above)
{
    const bool is_next = above.line != 0 && row->line == above.line + 1;
    for (size_t column = 0; column < row->width && !row->is_comment; column++) {
        if (is_formula_error(row->cells[column]))
            return true;
    }
    if (typical->width > 1 || row->is_comment)
        return is_next && typical->numbers == 1 && above.width >= typical->width;
    const struct text_cell cell = row->cells[0];
    const size_t signs = strspn(cell.text, "+-.(");
    return (word_count(cell) == 1 &&
            (cell.text[0] == '#' || (signs < cell.length && isdigit((unsigned char)cell.text[signs])))) ||
           (is_next && word_count(cell) >= above.words);
}

/* With no name to go by, the header is the last row before the data that may be one. If there is none, this
 * moves the start past the title. */
static bool header_by_place(struct sheet *sheet, const struct typical *typical, struct cursor *header)
{
    const struct text_row *row = &sheet->row;
    struct candidate found = {0};
    size_t doubtful_line = 0; /* a title with a number, if a header follows */
    struct cursor cursor = sheet->start;
    for (struct cursor before = cursor; next_row(&cursor, &sheet->row) && !row->error; before = cursor) {
        const bool is_numbered = has_number(row);
        const bool is_sparse = !is_numbered && !row->is_comment && !may_be_header(sheet, typical);
        if (found.line != 0 ? is_numbered || (is_sparse && sheet->start.delimiter != SPACES)
                            : is_numbered && is_like_data(sheet, typical)) {
            const size_t line = row->line;
            doubtful_line = !header->at && may_be_header_of_numbers(sheet, before) ? line : doubtful_line;
            break;
        }
        if (is_numbered && (sheet->start.delimiter != SPACES || row->width == typical->width))
            doubtful_line = doubtful_line ? doubtful_line : row->line;
        sheet->start = header->at ? sheet->start : cursor;
        if (is_numbered || !may_be_header(sheet, typical))
            continue;
        if (may_be_damaged(row, typical, found)) {
            doubtful_line = row->line;
            break;
        }
        *header = before;
        found = (struct candidate){row->is_comment ? 0 : row->line, row->width, word_count(row->cells[0])};
        doubtful_line = 0;
    }
    return doubtful_line == 0 || FAILED("%s: line %zu is ambiguous: it may be a header or data; give %s a "
                                        "name from the header, or add a header",
                                        sheet->name, doubtful_line, sheet->as->column_flag);
}

static bool report_columns(struct sheet *sheet, const struct typical *typical, const char *problem,
                           const char *advice)
{
    struct cursor header = {0};
    char list[400] = "";
    if (!header_by_place(sheet, typical, &header))
        return false;
    struct cursor cursor = header.at ? header : sheet->start;
    if (!next_row(&cursor, &sheet->row))
        return FAILED("%s: has no rows", sheet->name);
    for (size_t column = 0; column < sheet->row.width; column++) {
        char text[40];
        cell_text(sheet->row.cells[column], text, sizeof text);
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%zu '%s'", column ? ", " : "", column,
                 text);
    }
    return FAILED("%s: %s; line %zu has the columns %s%s", sheet->name, problem, sheet->row.line, list,
                  advice);
}

static bool report_missing(struct sheet *sheet, const struct typical *typical, const char *wanted)
{
    static const char latin_1[] =
        "; text that is not Unicode is read as Latin-1, so a name with the euro sign or "
        "the like needs --encoding windows-1252, or the file's own";
    char problem[MAX_NAME_SIZE + 64];
    snprintf(problem, sizeof problem, "%s: there is no column '%s'", sheet->as->column_flag, wanted);
    bool is_ascii = true;
    for (const char *c = wanted; *c; c++)
        is_ascii = is_ascii && (unsigned char)*c < 0x80;
    return report_columns(sheet, typical, problem, is_ascii || sheet->as->encoding ? "" : latin_1);
}

/* The sheet's row is the header, or the first row of data. */
static bool pick_columns(struct sheet *sheet, const struct typical *typical, bool has_header,
                         const char **missing)
{
    const struct read_as *as = sheet->as;
    const size_t width = sheet->row.width > typical->width ? sheet->row.width : typical->width;
    for (uint32_t i = 0; i < sheet->channels; i++) {
        size_t column = as->column_count == 0      ? typical->last_number
                        : is_index(as->columns[i]) ? (size_t)strtoull(as->columns[i], NULL, 10)
                                                   : NO_COLUMN;
        bool twice = false;
        if (column >= width && as->column_count != 0)
            column = has_header ? column_named(&sheet->row, as->columns[i], &twice) : NO_COLUMN;
        if (twice)
            return FAILED("%s: line %zu is ambiguous: two columns are named '%s'; give %s an index",
                          sheet->name, sheet->row.line, as->columns[i], as->column_flag);
        if (column == NO_COLUMN) {
            *missing = as->columns[i];
            return false;
        }
        sheet->columns[i] = column;
        if (has_header && cell_at(&sheet->row, column).length != 0)
            cell_text(sheet->row.cells[column], sheet->names[i], MAX_NAME_SIZE);
        else if (width > 1)
            snprintf(sheet->names[i], MAX_NAME_SIZE, "column %zu", column);
    }
    return true;
}

/* The first name among the columns asked for. An index past the table may be one too, such as a year. */
static const char *first_name(const struct read_as *as, const struct typical *typical)
{
    for (uint32_t i = 0; i < as->column_count; i++) {
        if (!is_index(as->columns[i]) || strtoull(as->columns[i], NULL, 10) > typical->width + 1000)
            return as->columns[i];
    }
    return NULL;
}

bool find_header(struct sheet *sheet)
{
    const struct read_as *as = sheet->as;
    const struct typical typical = find_typical(sheet);
    const char *name = first_name(as, &typical);
    sheet->channels = as->column_count ? as->column_count : 1;
    if (as->column_count == 0 && typical.numbers > 1) {
        char problem[80];
        snprintf(problem, sizeof problem, "is ambiguous: several columns have numbers, so give %s",
                 as->column_flag);
        return report_columns(sheet, &typical, problem, "");
    }
    struct cursor header = {0};
    if (name && !header_by_name(sheet, name, &header))
        return report_missing(sheet, &typical, name);
    if (!name && !header_by_place(sheet, &typical, &header))
        return false;

    struct cursor cursor = header.at ? header : sheet->start;
    if (!next_row(&cursor, &sheet->row))
        return FAILED("%s: has no rows", sheet->name);
    if (sheet->row.error)
        return FAILED("%s: line %zu: %s", sheet->name, sheet->row.line, sheet->row.error);
    const char *missing = NULL;
    if (!pick_columns(sheet, &typical, header.at != NULL, &missing))
        return missing && report_missing(sheet, &typical, missing);
    if (header.at) {
        sheet->start = cursor;
        sheet->width = sheet->row.width;
        sheet->header_cells = sheet->row.cell_count;
    }
    return true;
}
