// What a loaded module holds.
#pragma once

#include "shared/base/memory.h"
#include "shared/wasm/bytecode.h"
#include "shared/wasm/wasm.h"

// Value types, each a letter as in a signature. They are not followed by a NUL.
typedef struct {
    const char *letters;
    int32_t count;
} ValueTypes;

typedef struct {
    const char *signature;
    int32_t param_count, result_count;
} FunctionType;

static inline ValueTypes params_of(FunctionType type) {
    return (ValueTypes){type.signature, type.param_count};
}

static inline ValueTypes results_of(FunctionType type) {
    return (ValueTypes){type.signature + type.param_count + 1, type.result_count};
}

typedef struct {
    FunctionType type;
    int32_t local_count; // with the parameters
    int32_t frame_size;  // in slots
    int32_t entry;       // its first instruction in the module's code
} Function;

typedef struct {
    char type;
    bool is_mutable;
    uint64_t initial;
} Global;

typedef struct {
    const char *name;
    WasmExport target;
} NamedExport;

// What a new instance copies to `offset` in its memory or table: `count` items from `first` in the
// module's `data` or `elements`.
typedef struct {
    uint32_t offset;
    int32_t first, count;
} Segment;

// The size of a memory in pages, or of a table in entries.
typedef struct {
    bool exists;
    uint32_t initial, maximum;
} SizeLimits;

struct WasmModule {
    LIST(FunctionType) types;
    LIST(WasmImport) imports;
    LIST(Function) functions; // the imported ones first
    LIST(Global) globals;
    LIST(NamedExport) exports;
    SizeLimits table, memory;
    LIST(Segment) element_segments, data_segments;
    LIST(int32_t) elements; // function indexes
    LIST(uint8_t) data;
    LIST(Instruction) code;
    LIST(char *) texts; // owns every name and signature
};
