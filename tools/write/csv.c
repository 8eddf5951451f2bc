/* A row for each bin. Channels with the same bins are side by side, and others one after another. */
#include "common/report.h"
#include "write/escape.h"
#include "write/figures.h"

#include <inttypes.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* The histograms that share their rows. */
struct group {
    FILE *to;
    const struct histograms *result;
    struct histogram *members;
    struct tally *so_far; /* for each member */
    uint32_t size;
    bool has_open_line; /* which the next row ends */
};

/* A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. */
static void write_name(FILE *to, const char *name)
{
    const bool is_formula = *name && strchr("=+-@\t\r", *name);
    const char *quote = is_formula || strpbrk(name, ",;\"\t\r\n") ? "\"" : "";
    if (*quote)
        fputs(is_formula ? "\"'" : quote, to);
    write_escaped(to, name, AS_CSV);
    if (*quote)
        fputs(quote, to);
}

/* A number, which needs no quotes. There are so many that printf would take most of the time. */
static void write_cell(FILE *to, const char *text)
{
    for (putc_unlocked(',', to); *text; text++)
        putc_unlocked(*text, to);
}

static bool is_stacked(const struct histograms *result)
{
    return (result->own_axes || result->file) && !is_joint(result);
}

/* Whether a row has the figures of only one histogram. */
static bool has_one_member(const struct histograms *result)
{
    return is_stacked(result) || is_joint(result);
}

/* The headings so far, and a search tree of them. */
struct header {
    FILE *to;
    char (*headings)[MAX_NAME_SIZE + 32];
    size_t count;
    void *tree;
};

static int compare_headings(const void *first, const void *second)
{
    return strcmp(first, second);
}

/* A heading that is taken gets a number, as in "lo.1". */
static void write_heading(struct header *header, const char *name, const char *suffix)
{
    char *heading = header->headings[header->count];
    const int length = sprintf(heading, "%s%s%s", name, *suffix ? " " : "", suffix);
    for (unsigned number = 1; tfind(heading, &header->tree, compare_headings); number++)
        sprintf(heading + length, ".%u", number);
    tsearch(heading, &header->tree, compare_headings);
    fputs(header->count++ ? "," : "", header->to);
    write_name(header->to, heading);
}

static bool write_header(FILE *to, const struct histograms *result)
{
    const bool has_tiles = result->options->tile_columns;
    const struct {
        const char *heading;
        bool is_there;
    } own[] = {{"file", result->file},    {"image", result->options->batch}, {"tile_x", has_tiles},
               {"tile_y", has_tiles},     {"channel", is_stacked(result)},   {"bin", true},
               {"lo", !is_joint(result)}, {"hi", !is_joint(result)}};
    struct header header = {
        to, calloc(COUNT_OF(own) + (size_t)result->channels * FIGURES, sizeof *header.headings), 0, NULL};
    if (!header.headings)
        return false;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i].is_there)
            write_heading(&header, own[i].heading, "");
    }
    for (uint32_t i = 0; is_joint(result) && i < 2 * result->channels; i++)
        write_heading(&header, result->names[i / 2], i % 2 ? "hi" : "lo");
    for (uint32_t channel = 0; channel < (has_one_member(result) ? 1 : result->channels); channel++) {
        for (enum figure figure = 0; figure < FIGURES; figure++) {
            if (has_figure(result, figure))
                write_heading(&header, has_one_member(result) ? figure_names[figure] : result->names[channel],
                              has_one_member(result) || figure == COUNT ? "" : figure_names[figure]);
        }
    }
    while (header.count != 0)
        tdelete(header.headings[--header.count], &header.tree, compare_headings);
    free(header.headings);
    return true;
}

static void begin_row(struct group *group, const char *label)
{
    const struct histograms *result = group->result;
    const struct place place = place_of(result, group->members->cell);
    fputs(group->has_open_line ? "\n" : "", group->to);
    if (result->file) {
        write_name(group->to, result->file);
        fputc(',', group->to);
    }
    if (result->options->batch)
        fprintf(group->to, "%zu,", place.image);
    if (result->options->tile_columns)
        fprintf(group->to, "%zu,%zu,", place.column, place.row);
    if (is_stacked(result)) {
        write_name(group->to, result->names[group->members->channel]);
        fputc(',', group->to);
    }
    fputs(label, group->to);
    group->has_open_line = true;
}

/* `so_far` is NULL for a row that is no bin. */
static void write_figures(const struct group *group, uint32_t counter, struct tally *so_far)
{
    for (uint32_t i = 0; i < group->size; i++) {
        const struct tally tally = tally_at(&group->members[i], counter);
        for (enum figure figure = 0; figure < CUMULATIVE && has_figure(group->result, figure); figure++)
            write_cell(group->to, figure_text(group->result, &tally, figure).text);
        if (so_far)
            tally_add(&so_far[i], tally);
        if (has_figure(group->result, CUMULATIVE))
            write_cell(group->to, so_far ? figure_text(group->result, &so_far[i], CUMULATIVE).text : "");
    }
}

