/* Columns of numbers from CSV or other text, as f64. */
#include "common/report.h"
#include "read/formats.h"
#include "read/page.h"
#include "read/text/sheet.h"
#include "read/text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum {
    POINT,
    COMMA,
    MARKS
};

static const char marks[MARKS] = {'.', ','};

/* A cell, for a message. */
struct example {
    size_t line; /* 0 if there is none */
    char text[48];
};

/* What a column's cells say of its decimal mark. */
struct evidence {
    struct example needs[MARKS]; /* a cell that is a number only with this mark */
    struct example takes_both;   /* one that is a different number with each, such as 1,234 */
};

static struct example example_of(const struct text_row *row, struct text_cell cell)
{
    struct example example = {.line = row->line};
    cell_text(cell, example.text, sizeof example.text);
    return example;
}

static void note_decimal_mark(struct evidence *evidence, const struct text_row *row, struct text_cell cell)
{
    if (!memchr(cell.text, '.', cell.length) && !memchr(cell.text, ',', cell.length))
        return;
    const bool point = read_number(cell, '.', NULL);
    const bool comma = read_number(cell, ',', NULL);
    struct example *example = point && comma ? &evidence->takes_both : &evidence->needs[comma];
    if ((point || comma) && example->line == 0)
        *example = example_of(row, cell);
}

static bool next_data_row(struct sheet *sheet, struct cursor *cursor)
{
    while (next_row(cursor, &sheet->row)) {
        if (!is_remark(&sheet->row) || sheet->row.error)
            return true;
    }
    return false;
}

static bool check_row(const struct sheet *sheet, size_t first_width)
{
    const struct text_row *row = &sheet->row;
    if (row->error)
        return FAILED("%s: line %zu: %s", sheet->name, row->line, row->error);
    /* Between spaces, a missing cell moves all those after it. */
    const bool is_short = sheet->start.delimiter == SPACES && row->width != first_width;
    if (is_short ||
        (sheet->width != 0 && row->width > sheet->width && row->cell_count != sheet->header_cells))
        return FAILED(
            "%s: line %zu is ambiguous: it has %zu cells where the table has %zu; a cell with a delimiter "
            "in it needs quotes",
            sheet->name, row->line, row->width, is_short ? first_width : sheet->width);
    for (size_t channel = 0; channel < sheet->channels; channel++) {
        if (sheet->columns[channel] >= row->cell_count)
            return FAILED("%s: line %zu ends before column %zu", sheet->name, row->line,
                          sheet->columns[channel]);
    }
    return true;
}

/* A spreadsheet's last row often sums the others. */
static bool is_total(const struct text_row *row)
{
    static const char *const words[] = {"total", "total:", "totals", "grand total", "sum", "sum:"};
    for (size_t column = 0; column < row->width; column++) {
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            if (cell_is(row->cells[column], words[i]))
                return true;
        }
    }
    return false;
}

static bool scan_rows(struct sheet *sheet, struct evidence *evidence, size_t *rows)
{
    size_t first_width = 0;
    struct cursor last = sheet->start;
    for (struct cursor cursor = last, before = last; next_data_row(sheet, &cursor);
         ++*rows, before = cursor) {
        first_width = *rows == 0 ? sheet->row.width : first_width;
        sheet->width = sheet->width ? sheet->width : sheet->row.cell_count;
        if (!check_row(sheet, first_width))
            return false;
        for (uint32_t channel = 0; channel < sheet->channels; channel++)
            note_decimal_mark(&evidence[channel], &sheet->row, cell_at(&sheet->row, sheet->columns[channel]));
        last = before;
    }
    if (*rows > 1 && next_data_row(sheet, &last) && is_total(&sheet->row))
        return FAILED(
            "%s: line %zu is ambiguous: it may be a total of the rows above; remove it, or its label",
            sheet->name, sheet->row.line);
    return true;
}

static struct evidence marks_of_all_columns(struct sheet *sheet)
{
    struct evidence evidence = {0};
    for (struct cursor cursor = sheet->start; next_data_row(sheet, &cursor);) {
        for (size_t column = 0; column < sheet->row.width; column++)
            note_decimal_mark(&evidence, &sheet->row, sheet->row.cells[column]);
    }
    return evidence;
}

