// Turns one function's stack code into the register code of bytecode.h, an instruction at a time.
// It checks nothing: each instruction must have passed the validator.
#pragma once

#include "shared/wasm/decoder.h"

typedef struct Translator Translator;

// It appends to the module's code, and fills in the rest of `function` from its type.
Translator *wasm_translator_create(WasmModule *module, Function *function, int32_t local_count);
void wasm_translator_destroy(Translator *translator);

void wasm_translate(Translator *translator, const DecodedInstruction *instruction);

// Gives an imported function a body that calls the host, so that it is called like any other.
void wasm_translate_import(WasmModule *module, int32_t import);
