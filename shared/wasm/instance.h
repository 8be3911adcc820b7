// What an instance holds, for the executor.
#pragma once

#include "shared/wasm/module.h"

enum { NO_FUNCTION = -1 }; // in a table entry that no segment has set

// An unfinished call.
typedef struct {
    const Function *function;
    const Instruction *return_to;
    uint64_t *caller_frame;
} CallRecord;

struct WasmInstance {
    const WasmModule *module;
    WasmHost host;
    uint8_t *memory;      // never NULL
    uint64_t memory_size; // in bytes
    uint64_t memory_capacity;
    uint64_t *globals;
    int32_t *table; // function indexes
    int64_t fuel;   // below 0 only from when it runs out until the call ends
    bool is_running;
    bool has_trapped;
    Error trap;
    CallRecord calls[WASM_MAX_CALL_DEPTH];
    // Frames stay within WASM_STACK_SLOTS. The rest is there so that any 16-bit slot number, from
    // any frame, is inside the array.
    uint64_t stack[WASM_STACK_SLOTS + IMMEDIATE_SLOT + 1];
};

// Neither number may be near 2^64; those of a module are below 2^33.
static inline bool wasm_in_bounds(const WasmInstance *instance, uint64_t address, uint64_t size) {
    return address + size <= instance->memory_size;
}

// Whether the module's maximum and the host's allow that many more pages.
bool wasm_may_grow(const WasmInstance *instance, uint32_t pages);

// False if the machine has no more memory.
bool wasm_grow(WasmInstance *instance, uint32_t pages);

// These convert between the host's values and slots.
void wasm_values_to_slots(ValueTypes types, const WasmValue *values, uint64_t *slots);
void wasm_values_from_slots(ValueTypes types, const uint64_t *slots, WasmValue *values);