static void write_bins(struct group *group)
{
    const struct histograms *result = group->result;
    memset(group->so_far, 0, group->size * sizeof *group->so_far);
    struct number hi = {0};
    for (uint32_t bin = 0; bin < group->members->bins; bin++) {
        begin_row(group, number_text(bin).text);
        for (uint32_t i = 0; i < dimensions_of(result); i++) {
            const double *edges = edges_of(result, group->members->channel + i) +
                                  (is_joint(result) ? bin_along(result, i, bin) : bin);
            write_cell(group->to, bin == 0 || is_joint(result) ? number_text(edges[0]).text : hi.text);
            hi = number_text(edges[1]);
            write_cell(group->to, hi.text);
        }
        write_figures(group, bin, group->so_far);
    }
}

static void write_outside(struct group *group, uint32_t index)
{
    const vkhist_axis *axis = &group->result->axes[group->members->channel];
    begin_row(group, outside_names[index]);
    if (is_joint(group->result) || index == 2)
        fprintf(group->to, "%.*s", is_joint(group->result) ? 2 * (int)group->result->channels : 2,
                ",,,,,,,,");
    else
        fprintf(group->to, ",%s,%s", number_text(index == 0 ? -INFINITY : axis->hi).text,
                number_text(index == 0 ? axis->lo : INFINITY).text);
    write_figures(group, group->members->bins + index, NULL);
}

static int figure_count(const struct histograms *result)
{
    int figures = 0;
    for (enum figure figure = 0; figure < FIGURES; figure++)
        figures += has_figure(result, figure);
    return figures;
}

static void write_missing(struct group *group)
{
    begin_row(group, "nodata");
    fprintf(group->to, "%.*s", 2 * (int)dimensions_of(group->result), ",,,,,,,,");
    for (uint32_t i = 0; i < group->size; i++)
        fprintf(group->to, ",%" PRIu64 "%.*s", group->members[i].missing, figure_count(group->result) - 1,
                ",,,");
}

/* A channel's figure goes in the column of its counts; for a joint histogram, in that of its lower edges. */
static void write_summary(struct group *group, const char *label, size_t index,
                          double (*value_of)(const struct histograms *, size_t, uint32_t, size_t))
{
    const struct histograms *result = group->result;
    const int figures = figure_count(result);
    begin_row(group, label);
    fputs(is_joint(result) ? "" : ",,", group->to);
    for (uint32_t i = 0; i < (is_joint(result) ? result->channels : group->size); i++)
        fprintf(group->to, ",%s%.*s",
                number_text(value_of(result, group->members->cell, group->members->channel + i, index)).text,
                is_joint(result) ? 1 : figures - 1, ",,,");
    fprintf(group->to, "%.*s", is_joint(result) ? figures : 0, ",,,,");
}

bool write_csv(FILE *to, const void *histograms)
{
    const struct histograms *result = histograms;
    const struct options *options = result->options;
    if (!(result->sections & SECTION_BODY))
        return true;
    const vkhist_outside outside = total_outside(result);
    struct group group = {.to = to, .result = result, .size = has_one_member(result) ? 1 : result->channels};
    group.has_open_line = result->sections & SECTION_OPENING;
    group.members = calloc(group.size, sizeof *group.members);
    group.so_far = calloc(group.size, sizeof *group.so_far);
    const bool has_memory =
        group.members && group.so_far && (!group.has_open_line || write_header(to, result));
    for (size_t first = 0; has_memory && first < result->count; first += group.size) {
        for (uint32_t i = 0; i < group.size; i++)
            group.members[i] = histogram_at(result, first + i);
        write_bins(&group);
        for (uint32_t i = 0; i < OUTSIDE_TALLIES; i++) {
            if (i < 2 ? outside.below || outside.above : outside.nan)
                write_outside(&group, i);
        }
        if (result->may_be_missing)
            write_missing(&group);
        for (size_t i = 0; i < STATS_FIGURES && options->flags & VKHIST_STATS; i++)
            write_summary(&group, stats_names[i], i, stats_figure);
        for (size_t i = 0; i < options->quantiles.count; i++) {
            char label[64];
            snprintf(label, sizeof label, "quantile %s", number_text(options->quantiles.values[i]).text);
            write_summary(&group, label, i, quantile_of);
        }
    }
    fputc('\n', to);
    free(group.members);
    free(group.so_far);
    return has_memory || FAILED("out of memory");
}
