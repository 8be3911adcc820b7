// cmocka, and the assertions that it lacks.
#pragma once

#include "shared/base/common.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// Declares a test; list it in main with cmocka_unit_test(name).
#define TEST(name) static void name(void **unused __attribute__((unused)))

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);

#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_within_percent(value, expected, percent)                                            \
    assert_near(value, expected, (expected) * (percent) / 100.0)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// For main to return when the machine lacks what the program's tests need: it prints the reason,
// and CTest shows the program as skipped. A test that can be skipped needs a program of its own.
int skip_program(const char *reason);

// CTest would show a test that called cmocka's skip() as passed.
#undef skip
#define skip() cmocka_skip_is_not_allowed_use_skip_program

// Sets every byte of an object's members to 0xFF and its padding to 0, if CAN_MARK_MEMBERS. For
// small objects: gcc 12 misplaces the padding after a long array of structs.
#if defined(__GNUC__) && __GNUC__ >= 11
#define CAN_MARK_MEMBERS true
#define mark_members(object)                                                                       \
    (__builtin_memset(object, 0xFF, sizeof *(object)), __builtin_clear_padding(object))
#else
#define CAN_MARK_MEMBERS false
#define mark_members(object) __builtin_memset(object, 0, sizeof *(object))
#endif

// Like assert_true, and known to the static analyser never to return on failure.
_Noreturn void check_failed(const char *what, const char *file, int line);
#define require(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))
