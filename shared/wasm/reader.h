// Reads the basic values of the binary format: LEB128 numbers, names, types and sized parts.
//
// The first failure is kept, and every later read gives 0. So a caller checks `failed` only in
// loops, and before it uses a value as an index.
#pragma once

#include "shared/base/error.h"

typedef struct {
    const uint8_t *start; // of the module
    const uint8_t *at;
    const uint8_t *end;  // of the part that is being read
    const uint8_t *item; // the start of the current entry or instruction, which an error gives
    Error *error;
    bool failed;
} WasmReader;

void wasm_read_fail(WasmReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
void wasm_read_unsupported(WasmReader *reader, const char *feature);

uint8_t wasm_read_byte(WasmReader *reader);
const uint8_t *wasm_read_bytes(WasmReader *reader, size_t size); // NULL on failure
uint64_t wasm_read_little_endian(WasmReader *reader, size_t size);

// LEB128. It may be padded, but not past the bytes that its bits need.
uint32_t wasm_read_u32(WasmReader *reader);
int64_t wasm_read_signed(WasmReader *reader, int32_t bits);

// The length of a vector whose entries follow. `what` is a plural, for the error.
int32_t wasm_read_count(WasmReader *reader, int32_t limit, const char *what);

// An index below `count`. `what` is a singular.
int32_t wasm_read_index(WasmReader *reader, int32_t count, const char *what);

// In the form that wasm.h describes. Never NULL; release it with free().
char *wasm_read_name(WasmReader *reader);

// Gives the type's letter in a signature.
char wasm_read_value_type(WasmReader *reader);

// Reads a size, and keeps the reader within that many bytes. Give the result to wasm_read_end_part,
// which fails unless all of them were read.
const uint8_t *wasm_read_begin_part(WasmReader *reader);
void wasm_read_end_part(WasmReader *reader, const uint8_t *outer_end);
