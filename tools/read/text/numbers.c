#include "read/text/numbers.h"

#include "common/report.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The largest double has 309 digits before the point, and the smallest 1074 after it. */
#define MAX_LENGTH 1400

/* Copies a number into the form that strtod takes. */
struct scan {
    const char *at, *end;
    char plain[MAX_LENGTH + 1];
    size_t length;
};

bool cell_is(struct text_cell cell, const char *word)
{
    return cell.length == strlen(word) && strncasecmp(cell.text, word, cell.length) == 0;
}

/* Skips `token` if it comes next, and writes `as` unless that is 0. */
static bool take(struct scan *scan, const char *token, char as)
{
    const size_t length = strlen(token);
    if (*scan->at != *token || (size_t)(scan->end - scan->at) < length ||
        memcmp(scan->at, token, length) != 0)
        return false;
    scan->at += length;
    if (as)
        scan->plain[scan->length++] = as;
    return true;
}

static size_t take_digits(struct scan *scan)
{
    const char *start = scan->at;
    while (scan->at < scan->end && isdigit((unsigned char)*scan->at))
        scan->plain[scan->length++] = *scan->at++;
    return (size_t)(scan->at - start);
}

static void take_sign(struct scan *scan)
{
    if (!take(scan, "-", '-') && !take(scan, "\u2212", '-'))
        take(scan, "+", 0);
}

/* Returns false for a group that has not three digits. */
static bool take_groups(struct scan *scan, char mark)
{
    /* The last two are one typographic apostrophe: as itself, and as Windows-1252's reads in Latin-1. */
    const char *const separators[] = {
        mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2019", "\xc2\x92"};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        const char *start = scan->at;
        while (take(scan, separators[i], 0)) {
            if (take_digits(scan) != 3)
                return false;
        }
        if (scan->at != start)
            break;
    }
    return true;
}

static bool take_finite(struct scan *scan, char mark)
{
    const bool starts_with_zero = *scan->at == '0';
    size_t digits = take_digits(scan);
    if (digits >= 1 && digits <= 3 && !starts_with_zero && !take_groups(scan, mark))
        return false;
    if (take(scan, mark == '.' ? "." : ",", '.')) {
        const size_t decimals = take_digits(scan);
        /* A comma at either end is a delimiter. */
        if (mark == ',' && (digits == 0 || decimals == 0))
            return false;
        digits += decimals;
    }
    if (take(scan, "e", 'e') || take(scan, "E", 'e')) {
        take_sign(scan);
        if (take_digits(scan) == 0)
            return false;
    }
    return digits != 0 && scan->at == scan->end;
}

static bool read_word(struct text_cell word, bool negative, double *value)
{
    static const char *const missing[] = {"nan", "na", "n/a", "#n/a", "null", "none"};
    *value = negative ? -INFINITY : INFINITY;
    if (cell_is(word, "inf") || cell_is(word, "infinity") || cell_is(word, "\u221e"))
        return true;
    *value = NAN;
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        if (cell_is(word, missing[i]))
            return true;
    }
    return false;
}

bool read_number(struct text_cell cell, char mark, double *value)
{
    double unwanted = 0;
    double *result = value ? value : &unwanted;
    *result = NAN;
    if (cell.length == 0 || cell.length > MAX_LENGTH)
        return cell.length == 0;
    struct scan scan;
    scan.at = cell.text;
    scan.end = cell.text + cell.length;
    scan.length = 0;
    take_sign(&scan);
    const struct text_cell word = {.text = scan.at, .length = (size_t)(scan.end - scan.at)};
    const bool negative = scan.length != 0;
    if (!take_finite(&scan, mark))
        return read_word(word, negative, result);
    scan.plain[scan.length] = 0;
    *result = value ? strtod(scan.plain, NULL) : 0;
    return isfinite(*result);
}

bool is_rounded_integer(struct text_cell cell, char mark, double value)
{
    if (fabs(value) < 0x1p53 || !isfinite(value))
        return false;
    char typed[MAX_LENGTH + 1];
    size_t length = 0;
    for (const char *c = cell.text; c < cell.text + cell.length; c++) {
        if (*c == mark || *c == 'e' || *c == 'E')
            return false;
        if (isdigit((unsigned char)*c) && (*c != '0' || length != 0))
            typed[length++] = *c;
    }
    typed[length] = 0;
    char held[MAX_LENGTH + 1];
    snprintf(held, sizeof held, "%.0f", fabs(value));
    return strcmp(typed, held) != 0;
}

bool is_number(struct text_cell cell)
{
    return cell.length != 0 && (read_number(cell, '.', NULL) || read_number(cell, ',', NULL));
}

bool has_number(const struct text_row *row)
{
    for (size_t column = 0; column < row->width && !row->is_comment; column++) {
        if (is_number(row->cells[column]))
            return true;
    }
    return false;
}

bool is_formula_error(struct text_cell cell)
{
    if (cell.length == 0 || cell.text[0] != '#' || memchr(cell.text, ' ', cell.length))
        return false;
    return strchr("!?", cell.text[cell.length - 1]) ||
           (cell.length >= 3 && cell.length <= 4 && cell.text[1] == 'N' && strchr("/V", cell.text[2]));
}

bool is_remark(const struct text_row *row)
{
    const struct text_cell first = row->cells[0];
    return row->is_comment || (first.length != 0 && first.text[0] == '#' && !first.quoted &&
                               !is_formula_error(first) && !has_number(row));
}
