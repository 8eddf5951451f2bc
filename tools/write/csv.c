/* A row for each bin. Channels with the same bins are side by side, and others one after another. */
#include "write/escape.h"
#include "write/figures.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The histograms that share their rows. */
struct group {
    FILE *to;
    const struct histograms *result;
    struct histogram members[VKHIST_MAX_CHANNELS];
    uint32_t size;
};

/* A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. */
static void write_name(FILE *to, const char *name, const char *suffix)
{
    const bool is_formula = *name && strchr("=+-@\t\r", *name);
    const char *quote = is_formula || strpbrk(name, ",;\"\t\r\n") ? "\"" : "";
    fprintf(to, "%s%s", quote, is_formula ? "'" : "");
    write_escaped(to, name, AS_CSV);
    fprintf(to, "%s%s%s", *suffix ? " " : "", suffix, quote);
}

static bool is_stacked(const struct histograms *result)
{
    return result->own_axes && !is_joint(result);
}

static void write_header(FILE *to, const struct histograms *result)
{
    fprintf(to, "%s%s%sbin%s", result->options->batch ? "image," : "",
            result->options->tile_columns ? "tile_x,tile_y," : "", is_stacked(result) ? "channel," : "",
            is_joint(result) ? "" : ",lo,hi");
    for (uint32_t i = 0; is_joint(result) && i < 2 * result->channels; i++) {
        fputc(',', to);
        write_name(to, result->names[i / 2], i % 2 ? "hi" : "lo");
    }
    for (uint32_t channel = 0; channel < (result->own_axes ? 1 : result->channels); channel++) {
        for (enum figure figure = 0; figure < FIGURES; figure++) {
            if (!has_figure(result, figure))
                continue;
            fputc(',', to);
            if (result->own_axes)
                fputs(figure_names[figure], to);
            else
                write_name(to, result->names[channel], figure == COUNT ? "" : figure_names[figure]);
        }
    }
}

static void begin_row(const struct group *group, const char *label)
{
    const struct histograms *result = group->result;
    const struct place place = place_of(result, group->members->cell);
    fputc('\n', group->to);
    if (result->options->batch)
        fprintf(group->to, "%zu,", place.image);
    if (result->options->tile_columns)
        fprintf(group->to, "%zu,%zu,", place.column, place.row);
    if (is_stacked(result)) {
        write_name(group->to, result->names[group->members->channel], "");
        fputc(',', group->to);
    }
    fputs(label, group->to);
}

/* `so_far` is NULL for a row that is no bin. */
static void write_figures(const struct group *group, uint32_t counter, struct tally *so_far)
{
    for (uint32_t i = 0; i < group->size; i++) {
        const struct tally tally = tally_at(&group->members[i], counter);
        for (enum figure figure = 0; figure < CUMULATIVE && has_figure(group->result, figure); figure++)
            fprintf(group->to, ",%s", figure_text(group->result, &tally, figure).text);
        if (so_far)
            tally_add(&so_far[i], tally);
        if (has_figure(group->result, CUMULATIVE))
            fprintf(group->to, ",%s", so_far ? figure_text(group->result, &so_far[i], CUMULATIVE).text : "");
    }
}

static void write_bins(const struct group *group)
{
    const struct histograms *result = group->result;
    struct tally so_far[VKHIST_MAX_CHANNELS] = {{0}};
    struct number hi = {0};
    for (uint32_t bin = 0; bin < group->members->bins; bin++) {
        char label[16];
        snprintf(label, sizeof label, "%" PRIu32, bin);
        begin_row(group, label);
        for (uint32_t i = 0; i < dimensions_of(result); i++) {
            const double *edges = edges_of(result, group->members->channel + i) +
                                  (is_joint(result) ? bin_along(result, i, bin) : bin);
            fprintf(group->to, ",%s", bin == 0 || is_joint(result) ? number_text(edges[0]).text : hi.text);
            hi = number_text(edges[1]);
            fprintf(group->to, ",%s", hi.text);
        }
        write_figures(group, bin, so_far);
    }
}

static void write_outside(const struct group *group, uint32_t index)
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

/* A channel's figure goes in the column of its counts; for a joint histogram, in that of its lower edges. */
static void write_summary(const struct group *group, const char *label, size_t index,
                          double (*value_of)(const struct histograms *, size_t, uint32_t, size_t))
{
    const struct histograms *result = group->result;
    int figures = 0;
    for (enum figure figure = 0; figure < FIGURES; figure++)
        figures += has_figure(result, figure);
    begin_row(group, label);
    fputs(is_joint(result) ? "" : ",,", group->to);
    for (uint32_t i = 0; i < (is_joint(result) ? result->channels : group->size); i++)
        fprintf(group->to, ",%s%.*s",
                number_text(value_of(result, group->members->cell, group->members->channel + i, index)).text,
                is_joint(result) ? 1 : figures - 1, ",,,");
    fprintf(group->to, "%.*s", is_joint(result) ? figures : 0, ",,,,");
}

void write_csv(FILE *to, const struct histograms *result)
{
    const struct options *options = result->options;
    const vkhist_outside outside = total_outside(result);
    struct group group = {.to = to, .result = result, .size = result->own_axes ? 1 : result->channels};
    write_header(to, result);
    for (size_t first = 0; first < result->count; first += group.size) {
        for (uint32_t i = 0; i < group.size; i++)
            group.members[i] = histogram_at(result, first + i);
        write_bins(&group);
        for (uint32_t i = 0; i < OUTSIDE_TALLIES; i++) {
            if (i < 2 ? outside.below || outside.above : outside.nan)
                write_outside(&group, i);
        }
        for (size_t i = 0; i < STATS_FIGURES && options->flags & VKHIST_STATS; i++)
            write_summary(&group, stats_names[i], i, stats_figure);
        for (size_t i = 0; i < options->quantiles.count; i++) {
            char label[64];
            snprintf(label, sizeof label, "quantile %s", number_text(options->quantiles.values[i]).text);
            write_summary(&group, label, i, quantile_of);
        }
    }
    fputc('\n', to);
}
