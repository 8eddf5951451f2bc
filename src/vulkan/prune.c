#include "vulkan/prune.h"

#include "base/heap.h"
#include "base/status.h"

#include <stdbool.h>
#include <string.h>

#define HEADER_WORDS 5
#define BOUND_WORD 3
#define STORAGE_UNIFORM_CONSTANT 0 /* that of images and samplers */
#define DECORATION_SPEC_ID 1
#define DECORATION_NO_CONTRACTION 42
#define FIRST_SUBGROUP_CAPABILITY 61
#define LAST_SUBGROUP_CAPABILITY 68
#define CAPABILITY_RTE 4467
#define EXECUTION_MODE_RTE 4462

enum opcode {
    OP_UNDEF = 1,
    OP_EXTENSION = 10,
    OP_ENTRY_POINT = 15,
    OP_EXECUTION_MODE = 16,
    OP_CAPABILITY = 17,
    OP_TYPE_VOID = 19,
    OP_CONSTANT_TRUE = 41,
    OP_CONSTANT_FALSE = 42,
    OP_CONSTANT = 43,
    OP_SPEC_CONSTANT = 50,
    OP_SPEC_CONSTANT_OP = 52,
    OP_FUNCTION = 54,
    OP_FUNCTION_CALL = 57,
    OP_VARIABLE = 59,
    OP_LOAD = 61,
    OP_DECORATE = 71,
    OP_ADD = 128,
    OP_SUBTRACT = 130,
    OP_MULTIPLY = 132,
    OP_DIVIDE = 134,
    OP_MODULO = 137,
    OP_MULTIPLY_EXTENDED = 151,
    OP_LOGICAL_OR = 166,
    OP_LOGICAL_AND = 167,
    OP_LOGICAL_NOT = 168,
    OP_SELECT = 169,
    OP_EQUAL = 170,
    OP_NOT_EQUAL = 171,
    OP_GREATER = 172,
    OP_GREATER_OR_EQUAL = 174,
    OP_LESS = 176,
    OP_LESS_OR_EQUAL = 178,
    OP_SHIFT_RIGHT = 194,
    OP_BITWISE_AND = 199,
    OP_PHI = 245,
    OP_LABEL = 248,
    OP_BRANCH = 249,
    OP_BRANCH_CONDITIONAL = 250,
    OP_SWITCH = 251,
    OP_FIRST_SUBGROUP = 333,
    OP_LAST_SUBGROUP = 366,
};

/* What is known of one ID: a scalar's value, or a block's place in the flow. */
struct fact {
    uint32_t value; /* for a block, its only successor, or 0 */
    bool is_known;  /* for a block, that it has been walked */
    bool is_reached;
    bool is_used;     /* a function that is called, an image that is read, or a result of such a function */
    bool is_resource; /* an image or a sampler */
};

struct module_walk {
    struct fact *facts;
    const uint32_t *constants;
    uint32_t void_type;
    uint32_t block; /* 0 before a function's first */
};

#define UNKNOWN ((struct fact){0})

static struct fact known(uint32_t value)
{
    return (struct fact){.value = value, .is_known = true};
}

/* The comparisons are the unsigned ones. */
static struct fact of_two(uint32_t opcode, uint32_t a, uint32_t b)
{
    switch (opcode) {
    case OP_ADD:
        return known(a + b);
    case OP_SUBTRACT:
        return known(a - b);
    case OP_MULTIPLY:
        return known(a * b);
    case OP_DIVIDE:
        return known(b ? a / b : 0);
    case OP_MODULO:
        return known(b ? a % b : 0);
    case OP_SHIFT_RIGHT:
        return known(a >> b % 32);
    case OP_LOGICAL_OR:
        return known(a | b);
    case OP_LOGICAL_AND:
    case OP_BITWISE_AND:
        return known(a & b);
    case OP_EQUAL:
        return known(a == b);
    case OP_NOT_EQUAL:
        return known(a != b);
    case OP_GREATER:
        return known(a > b);
    case OP_GREATER_OR_EQUAL:
        return known(a >= b);
    case OP_LESS:
        return known(a < b);
    case OP_LESS_OR_EQUAL:
        return known(a <= b);
    default:
        return UNKNOWN;
    }
}

static bool takes_two(uint32_t opcode)
{
    return of_two(opcode, 0, 0).is_known;
}

