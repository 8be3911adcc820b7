#include "tests/support/wat.h"

#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdlib.h>

enum { FILE_LIMIT = 64 << 20 };

void wat_compile_file(const char *wat_path, const char *wasm_path) {
    free(PROCESS_RUN("wat2wasm", "--no-check", "--enable-extended-const", "--enable-exceptions",
                     "--enable-tail-call", "--enable-threads", "--enable-memory64",
                     "--enable-multi-memory", wat_path, "-o", wasm_path));
}

Bytes wat_compile(const char *text) {
    const char *path = scratch_path("compiled.wasm");
    wat_compile_file(scratch_file("compiled.wat", text), path);
    Bytes bytes;
    Error error;
    require(file_read(path, FILE_LIMIT, &bytes, &error));
    return bytes;
}
