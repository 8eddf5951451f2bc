/* vkhist --help, from the tables of commands and of flags. */
#include "args/flags.h"
#include "args/parse.h"

#include <stdio.h>

/* Where the descriptions start. */
#define COMMAND_COLUMN 42
#define FLAG_COLUMN 23

/* Goes on from a line of `length` characters, and starts each line of the text at `column`. */
static void print_at(int column, int length, const char *text)
{
    printf("%*s", length < column ? column - length : 1, "");
    for (const char *c = text; *c; c++)
        printf("%c%*s", *c, *c == '\n' ? column : 0, "");
}

static void print_flag(const struct flag *flag)
{
    print_at(FLAG_COLUMN, printf("  %s %s", flag->name, flag->value ? flag->value : ""), flag->help);
    puts(flag->action.choices ? list_names(flag->action.choices()).text : "");
}

void print_help(const struct command *commands)
{
    for (const struct command *command = commands; command->name; command++) {
        const int length = printf(command == commands ? "Usage: vkhist [%s] %s" : "       vkhist %s %s",
                                  command->name, command->operands);
        print_at(COMMAND_COLUMN, length, command->help);
        putchar('\n');
    }
    puts("\nA FILE is PNG, JPEG, TIFF, OpenEXR, Y4M, NumPy .npy, CSV or other text, or raw samples.\n"
         "Several files add up. OUT is PNG, JPEG or TIFF, by its extension. - is standard input, or output.");
    for (const struct flag *flag = flags; flag < flags + flag_count; flag++) {
        if (flag->name)
            print_flag(flag);
        else
            printf("\n%s\n", flag->help);
    }
    puts("\nExit status: 0 on success, 2 for a wrong command line, 1 for any other failure.");
}
