// The register code that the translator writes and the executor runs.
//
// A call's frame is an array of 64-bit slots: the parameters, the other locals, and then a slot for
// each place on the operand stack. A callee's frame starts at its arguments in the caller's frame,
// and it leaves its results there.
#pragma once

#include "shared/base/common.h"
#include "shared/wasm/limits.h"
#include "shared/wasm/opcodes.h"

// The executor puts each instruction's `immediate` in this slot before running it. So an operand
// can be a constant, with no second set of opcodes.
enum { IMMEDIATE_SLOT = UINT16_MAX };
_Static_assert(WASM_MAX_LOCALS + WASM_MAX_OPERANDS < IMMEDIATE_SLOT, "a frame must end before it");

// Most compute slot `dest` from slots `a` and `b`. The others are:
//
//   loads and stores      address in a, offset in immediate; a store's value in b
//   GLOBAL_GET, _SET      the global's index in immediate
//   SELECT                the condition's slot in immediate
//   MEMORY_COPY, _FILL    address in dest, source or byte in a, size in b
//   JUMP, _IF, _UNLESS    condition in a
//   JUMP_WITH_VALUES      first copies b slots from a to dest
//   JUMP_TABLE            index in a. `immediate` jumps follow it, and then the default one
//   CALL                  the callee's frame starts at a; the function's index in immediate
//   CALL_INDIRECT         the same, with the table index in b and the type's index in immediate
//   CALL_HOST             the import's index in immediate; it has the whole frame
//   RETURN                the b results start at a
//   FINISH                ends wasm_call
typedef struct {
    uint16_t opcode;
    uint16_t dest, a, b;
    union {
        uint64_t immediate;
        int64_t distance; // from a jump to its target, in instructions
    };
} Instruction;