static struct fact evaluate(const struct fact *facts, uint32_t opcode, const uint32_t *operands)
{
    const struct fact a = facts[operands[0]];
    if (opcode == OP_LOGICAL_NOT)
        return a.is_known ? known(!a.value) : UNKNOWN;
    if (opcode == OP_SELECT)
        return a.is_known ? facts[operands[a.value ? 1 : 2]] : UNKNOWN;
    if (!takes_two(opcode))
        return UNKNOWN;
    const struct fact b = facts[operands[1]];
    if (a.is_known && b.is_known)
        return of_two(opcode, a.value, b.value);
    const struct fact one = a.is_known ? a : b;
    const bool decides = one.value ? opcode == OP_LOGICAL_OR : opcode == OP_LOGICAL_AND;
    return decides ? one : UNKNOWN;
}

/* Known if only one way leads here, as after `A && B` with a constant A. */
static struct fact merge_facts(const struct module_walk *walk, const uint32_t *pairs, const uint32_t *end)
{
    struct fact merged = UNKNOWN;
    unsigned ways = 0;
    for (; pairs < end; pairs += 2) {
        const struct fact from = walk->facts[pairs[1]];
        if (!from.is_known)
            return UNKNOWN;
        if (from.is_reached && (from.value == 0 || from.value == walk->block)) {
            merged = walk->facts[pairs[0]];
            ways++;
        }
    }
    return ways == 1 ? merged : UNKNOWN;
}

/* glslang puts every block after one that leads to it, so one walk finds all that are reached. */
static void follow(struct module_walk *walk, uint32_t opcode, const uint32_t *words, uint32_t length)
{
    struct fact *facts = walk->facts;
    struct fact *block = &facts[walk->block];
    block->is_known = true;
    if (!block->is_reached)
        return;
    if (opcode == OP_SWITCH) {
        for (uint32_t at = 2; at < length; at += 2)
            facts[words[at]].is_reached = true;
    } else if (opcode == OP_BRANCH_CONDITIONAL && !facts[words[1]].is_known) {
        facts[words[2]].is_reached = facts[words[3]].is_reached = true;
    } else {
        block->value = opcode == OP_BRANCH ? words[1] : words[facts[words[1]].value ? 2 : 3];
        facts[block->value].is_reached = true;
    }
}

static void learn(struct module_walk *walk, const uint32_t *words, uint32_t length)
{
    struct fact *facts = walk->facts;
    const uint32_t opcode = words[0] & 0xffff;
    if (opcode == OP_TYPE_VOID) {
        walk->void_type = words[1];
    } else if (opcode == OP_DECORATE && words[2] == DECORATION_SPEC_ID) {
        facts[words[1]].value = walk->constants[words[3]];
    } else if (opcode == OP_CONSTANT_TRUE || opcode == OP_CONSTANT_FALSE) {
        facts[words[2]] = known(opcode == OP_CONSTANT_TRUE);
    } else if (opcode == OP_CONSTANT || opcode == OP_SPEC_CONSTANT) {
        facts[words[2]] = known(facts[words[2]].value ? facts[words[2]].value : words[3]);
    } else if (opcode == OP_SPEC_CONSTANT_OP) {
        facts[words[2]] = evaluate(facts, words[3], words + 4);
    } else if (opcode == OP_LOGICAL_NOT || opcode == OP_SELECT || takes_two(opcode)) {
        facts[words[2]] = evaluate(facts, opcode, words + 3);
    } else if (opcode == OP_PHI) {
        facts[words[2]] = merge_facts(walk, words + 3, words + length);
    } else if (opcode == OP_FUNCTION) {
        walk->block = 0;
    } else if (opcode == OP_LABEL) {
        facts[words[1]].is_reached = facts[words[1]].is_reached || walk->block == 0;
        walk->block = words[1];
    } else if (opcode == OP_BRANCH || opcode == OP_BRANCH_CONDITIONAL || opcode == OP_SWITCH) {
        follow(walk, opcode, words, length);
    }
}

/* The FEATURE_ that an instruction declares, or 0. */
static uint32_t feature_declared(uint32_t opcode, const uint32_t *words)
{
    switch (opcode) {
    case OP_CAPABILITY:
        if (words[1] >= FIRST_SUBGROUP_CAPABILITY && words[1] <= LAST_SUBGROUP_CAPABILITY)
            return FEATURE_SUBGROUPS;
        return words[1] == CAPABILITY_RTE ? FEATURE_RTE : 0;
    case OP_EXTENSION: /* the kernels have only SPV_KHR_float_controls */
        return FEATURE_RTE;
    case OP_EXECUTION_MODE:
        return words[2] == EXECUTION_MODE_RTE ? FEATURE_RTE : 0;
    case OP_DECORATE:
        return words[2] == DECORATION_NO_CONTRACTION ? FEATURE_EXACT_OPS : 0;
    default:
        return 0;
    }
}

