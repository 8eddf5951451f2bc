#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>

vkhist_status vkhist_message(const char *format, ...)
{
    vkhist_status status = SUCCESS;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status.message, sizeof status.message, format, arguments);
    va_end(arguments);
    return status;
}
