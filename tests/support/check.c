#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, not from %.9g to %.9g\n", what, value, low, high);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part) == NULL) {
        print_error("\"%s\" is not in:\n%s\n", part, text);
        _fail(file, line);
    }
}

int skip_program(const char *reason) {
    print_message("skipped: %s\n", reason);
    return SKIP_RETURN_CODE;
}

void check_failed(const char *what, const char *file, int line) {
    print_error("not true: %s\n", what);
    _fail(file, line);
    abort();
}
