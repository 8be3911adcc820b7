// Runs untrusted WebAssembly modules. It knows nothing of the game, and this header is its whole
// interface, so another runtime could implement it.
//
// It accepts the Lime1 feature set. A module may import only functions, and has no start function.
#pragma once

#include "shared/base/error.h"

// Validated code, which never changes. Any number of instances, on any threads, may share it.
typedef struct WasmModule WasmModule;

// A module's memory, globals and stack. Use it on one thread at a time.
typedef struct WasmInstance WasmInstance;

typedef union {
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f32;
    double f64;
} WasmValue;

// A signature is text: a letter for each parameter, a colon, and a letter for each result. The
// letters are i for i32, l for i64, f for f32 and d for f64. So "iif:i" takes three and gives one.

// A name is UTF-8, except that a NUL in it is written as the bytes C0 80, as in Modified UTF-8.

// A load error holds these words if the module needs a feature that we lack, and so may be valid.
#define WASM_UNSUPPORTED "unsupported feature"

// The error names the cause and its byte offset. The bytes are not needed afterwards. It uses no
// fuel: its time and memory are at most proportional to `size`.
WasmModule *wasm_module_load(const uint8_t *bytes, size_t size, Error *error);
void wasm_module_destroy(WasmModule *module); // takes NULL

// An imported function. The texts last as long as the module, and may hold any bytes but NUL.
typedef struct {
    const char *module, *name, *signature;
} WasmImport;

int32_t wasm_module_import_count(const WasmModule *module);
WasmImport wasm_module_import(const WasmModule *module, int32_t index);

typedef enum {
    WASM_NO_EXPORT,
    WASM_FUNCTION,
    WASM_TABLE,
    WASM_MEMORY,
    WASM_GLOBAL,
} WasmExportKind;

typedef struct {
    WasmExportKind kind;
    int32_t index;
    const char *signature; // of a function; it lasts as long as the module
} WasmExport;

WasmExport wasm_module_export(const WasmModule *module, const char *name);

// The names of the exports, in the module's order. They last as long as the module.
int32_t wasm_module_export_count(const WasmModule *module);
const char *wasm_module_export_name(const WasmModule *module, int32_t index);

// The memory that an instance starts with, in bytes.
int64_t wasm_module_initial_memory(const WasmModule *module);

// Runs the import with that index. `values` has its arguments, and takes its results. It must not
// call into the instance. To stop the module, it calls wasm_trap and returns.
typedef void WasmHostCall(void *context, int32_t import, WasmValue *values);

typedef struct {
    WasmHostCall *call; // may be NULL if no import will be called
    void *context;
    int64_t max_memory; // in bytes; memory.grow fails past it
} WasmHost;

// The module must outlive the instance, which starts with no fuel. Fails if it needs more than
// `max_memory`, or if a segment does not fit its memory or table.
WasmInstance *wasm_instance_create(const WasmModule *module, WasmHost host, Error *error);
void wasm_instance_destroy(WasmInstance *instance); // takes NULL

// Fuel bounds the work of calls: about one unit for each instruction, the same on every machine.
// A call that runs out of it traps, within about a thousand further instructions.
void wasm_set_fuel(WasmInstance *instance, int64_t fuel);
int64_t wasm_fuel(const WasmInstance *instance); // never negative

// Calls an exported function. `values` has its arguments, and room for its results. False if it
// trapped, with the cause in `error`. The instance stays safe to call, but its data may be half
// changed.
bool wasm_call(WasmInstance *instance, int32_t function, WasmValue *values, Error *error);

WasmValue wasm_global(const WasmInstance *instance, int32_t global);

// --- For use during a WasmHostCall

// Ends the call once the import returns. The first cause is kept.
void wasm_trap(WasmInstance *instance, const char *format, ...) PRINTF_LIKE(2, 3);
bool wasm_has_trapped(const WasmInstance *instance);

// Takes fuel for the import's own work. If there is too little, it traps and returns false.
bool wasm_charge(WasmInstance *instance, int64_t fuel);

// That range of the module's memory, valid until the import returns. If it is out of bounds, it
// traps and returns NULL. An empty range within bounds is not NULL.
uint8_t *wasm_memory(WasmInstance *instance, uint32_t address, uint32_t size);
