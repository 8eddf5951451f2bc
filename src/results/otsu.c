#include "results/otsu.h"

#include "base/bigint.h"

/* A class of samples. */
struct part {
    struct bigint count;
    struct bigint moment; /* the sum of its samples' bins */
};

static void add_bin(struct part *part, uint32_t bin, uint64_t count)
{
    struct bigint added = vkhist_bigint_from(count);
    vkhist_bigint_add(&part->count, &added);
    vkhist_bigint_multiply(&added, bin);
    vkhist_bigint_add(&part->moment, &added);
}

/* The variance between the classes, but for a factor that all thresholds share. */
struct variance {
    struct bigint numerator, denominator;
};

static struct variance variance_between(const struct part *lower, const struct part *whole)
{
    struct bigint gap = vkhist_bigint_product(&whole->moment, &lower->count);
    const struct bigint less = vkhist_bigint_product(&lower->moment, &whole->count);
    vkhist_bigint_subtract(&gap, &less);
    struct bigint upper = whole->count;
    vkhist_bigint_subtract(&upper, &lower->count);
    return (struct variance){vkhist_bigint_product(&gap, &gap), vkhist_bigint_product(&lower->count, &upper)};
}

static bool exceeds(const struct variance *a, const struct variance *b)
{
    const struct bigint left = vkhist_bigint_product(&a->numerator, &b->denominator);
    const struct bigint right = vkhist_bigint_product(&b->numerator, &a->denominator);
    return vkhist_bigint_compare(&left, &right) > 0;
}

uint32_t vkhist_find_otsu(const uint64_t *counts, uint32_t bins)
{
    struct part whole = {0};
    for (uint32_t bin = 0; bin < bins; bin++)
        add_bin(&whole, bin, counts[bin]);
    struct part lower = {0};
    struct variance most = {.denominator = vkhist_bigint_from(1)};
    uint32_t threshold = (bins - 1) / 2;
    for (uint32_t bin = 0; bin < bins; bin++) {
        if (counts[bin] == 0)
            continue;
        add_bin(&lower, bin, counts[bin]);
        const struct variance variance = variance_between(&lower, &whole);
        if (exceeds(&variance, &most)) {
            most = variance;
            threshold = bin;
        }
    }
    return threshold;
}
