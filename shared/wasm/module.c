#include "shared/wasm/module.h"

#include "shared/base/text.h"

void wasm_module_destroy(WasmModule *module) {
    if (module == NULL) {
        return;
    }
    for (int32_t i = 0; i < module->texts.count; i++) {
        free(module->texts.items[i]);
    }
    free(module->texts.items);
    free(module->types.items);
    free(module->imports.items);
    free(module->functions.items);
    free(module->globals.items);
    free(module->exports.items);
    free(module->element_segments.items);
    free(module->data_segments.items);
    free(module->elements.items);
    free(module->data.items);
    free(module->code.items);
    free(module);
}

int32_t wasm_module_import_count(const WasmModule *module) {
    return module->imports.count;
}

WasmImport wasm_module_import(const WasmModule *module, int32_t index) {
    assert(index >= 0 && index < module->imports.count);
    return module->imports.items[index];
}

WasmExport wasm_module_export(const WasmModule *module, const char *name) {
    for (int32_t i = 0; i < module->exports.count; i++) {
        if (text_equal(module->exports.items[i].name, name)) {
            return module->exports.items[i].target;
        }
    }
    return (WasmExport){.kind = WASM_NO_EXPORT};
}

int32_t wasm_module_export_count(const WasmModule *module) {
    return module->exports.count;
}

const char *wasm_module_export_name(const WasmModule *module, int32_t index) {
    assert(index >= 0 && index < module->exports.count);
    return module->exports.items[index].name;
}

int64_t wasm_module_initial_memory(const WasmModule *module) {
    return (int64_t)module->memory.initial * WASM_PAGE_BYTES;
}
