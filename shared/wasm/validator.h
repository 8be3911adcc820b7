// Checks the types in one function's body, an instruction at a time. It follows the algorithm in
// the appendix of the WebAssembly specification: a stack of operand types, and one of open blocks.
#pragma once

#include "shared/wasm/decoder.h"

typedef struct Validator Validator;

// Reads the declarations of the function's locals, with which its body starts. Errors, now and
// later, go to the reader.
Validator *wasm_validator_create(WasmReader *reader, const WasmModule *module, FunctionType type);
void wasm_validator_destroy(Validator *validator);

int32_t wasm_validator_local_count(const Validator *validator); // with the parameters

bool wasm_validate(Validator *validator, const DecodedInstruction *instruction);

// True after the `end` that closes the function.
bool wasm_validator_is_done(const Validator *validator);
