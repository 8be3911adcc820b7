// The standard streams. Typed lines are read without ever waiting.
#pragma once

#include "shared/base/common.h"

enum { STDIN_LINE_SIZE = 4096 };

// A zeroed one is ready.
typedef struct {
    bool closed, overlong;
    size_t used;
    char buffer[STDIN_LINE_SIZE];
} StdinReader;

// Call before opening anything. If the program was started with a standard stream closed, a socket
// could take its number, and what strangers send would be read as typed.
void standard_streams_reserve(void);

// For main to return: `code`, or EXIT_FAILED with a line in the log if standard output was lost.
ExitCode standard_streams_finish(ExitCode code);

// False if no whole line is there. One that is too long is skipped, with a warning.
bool stdin_reader_read_line(StdinReader *terminal, char line[STDIN_LINE_SIZE]);
