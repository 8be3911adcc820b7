// Runs any WebAssembly module the way that `wasm-interp --dummy-import-func --run-all-exports`
// does, and prints the same lines, so that the two can be compared.
#pragma once

#include "shared/base/error.h"

// Calls each exported function that has no parameters. Imports print their arguments, and give
// zeros. A trap is printed as a result. False if the module cannot be loaded or instantiated.
bool wasm_run_exports(const char *path, Error *error);

// Only loads it.
bool wasm_check_file(const char *path, Error *error);
