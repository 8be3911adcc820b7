// Runs a function in a copy of this process, for library code that bad input can crash or hang.
#pragma once

#include "shared/base/error.h"

#include <stdatomic.h>

typedef struct {
    // It must take no lock but the allocator's, so it cannot log. Only `result` gets back.
    void (*run)(const void *context, void *result);
    const void *context;
    size_t result_size;
    size_t max_memory;            // bytes that it may allocate
    Seconds cpu_time;             // that it may use; what it has used is taken off
    const atomic_bool *cancelled; // may be NULL
} ChildProcess;

// Waits for the child. Returns its result, which started zeroed and is untrusted, or NULL with the
// cause, such as "it took too long".
void *child_process_run(ChildProcess *child, Error *error);

// Takes NULL.
void child_process_free_result(const ChildProcess *child, void *result);
