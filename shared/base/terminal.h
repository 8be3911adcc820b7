// The standard streams. Typed lines are read without ever waiting.
#pragma once

#include "base/common.h"

enum { TERMINAL_LINE_SIZE = 4096 };

// A zeroed one is ready.
typedef struct {
    bool closed, overlong;
    size_t used;
    char buffer[TERMINAL_LINE_SIZE];
} Terminal;

// Call before opening anything. If the program was started with a standard stream closed, a socket
// could take its number, and what strangers send would be read as typed.
void terminal_reserve_streams(void);

// For main to return: `code`, or EXIT_FAILED with a line in the log if standard output was lost.
ExitCode output_finish(ExitCode code);

// False if no whole line is there. One that is too long is skipped, with a warning.
bool terminal_read_line(Terminal *terminal, char line[TERMINAL_LINE_SIZE]);
