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

static void csv_row(const char *prefix, const struct cell *cell, const char *asked, const char *strategy,
                    const struct timing timings[3])
{
    printf("%s%s,%s,%" PRIu64 ",%s,%s", prefix, cell->work->name, pattern_names[cell->pattern], cell->size,
           asked, strategy);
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

static void end_row(void)
{
    putchar('\n');
    fflush(stdout);
}

static void strategy_row(struct table *table, const struct cell *cell, const struct gpu_row *row,
                         const struct strategy_timing *ours)
{
    const char *asked = vkhist_strategy_name(ours->asked);
    const char *strategy = vkhist_strategy_name(ours->chosen);
    if (table->csv) {
        csv_row("", cell, asked, strategy, (struct timing[]){ours->timing, row->floor, row->peer});
        end_row();
        return;
    }
    if (!table->has_gpu_rows) {
        printf("\n%-14s %-11s %-9s %-9s %9s spread %9s spread x floor", "work", "input", "asked", "strategy",
               "vkhist", "floor");
        if (table->peer)
            printf(" %9s spread speed-up", table->peer->name);
        end_row();
    }
    table->has_gpu_rows = true;
    printf("%-14s %-11s %-9s %-9s", cell->work->name, pattern_names[cell->pattern], asked, strategy);
    print_timing(ours->timing);
    print_timing(row->floor);
    printf(" %7.3f", ours->timing.median / row->floor.median);
    if (row->peer_failure) {
        printf(" %s", row->peer_failure);
    } else if (table->peer) {
        print_timing(row->peer);
        printf(" %8.2f", row->peer.median / ours->timing.median);
    }
    end_row();
}

void table_gpu_row(struct table *table, const struct cell *cell, const struct gpu_row *row)
{
    for (size_t i = 0; i < row->strategies; i++)
        strategy_row(table, cell, row, &row->ours[i]);
}

void table_host_row(struct table *table, const struct cell *cell, const struct host_row *row)
{
    if (table->csv) {
        csv_row("host/", cell, vkhist_strategy_name(cell->desc.strategy), "",
                (struct timing[]){row->ours, row->bus, row->memcpy});
        end_row();
        return;
    }
    if (!table->has_host_rows)
        printf("\n%-14s %-31s %9s spread %9s spread %9s spread rate, of the slower's\n", "blocking call",
               "input", "vkhist", "memcpy", "bus");
    table->has_host_rows = true;
    printf("host/%-9s %-31s", cell->work->name, pattern_names[cell->pattern]);
    print_timing(row->ours);
    print_timing(row->memcpy);
    print_timing(row->bus);
    printf(" %3.0f%%", 100 * fmax(row->memcpy.median, row->bus.median) / row->ours.median);
    end_row();
}
