// Errors as values.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(Error* error, const char* format, ...)
{
    Error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    *error = formatted;
    return false;
}

bool error_out_of_memory(Error* error)
{
    return error_set(error, "out of memory");
}
