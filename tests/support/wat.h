// WebAssembly modules from their text format, by way of wabt's wat2wasm.
#pragma once

#include "shared/base/file.h"

// The text is not validated, and may use features that we lack, so that tests can write modules
// that must be refused. Fails the test on a syntax error. Release the result with free(bytes.data).
Bytes wat_compile(const char *text);

// The same, from one file to another.
void wat_compile_file(const char *wat_path, const char *wasm_path);