/* Whether an instruction costs something, or needs a feature, even where it is never run. */
static bool is_a_burden(uint32_t opcode)
{
    return opcode == OP_FUNCTION_CALL || opcode == OP_MULTIPLY_EXTENDED ||
           (opcode >= OP_FIRST_SUBGROUP && opcode <= OP_LAST_SUBGROUP);
}

/* Takes out the calls that cannot be reached, and the features that the variant lacks. Returns the new end.
 */
static uint32_t *fold_constants(struct module_walk *walk, uint32_t *to, const uint32_t *end,
                                uint32_t features)
{
    for (uint32_t *from = to, length = 0; from < end; from += length) {
        length = from[0] >> 16;
        learn(walk, from, length);
        const uint32_t opcode = from[0] & 0xffff;
        uint32_t kept = feature_declared(opcode, from) & ~features ? 0 : length;
        if (is_a_burden(opcode) && !walk->facts[walk->block].is_reached) {
            /* What is left is the type and the ID of the result. */
            kept = from[1] == walk->void_type ? 0 : 3;
            from[0] = kept << 16 | OP_UNDEF;
        }
        memmove(to, from, kept * sizeof *to);
        to += kept;
    }
    return to;
}

/* Follows the calls one step further from the entry point. Returns whether it found a new function. */
static bool mark_used(struct fact *facts, const uint32_t *words, const uint32_t *end)
{
    bool is_used = false;
    bool has_grown = false;
    for (; words < end; words += words[0] >> 16) {
        const uint32_t opcode = words[0] & 0xffff;
        is_used = opcode == OP_FUNCTION ? facts[words[2]].is_used : is_used;
        if (opcode == OP_VARIABLE)
            facts[words[2]].is_resource = words[3] == STORAGE_UNIFORM_CONSTANT;
        has_grown = has_grown || (is_used && opcode == OP_FUNCTION_CALL && !facts[words[3]].is_used);
        if (is_used && (opcode == OP_FUNCTION_CALL || opcode == OP_LOAD))
            facts[words[3]].is_used = true;
        /* In a function the third word is a result or another ID, or else a small number. */
        if (opcode == OP_ENTRY_POINT || (is_used && words[0] >> 16 > 2))
            facts[words[2]].is_used = true;
    }
    return has_grown;
}

/* Takes out the functions and the images that nothing uses, with their decorations. Returns the new end. */
static uint32_t *drop_unused(const struct fact *facts, uint32_t *to, const uint32_t *end)
{
    bool in_unused_function = false;
    for (uint32_t *from = to, length = 0; from < end; from += length) {
        length = from[0] >> 16;
        const uint32_t opcode = from[0] & 0xffff;
        in_unused_function = opcode == OP_FUNCTION ? !facts[from[2]].is_used : in_unused_function;
        const struct fact target = opcode == OP_DECORATE   ? facts[from[1]]
                                   : opcode == OP_VARIABLE ? facts[from[2]]
                                                           : UNKNOWN;
        const bool can_go =
            target.is_resource || (opcode == OP_DECORATE && from[2] == DECORATION_NO_CONTRACTION);
        if (in_unused_function || (can_go && !target.is_used))
            continue;
        memmove(to, from, length * sizeof *to);
        to += length;
    }
    return to;
}

vkhist_status vkhist_prune(uint32_t *code, size_t *words, const struct variant *variant)
{
    struct module_walk walk = {.facts = vkhist_heap_zeroed(code[BOUND_WORD], sizeof(struct fact)),
                               .constants = variant->constants};
    if (!walk.facts)
        return NO_HOST_MEMORY("a shader");
    uint32_t *first = code + HEADER_WORDS;
    const uint32_t *end = fold_constants(&walk, first, code + *words, variant->features);
    while (mark_used(walk.facts, first, end))
        continue;
    *words = (size_t)(drop_unused(walk.facts, first, end) - code);
    vkhist_heap_free(walk.facts);
    return SUCCESS;
}
