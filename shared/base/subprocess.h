// Runs another program, without a shell, so each argument reaches it as it is. It inherits none of
// our files or sockets, and its standard output is discarded.
#pragma once

#include "shared/base/error.h"

typedef struct Subprocess Subprocess;

typedef enum {
    // Takes input from subprocess_write, has its standard error kept, and is killed by
    // subprocess_destroy.
    SUBPROCESS_PIPED,
    // Has no pipes, and is left running by subprocess_destroy and after we exit: a file manager,
    // say.
    SUBPROCESS_DETACHED
} SubprocessMode;

// `arguments` starts with the program, which is looked up on PATH, and ends with NULL. On failure,
// `is_missing` says whether the cause is that it is not installed.
Subprocess *subprocess_start(const char *const *arguments, SubprocessMode mode, bool *is_missing,
                             Error *error);

// Takes NULL.
void subprocess_destroy(Subprocess *program);

// Writes to its standard input until all is written or the clock reaches `deadline`. Returns how
// many bytes it took. A program that has closed its input takes none.
size_t subprocess_write(Subprocess *program, const void *data, size_t size, Seconds deadline);

void subprocess_close_input(Subprocess *program);

typedef enum { SUBPROCESS_RUNNING, SUBPROCESS_SUCCEEDED, SUBPROCESS_FAILED } SubprocessStatus;

// Waits until it has ended or the clock reaches `deadline`; 0 only looks. If it has failed, `error`
// has its exit code or signal, and the start of what it wrote to standard error.
SubprocessStatus subprocess_wait(Subprocess *program, Seconds deadline, Error *error);
