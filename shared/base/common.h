// The standard types and the few macros that every file uses.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))
// For a table with a row for each value of an enum, declared with []: a forgotten last row would
// otherwise be zeros.
#define ASSERT_ROWS(table, count) _Static_assert(COUNT_OF(table) == (count), #table " lacks a row")
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) ((value) < (low) ? (low) : (value) > (high) ? (high) : (value))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

// A duration, or a reading of the monotonic clock.
typedef double Seconds;

typedef enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 } ExitCode;
