/* Turns one knob at a time, a step at a time, for as long as that wins on work where the step matters. */
#include "tune/search.h"

#include "base/status.h"
#include "tune/profile.h"
#include "tune/timer.h"

#include <math.h>

/* The large input grows until its bytes take this long. Global atomics can be some hundred times slower, and
 * five runs share a submission. */
#define ENOUGH_SECONDS 5e-4
#define MIN_WORDS (1U << 18)
#define MAX_WORDS (1U << 26)
#define SHARE_FOR_ATOMICS 8

/* To win, a step must do this twice: gain so much in the mean, and lose no more than that on any input. */
#define WINNING_RATIO 0.95
#define LOSING_RATIO 1.05

#define MAX_TRIALS 3

struct search {
    struct timer timer;
    const vkhist_facts *facts;
    struct tuning best;
    uint32_t words; /* in a large input */
};

static struct trial bytes_trial(uint32_t words)
{
    return (struct trial){.words = words, .channels = 4};
}

static struct trial words_trial(uint32_t words, uint32_t bins)
{
    return (struct trial){.words = words, .channels = 1, .bins = bins};
}

static vkhist_status find_size(struct search *search)
{
    const uint64_t most = min_u64(MAX_WORDS, search->facts->memory_size / 8 / SPREADS / WORD_SIZE);
    for (search->words = MIN_WORDS; 2 * (uint64_t)search->words <= most; search->words *= 2) {
        double seconds[SPREADS] = {0};
        TRY(vkhist_timer_time(&search->timer, &search->best, bytes_trial(search->words), seconds));
        if (seconds[SPREAD_EVEN] >= ENOUGH_SECONDS)
            break;
    }
    return SUCCESS;
}

/* The most bins, as a power of two, for which a packed counter has so many bits. */
static uint32_t bins_with_bits(const struct search *search, uint32_t bits)
{
    return power_of_two_below((search->facts->shared_size - 4096) * 8 / bits);
}

/* The work on which a knob's value of `lower`, and the step above it, differ. Returns the number of trials.
 */
static size_t list_trials(const struct search *search, enum knob knob, uint32_t lower, struct trial *trials)
{
    const uint32_t words = search->words;
    switch (knob) {
    case KNOB_WORKGROUP_SIZE:
    case KNOB_ASSUMED_UNITS:
        trials[0] = bytes_trial(words);
        trials[1] = bytes_trial(words / 8);
        trials[2] = words_trial(search->best.global_atomics ? words / SHARE_FOR_ATOMICS : words,
                                bins_with_bits(search, 4));
        return 3;
    case KNOB_LINE_SIZE:
        trials[0] = (struct trial){words / SHARE_FOR_ATOMICS, 4, 1 << 15, VKHIST_STRATEGY_GLOBAL};
        return 1;
    case KNOB_GLOBAL_ATOMICS:
        trials[0] = words_trial(words / SHARE_FOR_ATOMICS, bins_with_bits(search, 4));
        return 1;
    case KNOB_PACKED_BITS:
        trials[0] = words_trial(words, bins_with_bits(search, lower));
        return 1;
    case KNOB_PARTITION_SAMPLES:
        trials[0] = words_trial(lower / 2 * 3, bins_with_bits(search, 1));
        return trials[0].words <= words;
    default:
        trials[0] = words_trial(lower / 2 * 3, 2048);
        return 1;
    }
}

struct score {
    double log_sum, worst; /* of the ratios of a rival's times to the best's */
};

static bool run_alike(const struct choice *a, const struct choice *b)
{
    bool alike =
        a->full_groups[STEP_COUNT] == b->full_groups[STEP_COUNT] && a->layout.stride == b->layout.stride;
    for (enum step step = 0; step < STEPS; step++)
        alike = alike && same_variant(&a->steps[step], &b->steps[step]);
    return alike;
}

/* Adds nothing if the policy makes the same of both. */
static vkhist_status compare(struct search *search, const struct tuning *rival, struct trial trial,
                             struct score *score)
{
    const struct tuning *const tunings[2] = {&search->best, rival};
    struct problem problem;
    struct geometry geometry;
    struct choice choices[2];
    double seconds[2][SPREADS] = {{0}};
    TRY(vkhist_trial_problem(trial, &problem, &geometry));
    for (int i = 0; i < 2; i++)
        TRY(vkhist_policy_choose(&(struct policy_input){search->facts, tunings[i], &problem, &geometry},
                                 &choices[i]));
    if (run_alike(&choices[0], &choices[1]))
        return SUCCESS;
    for (int i = 0; i < 2; i++)
        TRY(vkhist_timer_time(&search->timer, tunings[i], trial, seconds[i]));
    for (int spread = 0; spread < SPREADS; spread++) {
        const double ratio =
            seconds[0][spread] > 0 && seconds[1][spread] > 0 ? seconds[1][spread] / seconds[0][spread] : 1;
        score->log_sum += log(ratio);
        score->worst = fmax(score->worst, ratio);
    }
    return SUCCESS;
}

/* Sets the knob to `value` if that wins. */
static vkhist_status challenge(struct search *search, enum knob knob, uint32_t value, bool *won)
{
    struct tuning rival = search->best;
    struct trial trials[MAX_TRIALS];
    const size_t count = list_trials(search, knob, min_u32(value, *vkhist_knob(&rival, knob)), trials);
    *vkhist_knob(&rival, knob) = value;
    *won = count != 0 && vkhist_knob_allows(knob, value);
    for (int round = 0; *won && round < 2; round++) {
        struct score score = {0};
        for (size_t i = 0; i < count && score.worst <= LOSING_RATIO; i++)
            TRY(compare(search, &rival, trials[i], &score));
        *won = score.worst <= LOSING_RATIO && exp(score.log_sum / (double)(count * SPREADS)) <= WINNING_RATIO;
    }
    if (*won)
        search->best = rival;
    return SUCCESS;
}

static vkhist_status turn(struct search *search, enum knob knob)
{
    const uint32_t *value = vkhist_knob(&search->best, knob);
    const uint32_t first = *value;
    bool won = true;
    if (knob == KNOB_GLOBAL_ATOMICS)
        return challenge(search, knob, !first, &won);
    while (won)
        TRY(challenge(search, knob, *value * 2, &won));
    for (won = *value == first; won && *value > 1;)
        TRY(challenge(search, knob, *value / 2, &won));
    return SUCCESS;
}

vkhist_status vkhist_search_tuning(struct staging *staging, struct tuning *best)
{
    const vkhist_facts *facts = &staging->device->facts;
    struct search search = {.facts = facts, .best = vkhist_tuning_for(facts)};
    search.best.workgroup_size =
        workgroup_size(&(struct policy_input){.facts = facts, .tuning = &search.best});
    vkhist_status status = vkhist_timer_open(&search.timer, staging);
    if (status.code == VKHIST_OK)
        status = find_size(&search);
    for (enum knob knob = 0; status.code == VKHIST_OK && knob < KNOBS; knob++)
        status = turn(&search, knob);
    vkhist_timer_close(&search.timer);
    *best = search.best;
    return status;
}
