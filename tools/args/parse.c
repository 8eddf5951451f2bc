#include "args/parse.h"

#include "args/checks.h"
#include "args/flags.h"
#include "common/report.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The table of flags, as getopt_long takes it. */
struct getopt_table {
    char letters[3 + 2 * MAX_FLAGS];
    struct option words[MAX_FLAGS + 1];
};

static const char *long_name(const struct flag *flag)
{
    return strstr(flag->name, "--");
}

/* What getopt_long returns for a flag: its letter if it has one, else a number past all letters. */
static int code_of(const struct flag *flag)
{
    return flag->name[1] != '-' ? flag->name[1] : UCHAR_MAX + 1 + (int)(flag - flags);
}

static void fill_getopt_table(struct getopt_table *table)
{
    /* "+" leaves argv in its order, and ":" leaves the messages to us. */
    *table = (struct getopt_table){.letters = "+:"};
    char *letter = strchr(table->letters, 0);
    struct option *word = table->words;
    for (const struct flag *flag = flags; flag < flags + flag_count; flag++) {
        if (!flag->name)
            continue;
        /* A value for a flag that takes none is let through, so that it can be refused by name. */
        const int takes = flag->value ? required_argument : optional_argument;
        *word++ = (struct option){long_name(flag) + 2, takes, NULL, code_of(flag)};
        if (code_of(flag) <= UCHAR_MAX)
            letter += sprintf(letter, "%c%s", code_of(flag), flag->value ? ":" : "");
    }
}

/* getopt_long also matches a prefix of a name, and letters run together. Those are refused here: a new flag
 * would change what a prefix means, and "-output" would write to the file "utput". */
static const struct flag *flag_spelled_out(int code, const char *word)
{
    for (const struct flag *flag = flags; flag < flags + flag_count; flag++) {
        if (flag->name && code_of(flag) == code)
            return strcspn(word, "=") == (word[1] == '-' ? strlen(long_name(flag)) : 2) ? flag : NULL;
    }
    return NULL;
}

/* Takes the flag at argv[*at], and leaves `*at` on its last word. getopt_long starts afresh on each flag and
 * never meets a file, so neither an earlier call nor POSIXLY_CORRECT changes what it does. */
static bool take_flag(const struct getopt_table *table, int argc, char **argv, int *at,
                      struct options *options)
{
    char *word = argv[*at];
    const int skipped = *at - 1;
    optind = 0;
    const int code = getopt_long(argc - skipped, argv + skipped, table->letters, table->words, NULL);
    const bool lacks_value = code == ':';
    const struct flag *flag = flag_spelled_out(lacks_value ? optopt : code, word);
    if (!flag)
        return FAILED("%s: unknown flag; see vkhist --help", word);
    *at = skipped + optind - 1;

    /* Not from optarg if there is an "=", which getopt_long leaves in the value of "-o=FILE". */
    char *equals = strchr(word, '=');
    char *value = equals ? equals + 1 : flag->value && !lacks_value ? optarg : NULL;
    if (equals)
        *equals = 0;
    if (!(flag->commands & options->command->flags))
        return FAILED("%s: not a flag of 'vkhist %s'", word, options->command->name);
    if (flag->value && !(value && *value))
        return FAILED("%s: needs a value", word);
    if (!flag->value && value)
        return FAILED("%s: takes no value", word);
    return flag->action.handler((struct argument){word, value, flag->action.detail}, options);
}

bool options_parse(int argc, char **argv, const struct command *commands, struct options *options)
{
    const struct command *named = commands;
    while (named->name && !(argc > 1 && strcasecmp(named->name, argv[1]) == 0))
        named++;
    *options =
        (struct options){.command = named->name ? named : commands,
                         .files = argv,
                         .device = *VKHIST_OPTIONS(.pick = VKHIST_PICK_BEST),
                         .input_as = {.type_flag = "--type", .column_flag = "--column"},
                         .weights_as = {.type_flag = "--weights-type", .column_flag = "--weights-column"}};
    struct getopt_table table;
    fill_getopt_table(&table);
    bool only_files = false;
    for (int at = named->name ? 2 : 1; at < argc; at++) {
        char *word = argv[at];
        if (only_files || word[0] != '-' || !word[1])
            options->files[options->file_count++] = word;
        else if (strcmp(word, "--") == 0)
            only_files = true;
        else if (!take_flag(&table, argc, argv, &at, options))
            return false;
        if (options->wants_help || options->wants_version)
            return true;
    }
    char *device = getenv("VKHIST_DEVICE");
    if (!options->device_text && device && *device &&
        !parse_device((struct argument){.flag = "VKHIST_DEVICE", .text = device}, options))
        return false;
    return check_options(options);
}

void options_free(struct options *options)
{
    for (size_t i = 0; i < COUNT_OF(options->edges); i++)
        free(options->edges[i].values);
    free(options->quantiles.values);
}
