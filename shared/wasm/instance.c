#include "shared/wasm/instance.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// --- Creating one

static bool create_memory(WasmInstance *instance, Error *error) {
    const WasmModule *module = instance->module;
    const int64_t size = wasm_module_initial_memory(module);
    if (size > instance->host.max_memory) {
        return FAIL(error, "the module needs %" PRId64 " KiB of memory, and the limit is %" PRId64,
                    size >> 10, instance->host.max_memory >> 10);
    }
    instance->memory = NEW_ARRAY(uint8_t, size);
    instance->memory_size = instance->memory_capacity = (uint64_t)size;
    for (int32_t i = 0; i < module->data_segments.count; i++) {
        const Segment segment = module->data_segments.items[i];
        if (!wasm_in_bounds(instance, segment.offset, (uint64_t)segment.count)) {
            return FAIL(error, "data segment %d does not fit in the memory", i);
        }
        memcpy(instance->memory + segment.offset, module->data.items + segment.first,
               (size_t)segment.count);
    }
    return true;
}

static bool create_table(WasmInstance *instance, Error *error) {
    const WasmModule *module = instance->module;
    instance->table = NEW_ARRAY(int32_t, module->table.initial);
    for (uint32_t i = 0; i < module->table.initial; i++) {
        instance->table[i] = NO_FUNCTION;
    }
    for (int32_t i = 0; i < module->element_segments.count; i++) {
        const Segment segment = module->element_segments.items[i];
        if ((int64_t)segment.offset + segment.count > module->table.initial) {
            return FAIL(error, "element segment %d does not fit in the table", i);
        }
        for (int32_t j = 0; j < segment.count; j++) {
            instance->table[(int32_t)segment.offset + j] =
                module->elements.items[segment.first + j];
        }
    }
    return true;
}

WasmInstance *wasm_instance_create(const WasmModule *module, WasmHost host, Error *error) {
    assert(host.max_memory >= 0 && (uint64_t)host.max_memory <= SIZE_MAX);
    WasmInstance *instance = NEW(WasmInstance);
    instance->module = module;
    instance->host = host;
    instance->globals = NEW_ARRAY(uint64_t, module->globals.count);
    for (int32_t i = 0; i < module->globals.count; i++) {
        instance->globals[i] = module->globals.items[i].initial;
    }
    if (!create_table(instance, error) || !create_memory(instance, error)) {
        wasm_instance_destroy(instance);
        return NULL;
    }
    return instance;
}

void wasm_instance_destroy(WasmInstance *instance) {
    if (instance != NULL) {
        assert(!instance->is_running);
        free(instance->memory);
        free(instance->globals);
        free(instance->table);
        free(instance);
    }
}

// --- Memory

static uint64_t grown_size(const WasmInstance *instance, uint32_t pages) {
    return instance->memory_size + (uint64_t)pages * WASM_PAGE_BYTES;
}

bool wasm_may_grow(const WasmInstance *instance, uint32_t pages) {
    const uint64_t size = grown_size(instance, pages);
    return size / WASM_PAGE_BYTES <= instance->module->memory.maximum &&
           size <= (uint64_t)instance->host.max_memory;
}

bool wasm_grow(WasmInstance *instance, uint32_t pages) {
    const uint64_t size = grown_size(instance, pages);
    if (size > instance->memory_capacity) {
        // Fuel pays for the new pages only, so the old ones must not be copied at every step.
        const uint64_t capacity =
            CLAMP(2 * instance->memory_capacity, size, (uint64_t)instance->host.max_memory);
        uint8_t *memory = realloc(instance->memory, (size_t)capacity);
        if (memory == NULL) {
            return false;
        }
        instance->memory = memory;
        instance->memory_capacity = capacity;
    }
    memset(instance->memory + instance->memory_size, 0, (size_t)(size - instance->memory_size));
    instance->memory_size = size;
    return true;
}

uint8_t *wasm_memory(WasmInstance *instance, uint32_t address, uint32_t size) {
    if (!wasm_in_bounds(instance, address, size)) {
        wasm_trap(instance, "out of bounds memory access, of %u bytes at %u", size, address);
        return NULL;
    }
    return instance->memory + address;
}

// --- Values

static bool is_64_bit(char type) {
    return type == 'l' || type == 'd';
}

void wasm_values_to_slots(ValueTypes types, const WasmValue *values, uint64_t *slots) {
    for (int32_t i = 0; i < types.count; i++) {
        slots[i] = is_64_bit(types.letters[i]) ? values[i].u64 : values[i].u32;
    }
}

void wasm_values_from_slots(ValueTypes types, const uint64_t *slots, WasmValue *values) {
    for (int32_t i = 0; i < types.count; i++) {
        if (is_64_bit(types.letters[i])) {
            values[i].u64 = slots[i];
        } else {
            values[i].u64 = 0;
            values[i].u32 = (uint32_t)slots[i];
        }
    }
}

WasmValue wasm_global(const WasmInstance *instance, int32_t global) {
    assert(global >= 0 && global < instance->module->globals.count);
    const ValueTypes type = {&instance->module->globals.items[global].type, 1};
    WasmValue value;
    wasm_values_from_slots(type, &instance->globals[global], &value);
    return value;
}

// --- Fuel and traps

void wasm_set_fuel(WasmInstance *instance, int64_t fuel) {
    instance->fuel = MAX(fuel, 0);
}

int64_t wasm_fuel(const WasmInstance *instance) {
    return instance->fuel;
}

bool wasm_charge(WasmInstance *instance, int64_t fuel) {
    assert(fuel >= 0);
    if (fuel > instance->fuel) {
        instance->fuel = 0;
        wasm_trap(instance, "out of fuel");
        return false;
    }
    instance->fuel -= fuel;
    return true;
}

void wasm_trap(WasmInstance *instance, const char *format, ...) {
    if (instance->has_trapped) {
        return;
    }
    instance->has_trapped = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(instance->trap.text, sizeof instance->trap.text, format, arguments);
    va_end(arguments);
}

bool wasm_has_trapped(const WasmInstance *instance) {
    return instance->has_trapped;
}
