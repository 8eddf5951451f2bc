#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

vkhist_status vkhist_message(const char *format, ...)
{
    vkhist_status status = SUCCESS;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status.message, sizeof status.message, format, arguments);
    va_end(arguments);
    return status;
}

struct decimal vkhist_decimal(double value, int digits)
{
    struct decimal decimal;
    snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, value);
    /* The locale's own mark, which can have several bytes, is all that can stand between two runs of digits.
     */
    char *mark = decimal.text + strspn(decimal.text, "-0123456789");
    const char *fraction = mark + strcspn(mark, "0123456789");
    if (*fraction && *mark != 'e') {
        *mark = '.';
        memmove(mark + 1, fraction, strlen(fraction) + 1);
    }
    return decimal;
}
