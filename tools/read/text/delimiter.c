/* Finds a table's delimiter: one that splits most rows so that some cell is a number. */
#include "common/report.h"
#include "read/text/sheet.h"

#include <string.h>
#include <strings.h>

/* In order of preference, since a later one can be inside the cells of an earlier one: "1,5;2,5" has two
 * cells. */
static const char candidates[] = {'\t', ';', '|', ',', SPACES};

static size_t rows_of_data(struct sheet *sheet, char delimiter)
{
    struct cursor cursor = {sheet->start.at, 1, delimiter};
    size_t found = 0;
    for (size_t sampled = 0; sampled < SAMPLED_ROWS && next_row(&cursor, &sheet->row);) {
        /* Split at spaces, a remark such as "#run 17" has a number. */
        if (is_remark(&sheet->row) || (delimiter == SPACES && sheet->row.cells[0].text[0] == '#'))
            continue;
        sampled++;
        const bool is_split = (delimiter == SPACES ? sheet->row.width : sheet->row.cell_count) > 1;
        found += has_number(&sheet->row) && (is_split || delimiter == NO_DELIMITER);
    }
    return found;
}

static bool asks_for_a_later_column(const struct read_as *as)
{
    return as->column_count > 1 ||
           (as->column_count == 1 && as->columns[0][0] > '0' && as->columns[0][0] <= '9');
}

/* Each row, such as "1,5" or "1 500", is both one number and two. Only the header or a flag can tell. */
static bool resolve_one_or_two(struct sheet *sheet, char delimiter)
{
    struct cursor cursor = {sheet->start.at, 1, delimiter};
    size_t header_width = 0;
    while (next_row(&cursor, &sheet->row) && !has_number(&sheet->row)) {
        const size_t width = delimiter == SPACES ? sheet->row.width : sheet->row.cell_count;
        /* A remark may name the columns. One that is not split says nothing of them. */
        header_width = width > 1 || !is_remark(&sheet->row) ? width : header_width;
    }
    while (sheet->row.width < 2 && next_row(&cursor, &sheet->row)) {
    }
    const bool by_decimal = delimiter == ',' && sheet->as->decimal;
    if (header_width == 0 && !by_decimal && !asks_for_a_later_column(sheet->as))
        return FAILED(
            "%s: line %zu is ambiguous: it is one number, or two with %s between them; give --delimiter %s "
            "or --delimiter none",
            sheet->name, sheet->row.line, delimiter == ',' ? "a comma" : "a space",
            delimiter == ',' ? "comma" : "space");
    const bool is_one =
        by_decimal ? sheet->as->decimal == ',' : header_width == 1 && !asks_for_a_later_column(sheet->as);
    sheet->start.delimiter = (char)(is_one ? NO_DELIMITER : delimiter);
    return true;
}

/* Excel takes a first line such as "sep=;". */
static void take_sep_line(struct cursor *start)
{
    const char *line = start->at + (*start->at == '"');
    if (strncasecmp(line, "sep=", 4) != 0 || strcspn(line, "\"\r\n") != 5)
        return;
    start->delimiter = (char)(start->delimiter ? start->delimiter : line[4]);
    start->at = line + strcspn(line, "\r\n");
}

bool find_delimiter(struct sheet *sheet)
{
    sheet->start.delimiter = sheet->as->delimiter;
    take_sep_line(&sheet->start);
    if (sheet->start.delimiter)
        return true;
    const size_t unsplit = rows_of_data(sheet, NO_DELIMITER);
    size_t scores[COUNT_OF(candidates)];
    size_t best = 0;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        scores[i] = rows_of_data(sheet, candidates[i]);
        best = scores[i] > best ? scores[i] : best;
    }
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (2 * scores[i] <= best)
            continue;
        sheet->start.delimiter = candidates[i];
        const bool inside_numbers = candidates[i] == ',' || candidates[i] == SPACES;
        return inside_numbers && unsplit >= scores[i] ? resolve_one_or_two(sheet, candidates[i]) : true;
    }
    /* No row has a number beside another cell, but the header may still have several. */
    sheet->start.delimiter = (char)(unsplit != 0 ? NO_DELIMITER : ',');
    return true;
}
