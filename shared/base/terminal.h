// Lines typed on standard input, read without ever waiting.
#pragma once

#include "base/common.h"

enum { TERMINAL_LINE_SIZE = 4096 };

// A zeroed one is ready.
typedef struct {
    bool closed, overlong;
    size_t used;
    char buffer[TERMINAL_LINE_SIZE];
} Terminal;

// False if no whole line is there. One that is too long is skipped, with a warning.
bool terminal_read_line(Terminal *terminal, char line[TERMINAL_LINE_SIZE]);
