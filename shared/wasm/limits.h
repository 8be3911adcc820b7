// How much of everything a module may have. These bound the time and memory that it can take.
#pragma once

enum {
    WASM_MAX_MODULE_BYTES = 4 << 20,
    WASM_MAX_TYPES = 10000,
    WASM_MAX_IMPORTS = 1000,
    WASM_MAX_FUNCTIONS = 100000, // besides the imported ones
    WASM_MAX_GLOBALS = 10000,
    WASM_MAX_EXPORTS = 10000,
    WASM_MAX_SEGMENTS = 100000, // of data, and again of elements
    WASM_MAX_TABLE_SIZE = 100000,

    // In one type. A branch or call of a few bytes has all of these checked.
    WASM_MAX_PARAMS = 128,
    WASM_MAX_RESULTS = 32,

    // In one function.
    WASM_MAX_LOCALS = 50000, // with the parameters
    WASM_MAX_OPERANDS = 10000,
    WASM_MAX_NESTED_BLOCKS = 10000,

    WASM_MAX_CONSTANT_OPERANDS = 64, // in one constant expression

    // While it runs.
    WASM_MAX_CALL_DEPTH = 4096,
    WASM_STACK_SLOTS = 65536, // for the locals and operands of all unfinished calls

    // The specification sets these.
    WASM_PAGE_BYTES = 65536,
    WASM_MAX_PAGES = 65536,
};
