#include "tests/lab/wasm_run.h"

#include "shared/base/file.h"
#include "shared/wasm/limits.h"
#include "shared/wasm/wasm.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MEMORY = 1 << 30, FUEL = 1 << 30 };

// Prints a value for each letter, up to a colon or the end.
static void print_values(const char *letters, const WasmValue *values) {
    for (size_t i = 0; i < strcspn(letters, ":"); i++) {
        printf("%s", i > 0 ? ", " : "");
        if (letters[i] == 'i') {
            printf("i32:%" PRIu32, values[i].u32);
        } else if (letters[i] == 'l') {
            printf("i64:%" PRIu64, values[i].u64);
        } else if (letters[i] == 'f') {
            printf("f32:%f", (double)values[i].f32);
        } else {
            printf("f64:%f", values[i].f64);
        }
    }
}

static const char *result_letters(const char *signature) {
    return strchr(signature, ':') + 1;
}

static void print_results(const char *signature, const WasmValue *values) {
    printf("=>%s", *result_letters(signature) != '\0' ? " " : "");
    print_values(result_letters(signature), values);
    printf("\n");
}

static void print_import(void *module, int32_t index, WasmValue *values) {
    const WasmImport import = wasm_module_import(module, index);
    printf("called host %s.%s(", import.module, import.name);
    print_values(import.signature, values);
    printf(") ");
    memset(values, 0, strlen(result_letters(import.signature)) * sizeof *values);
    print_results(import.signature, values);
}

static void run_export(const WasmModule *module, WasmInstance *instance, const char *name) {
    const WasmExport function = wasm_module_export(module, name);
    if (function.kind != WASM_FUNCTION || function.signature[0] != ':') {
        return;
    }
    WasmValue results[WASM_MAX_RESULTS];
    Error trap;
    wasm_set_fuel(instance, FUEL);
    if (wasm_call(instance, function.index, results, &trap)) {
        printf("%s() ", name);
        print_results(function.signature, results);
    } else {
        printf("%s() => error: %s\n", name, trap.text);
    }
}

static WasmModule *load(const char *path, Error *error) {
    Bytes bytes;
    if (!file_read(path, WASM_MAX_MODULE_BYTES, &bytes, error)) {
        return NULL;
    }
    WasmModule *module = wasm_module_load(bytes.data, bytes.size, error);
    free(bytes.data);
    if (module == NULL) {
        error_add_context(error, "%s", path);
    }
    return module;
}

bool wasm_check_file(const char *path, Error *error) {
    WasmModule *module = load(path, error);
    const bool loaded = module != NULL;
    wasm_module_destroy(module);
    return loaded;
}

bool wasm_run_exports(const char *path, Error *error) {
    WasmModule *module = load(path, error);
    if (module == NULL) {
        return false;
    }
    WasmInstance *instance =
        wasm_instance_create(module, (WasmHost){print_import, module, MAX_MEMORY}, error);
    const bool created = instance != NULL;
    for (int32_t i = 0; created && i < wasm_module_export_count(module); i++) {
        run_export(module, instance, wasm_module_export_name(module, i));
    }
    wasm_instance_destroy(instance);
    wasm_module_destroy(module);
    return created || FAIL_IN(error, "%s", path);
}
