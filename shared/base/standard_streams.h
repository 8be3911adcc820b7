// The standard streams, and non-blocking reading of lines from standard input.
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
// could take its descriptor, and network data would be read as console input.
void standard_streams_reserve(void);

// For main to return: `code`, or EXIT_FAILED with a line in the log if writing to standard output
// failed.
ExitCode standard_streams_finish(ExitCode code);

// False if no complete line is available. A line that is too long is skipped, with a warning.
bool stdin_reader_read_line(StdinReader *reader, char line[STDIN_LINE_SIZE]);
