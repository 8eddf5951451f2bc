#include "commands/bench/table.h"

#include <inttypes.h>
#include <math.h>

void table_begin(const struct table *table, const struct bench *bench, uint64_t large_size)
{
    const vkhist_facts *facts = &bench->harness.facts;
    if (table->csv) {
        puts("work,input,bytes,asked,strategy,us,spread,floor_us,floor_spread,peer_us,peer_spread");
        return;
    }
    printf("%s, driver %s\n", facts->name, facts->driver);
    printf("Large inputs: %g MiB. Microseconds, median of %" PRIu32
           "; spread is (slowest - fastest) / median.\n",
           (double)large_size / (1 << 20), bench->runs);
    if (facts->kind == VKHIST_DEVICE_SOFTWARE)
        puts("This driver runs on the CPU: its times say nothing of any GPU.");
}

static void print_csv(const struct row *row, const struct row_times *times,
                      const struct strategy_timing *ours)
{
    printf("%s,%s,%" PRIu64 ",%s,%s", row->work->name, pattern_names[row->pattern], row->size,
           vkhist_strategy_name(ours->asked),
           row->work->feature == BLOCKING ? "" : vkhist_strategy_name(ours->chosen));
    const struct timing timings[] = {ours->timing, times->floor, times->peer};
    for (int i = 0; i < 3; i++) {
        if (timings[i].median > 0)
            printf(",%.2f,%.3f", timings[i].median, timings[i].spread);
        else
            fputs(",,", stdout);
    }
}

static void print_timing(struct timing timing)
{
    printf(" %9.1f %5.0f%%", timing.median, 100 * timing.spread);
}

static void print_recorded(struct table *table, const struct row *row, const struct row_times *times,
                           const struct strategy_timing *ours)
{
    if (!table->has_recorded_rows) {
        printf("\n%-14s %-11s %-9s %-9s %9s spread %9s spread x floor", "work", "input", "asked", "strategy",
               "vkhist", "floor");
        if (table->peer)
            printf(" %9s spread speed-up", table->peer->name);
        putchar('\n');
    }
    table->has_recorded_rows = true;
    printf("%-14s %-11s %-9s %-9s", row->work->name, pattern_names[row->pattern],
           vkhist_strategy_name(ours->asked), vkhist_strategy_name(ours->chosen));
    print_timing(ours->timing);
    print_timing(times->floor);
    printf(" %7.3f", ours->timing.median / times->floor.median);
    if (times->peer_failure) {
        printf(" %s", times->peer_failure);
    } else if (table->peer) {
        print_timing(times->peer);
        printf(" %8.2f", times->peer.median / ours->timing.median);
    }
}

static void print_blocking(struct table *table, const struct row *row, const struct row_times *times)
{
    if (!table->has_blocking_rows)
        printf("\n%-14s %-31s %9s spread %9s spread %9s spread rate, of the slower's\n", "blocking call",
               "input", "vkhist", "memcpy", "bus");
    table->has_blocking_rows = true;
    printf("%-14s %-31s", row->work->name, pattern_names[row->pattern]);
    print_timing(times->ours->timing);
    print_timing(times->peer);
    print_timing(times->floor);
    printf(" %3.0f%%", 100 * fmax(times->peer.median, times->floor.median) / times->ours->timing.median);
}

void table_row(struct table *table, const struct row *row, const struct row_times *times)
{
    for (size_t i = 0; i < times->strategies; i++) {
        if (table->csv)
            print_csv(row, times, &times->ours[i]);
        else if (row->work->feature == BLOCKING)
            print_blocking(table, row, times);
        else
            print_recorded(table, row, times, &times->ours[i]);
        putchar('\n');
        fflush(stdout);
    }
}
