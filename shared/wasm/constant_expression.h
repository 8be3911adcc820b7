// The expressions that give a global its first value, and a segment its offset.
#pragma once

#include "shared/wasm/module.h"
#include "shared/wasm/reader.h"

// Reads one whose type must be that letter, and returns its value as a slot.
uint64_t wasm_read_constant_expression(WasmReader *reader, const WasmModule *module, char type);
