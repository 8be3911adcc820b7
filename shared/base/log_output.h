// What the log needs from the system. It neither allocates nor logs, since memory.h and thread.h
// report their own failures to the log.
#pragma once

#include "shared/base/common.h"

// To standard error. It blocks until all is written.
void log_output_write(const char *text, size_t size);

// Whether standard error is a terminal, and NO_COLOR is not set.
bool log_output_wants_colour(void);

// Starts a thread that runs until the program ends. Returns 0 or an error number.
int log_output_start_thread(void *(*run)(void *unused));
