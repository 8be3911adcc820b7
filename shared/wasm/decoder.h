// Reads one instruction of the binary format, and checks what it names in the module: a function,
// type, global, table or memory. Locals, labels and operands are left to the validator.
#pragma once

#include "shared/wasm/module.h"
#include "shared/wasm/reader.h"

// An instruction as the binary format has it. Start with a zeroed one, use it for any number of
// instructions, and release it with free(labels.items).
typedef struct {
    Opcode opcode;
    // What it takes from the operand stack and leaves there, if the instruction alone says so.
    // That of `if` and call_indirect is without the i32 that they take first.
    FunctionType type;
    uint64_t immediate;    // a constant's bits, a memory offset, an index or a label
    LIST(uint32_t) labels; // of br_table, with the default last
} DecodedInstruction;

bool wasm_decode(WasmReader *reader, const WasmModule *module, DecodedInstruction *instruction);
