#include "results/otsu.h"

#include "base/bigint.h"

/* A class of samples. */
struct part {
    struct wide count;
    struct wide moment; /* the sum of its samples' bins */
};

static void add_bin(struct part *part, uint32_t bin, uint64_t count)
{
    struct wide added = vkhist_wide_from(count);
    vkhist_wide_add(&part->count, &added);
    vkhist_wide_multiply(&added, bin);
    vkhist_wide_add(&part->moment, &added);
}

/* The variance between the classes, but for a factor that all thresholds share. */
struct variance {
    struct wide numerator, denominator;
};

static struct variance variance_of(const struct part *lower, const struct part *whole)
{
    struct wide gap = vkhist_wide_product(&whole->moment, &lower->count);
    const struct wide less = vkhist_wide_product(&lower->moment, &whole->count);
    vkhist_wide_subtract(&gap, &less);
    struct wide upper = whole->count;
    vkhist_wide_subtract(&upper, &lower->count);
    return (struct variance){vkhist_wide_product(&gap, &gap), vkhist_wide_product(&lower->count, &upper)};
}

static bool exceeds(const struct variance *a, const struct variance *b)
{
    const struct wide left = vkhist_wide_product(&a->numerator, &b->denominator);
    const struct wide right = vkhist_wide_product(&b->numerator, &a->denominator);
    return vkhist_wide_compare(&left, &right) > 0;
}

uint32_t vkhist_find_otsu(const uint64_t *counts, uint32_t bins)
{
    struct part whole = {0};
    for (uint32_t bin = 0; bin < bins; bin++)
        add_bin(&whole, bin, counts[bin]);
    struct part lower = {0};
    struct variance most = {.denominator = vkhist_wide_from(1)};
    uint32_t threshold = 0;
    for (uint32_t bin = 0; bin < bins; bin++) {
        if (counts[bin] == 0)
            continue;
        add_bin(&lower, bin, counts[bin]);
        const struct variance variance = variance_of(&lower, &whole);
        if (exceeds(&variance, &most)) {
            most = variance;
            threshold = bin;
        }
    }
    return threshold;
}
