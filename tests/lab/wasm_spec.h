// Runs a script of the WebAssembly specification's tests, as wabt's wast2json converts it.
#pragma once

#include "shared/base/error.h"

// Each of the script's commands counts once. A command is skipped if its module is in text form,
// needs a feature that the interpreter refuses, or shares state with a module that does.
typedef struct {
    int32_t passed, failed, skipped;
} WasmSpecCounts;

// Logs each failure with its line. False only if the script itself cannot be read.
bool wasm_spec_run(const char *path, WasmSpecCounts *counts, Error *error);
