// Why something failed, in words for the user. A function that takes an Error returns false or
// NULL exactly when it has filled it in.
#pragma once

#include "shared/base/common.h"

typedef struct {
    char text[1024];
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Puts "<context>: " in front of the text.
void error_add_context(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// The end of the text, from the last file name on: for someone who must not learn our folders.
const char *error_without_folders(const Error *error);

// Both evaluate to false, for `return FAIL(error, "...")`.
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_IN(error, ...) (error_add_context(error, __VA_ARGS__), false)