static bool choose_mark(struct sheet *sheet, const struct evidence *own, char *mark)
{
    const struct example *needs = own->needs;
    *mark = sheet->as->decimal;
    if (*mark)
        return true;
    if (needs[POINT].line && needs[COMMA].line)
        return FAILED(
            "%s: is ambiguous: line %zu has a decimal point in '%s', and line %zu a decimal comma in '%s'",
            sheet->name, needs[POINT].line, needs[POINT].text, needs[COMMA].line, needs[COMMA].text);
    *mark = marks[needs[COMMA].line != 0];
    if (needs[POINT].line || needs[COMMA].line || !own->takes_both.line)
        return true;

    const struct evidence all = marks_of_all_columns(sheet);
    *mark = marks[all.needs[COMMA].line != 0];
    if (!all.needs[POINT].line != !all.needs[COMMA].line)
        return true;
    /* Only where semicolons hint at decimal commas is there a doubt about 1.234. */
    if (*mark == '.' && !strchr(all.takes_both.text, ',') && !strchr(own->takes_both.text, ',') &&
        sheet->start.delimiter != ';')
        return true;
    return FAILED("%s: line %zu is ambiguous: '%s' may have decimals or thousands; give --decimal point or "
                  "--decimal comma",
                  sheet->name, own->takes_both.line, own->takes_both.text);
}

static bool read_columns(struct sheet *sheet, const char *column_marks, double *values)
{
    for (struct cursor cursor = sheet->start; next_data_row(sheet, &cursor);) {
        for (uint32_t channel = 0; channel < sheet->channels; channel++, values++) {
            const struct text_cell cell = cell_at(&sheet->row, sheet->columns[channel]);
            if (!read_number(cell, column_marks[channel], values))
                return FAILED("%s: line %zu: '%s' in column %zu is not a number%s", sheet->name,
                              sheet->row.line, example_of(&sheet->row, cell).text, sheet->columns[channel],
                              !is_number(cell)     ? ""
                              : sheet->as->decimal ? " that fits --decimal and a double"
                                                   : " that fits a double");
            if (is_rounded_integer(cell, column_marks[channel], *values))
                return FAILED("%s: line %zu: '%s' is counted as f64, and is past the limit of 2^53",
                              sheet->name, sheet->row.line, example_of(&sheet->row, cell).text);
        }
    }
    return true;
}

/* A table is one page of one row, and the source's state has all of it. */
static bool read_page(struct source *source, uint64_t index)
{
    const struct page page = page_at(source, index, 0);
    page_put(source, &page, (struct run){.count = source->width, .samples = source->state});
    return true;
}

static bool read_sheet(struct source *source, struct sheet *sheet)
{
    struct evidence evidence[VKHIST_MAX_CHANNELS] = {0};
    char column_marks[VKHIST_MAX_CHANNELS] = {0};
    size_t rows = 0;
    if (!find_delimiter(sheet) || !find_header(sheet) || !scan_rows(sheet, evidence, &rows))
        return false;
    if (rows == 0 && sheet->as->column_count == 0)
        return FAILED("%s: has no numbers; raw samples need --type", sheet->name);
    for (uint32_t channel = 0; channel < sheet->channels; channel++) {
        if (!choose_mark(sheet, &evidence[channel], &column_marks[channel]))
            return false;
    }
    source->type = VKHIST_F64;
    source->meaning.colours = sheet->channels < 3 ? 1 : 3;
    source->width = rows;
    source->height = source->images = 1;
    source->state = calloc(rows * sheet->channels + 1, sizeof(double));
    if (!source->state)
        return FAILED("%s: out of memory for %zu rows", sheet->name, rows);
    return read_columns(sheet, column_marks, source->state);
}

static bool open_table(struct source *source)
{
    if (!source_set_channels(source, source->as.column_count ? source->as.column_count : 1))
        return false;
    char *text = read_text(&source->input, source->as.encoding);
    if (!text)
        return false;
    struct sheet *sheet = calloc(1, sizeof *sheet);
    bool decoded = sheet || FAILED("%s: out of memory", source->input.name);
    if (decoded) {
        sheet->name = source->input.name;
        sheet->as = &source->as;
        sheet->start = (struct cursor){.at = text, .line = 1};
        sheet->names = source->names;
        decoded = read_sheet(source, sheet);
    }
    free(sheet);
    free(text);
    return decoded;
}

const struct file_reader table_reader = {.open = open_table, .read_page = read_page};
