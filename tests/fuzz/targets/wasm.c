// A WebAssembly module as it is downloaded: loaded, instantiated, and each of its exports used.
#include "tests/fuzz/target.h"

#include "shared/wasm/limits.h"
#include "shared/wasm/wasm.h"
#include "tests/support/random_wat.h"
#include "tests/support/wat.h"

#include <string.h>

enum { MAX_MEMORY = 4 * WASM_PAGE_BYTES, FUEL = 10000, MAX_EXPORTS_USED = 16, RANDOM_SEEDS = 6 };

// Short modules, in which a mutation is likely to hit what the random ones lack.
static const char *const SEEDS[] = {
    "(import \"host\" \"fill\" (func $fill (param i32 i32) (result i32 f64 i64)))"
    "(memory (export \"memory\") 1) (export \"fill\" (func $fill))"
    "(func (export \"grow\") (result i32 f64 i64) (drop (memory.grow (i32.const 1)))"
    "  (call $fill (i32.const 131000) (i32.const 72)))",

    "(table (export \"table\") 2 4 funcref) (elem (i32.const 1) $recurse)"
    "(global (export \"global\") f32 (f32.const 1))"
    "(func $recurse (export \"recurse\") (param i32) (local i64 i64 f32)"
    "  (call_indirect (param i32) (local.get 0) (i32.const 1)))",

    "(memory 1) (data (i32.const 65530) \"abcdef\")"
    "(func (export \"\\00\\c3\\a9\") (param i32) (result i64) (loop"
    "  (memory.copy (local.get 0) (i32.const 65000) (i32.const 536))"
    "  (memory.fill (i32.const 65500) (i32.const 1) (i32.const 36))"
    "  (i64.store offset=65528 (i32.const 0) (i64.load offset=65520 (i32.const 8)))"
    "  (br_table 0 0 (local.get 0))) (unreachable))",
};

typedef struct {
    const WasmModule *module;
    WasmInstance *instance;
} Host;

// An import that takes two i32 first gets a range of memory, as a mod's imports do.
static void call_import(void *context, int32_t index, WasmValue *values) {
    const Host *host = context;
    if (strncmp(wasm_module_import(host->module, index).signature, "ii", 2) != 0) {
        return;
    }
    uint8_t *bytes = wasm_memory(host->instance, values[0].u32, values[1].u32);
    if (bytes != NULL && wasm_charge(host->instance, values[1].u32)) {
        memset(bytes, index, values[1].u32);
    }
}

static void call_export(WasmInstance *instance, int32_t function, uint8_t argument) {
    WasmValue values[WASM_MAX_PARAMS];
    for (int32_t i = 0; i < COUNT_OF(values); i++) {
        values[i].i64 = (int64_t)(int8_t)argument * (i + 1);
    }
    Error error = {0};
    wasm_set_fuel(instance, FUEL);
    const bool finished = wasm_call(instance, function, values, &error);
    assert(finished == (error.text[0] == '\0'));
    assert(wasm_fuel(instance) >= 0 && wasm_fuel(instance) < FUEL);
}

static bool run(const Sample *sample) {
    const SamplePart *part = &sample->items[0];
    // A copy without the NUL at its end, so that ASan sees a read of one byte too many.
    uint8_t *bytes =
        memcpy(NEW_ARRAY(uint8_t, part->bytes.size), part->bytes.data, part->bytes.size);
    Error error;
    WasmModule *module = wasm_module_load(bytes, part->bytes.size, &error);
    free(bytes);
    if (module == NULL) {
        return false;
    }
    Host host = {.module = module};
    host.instance =
        wasm_instance_create(module, (WasmHost){call_import, &host, MAX_MEMORY}, &error);
    const bool created = host.instance != NULL;
    for (int32_t i = 0; created && i < MIN(wasm_module_export_count(module), MAX_EXPORTS_USED);
         i++) {
        const WasmExport target = wasm_module_export(module, wasm_module_export_name(module, i));
        if (target.kind == WASM_FUNCTION) {
            call_export(host.instance, target.index, part->tag);
        } else if (target.kind == WASM_GLOBAL) {
            wasm_global(host.instance, target.index);
        }
    }
    wasm_instance_destroy(host.instance);
    wasm_module_destroy(module);
    return created;
}

static void prepare(Samples *seeds) {
    for (int32_t i = 0; i < COUNT_OF(SEEDS); i++) {
        sample_take(samples_add(seeds), 0, wat_compile(SEEDS[i]));
    }
    for (int32_t i = 0; i < RANDOM_SEEDS; i++) {
        char *text = random_wat((uint64_t)i);
        sample_take(samples_add(seeds), i, wat_compile(text));
        free(text);
    }
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 3000};
