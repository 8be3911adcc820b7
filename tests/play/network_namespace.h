// Network namespaces, which let one test be several machines. They end with the test program.
#pragma once

#include "shared/base/common.h"

// Call first in main, before any thread starts. False if this machine does not allow it.
bool namespaces_begin(void);

// Makes one that has only loopback, and enters it. Scripts can name it as /proc/self/fd/N.
int namespace_create(void);

// The sockets, threads and processes that this thread makes next belong to it.
void namespace_enter(int space);

// Runs a shell script in the present one. Returns whether every command succeeded.
bool script_run(const char *format, ...) PRINTF_LIKE(1, 2);
