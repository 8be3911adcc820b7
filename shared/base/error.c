#include "shared/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
}

void error_add_context(Error *error, const char *format, ...) {
    char context[sizeof error->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);

    const Error cause = *error;
    error_set(error, "%s: %s", context, cause.text);
}

// A folder's name can hold anything, so there is no telling where a path starts.
const char *error_without_folders(const Error *error) {
    const char *rest = error->text;
    for (const char *slash; (slash = strpbrk(rest, "/\\")) != NULL;) {
        rest = slash + 1;
    }
    return rest;
}
