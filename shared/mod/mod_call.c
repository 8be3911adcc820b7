#include "shared/mod/mod_call.h"

#include "shared/mod/mod_limits.h"

#include <stdarg.h>
#include <string.h>

bool mod_call_trap(const ModCall *call, const char *format, ...) {
    char cause[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    wasm_trap(call->wasm, "%s: %s", mod_import(call->import)->name, cause);
    return false;
}

bool mod_call_charge(const ModCall *call, int64_t fuel) {
    return wasm_charge(call->wasm, fuel);
}

bool mod_call_check_index(const ModCall *call, int32_t argument, int32_t count) {
    const int32_t value = call->arguments[argument].number;
    return value < count ||
           mod_call_trap(call, "%s is %d, and must be below %d",
                         mod_import(call->import)->parameters[argument].name, value, count);
}

static bool read_range(ModCall *call, const ModParameter *parameter, const WasmValue *values,
                       ModArgument *argument) {
    const uint32_t size = values[1].u32;
    if (parameter->type == MOD_TYPE_BYTES && size > (uint32_t)parameter->high) {
        return mod_call_trap(call, "%s has %u bytes, and may have at most %d", parameter->name,
                             size, parameter->high);
    }
    uint8_t *data = wasm_memory(call->wasm, values[0].u32, size);
    argument->bytes.data = data;
    argument->bytes.size = (int32_t)size;
    return data != NULL && mod_call_charge(call, MIN(size, MOD_TEXT_SIZE));
}

static bool read_argument(ModCall *call, const ModParameter *parameter, const WasmValue *values,
                          ModArgument *argument) {
    switch (parameter->type) {
    case MOD_TYPE_INT:
        argument->number = values->i32;
        return (values->i32 >= parameter->low && values->i32 <= parameter->high) ||
               mod_call_trap(call, "%s is %d, and must be from %d to %d", parameter->name,
                             values->i32, parameter->low, parameter->high);
    case MOD_TYPE_FLOAT:
        argument->real = values->f32;
        return (values->f32 >= (float)parameter->low && values->f32 <= (float)parameter->high) ||
               mod_call_trap(call, "%s is %g, and must be from %d to %d", parameter->name,
                             (double)values->f32, parameter->low, parameter->high);
    case MOD_TYPE_COLOUR:
        argument->colour = values->u32;
        return true;
    default:
        return read_range(call, parameter, values, argument);
    }
}

bool mod_call_begin(ModCall *call, ModImportId import, WasmInstance *wasm,
                    const WasmValue *values) {
    call->import = import;
    call->wasm = wasm;
    call->result.u64 = 0;
    int32_t text_count = 0;
    ModArgument *argument = call->arguments;
    for (const ModParameter *parameter = mod_import(import)->parameters;
         parameter->type != MOD_TYPE_VOID; parameter++, argument++) {
        if (!read_argument(call, parameter, values, argument)) {
            return false;
        }
        values += parameter->type >= MOD_TYPE_TEXT ? 2 : 1;
        if (parameter->type == MOD_TYPE_TEXT) {
            assert(text_count < COUNT_OF(call->texts));
            char *text = call->texts[text_count++];
            const size_t length = (size_t)MIN(argument->bytes.size, MOD_TEXT_SIZE - 1);
            memcpy(text, argument->bytes.data, length);
            text[length] = '\0';
            argument->text = text;
        }
    }
    return mod_call_charge(call, MOD_IMPORT_FUEL);
}

void mod_call_return_bytes(ModCall *call, int32_t argument, const void *data, size_t size) {
    const ModArgument *buffer = &call->arguments[argument];
    if (size > 0) {
        memcpy(buffer->bytes.data, data, MIN(size, (size_t)buffer->bytes.size));
    }
    call->result.i32 = (int32_t)size;
}

static ModData data_of(ModDataKind kind, const void *bytes, int32_t size) {
    assert(size <= mod_data_limit(kind));
    ModData data = {.kind = kind, .size = size};
    memcpy(data.data, bytes, (size_t)size);
    return data;
}

ModData mod_data_of_text(ModDataKind kind, const char *text) {
    return data_of(kind, text, (int32_t)strlen(text));
}

ModData mod_data_of_bytes(ModDataKind kind, const ModArgument *argument) {
    return data_of(kind, argument->bytes.data, argument->bytes.size);
}

ModData mod_call_page_data(const ModCall *call) {
    switch (call->import) {
    case MOD_IMPORT_page_heading:
        return mod_data_of_text(MOD_DATA_PAGE_HEADING, call->arguments[0].text);
    case MOD_IMPORT_page_text:
        return mod_data_of_text(MOD_DATA_PAGE_TEXT, call->arguments[0].text);
    case MOD_IMPORT_page_columns:
        return mod_data_of_text(MOD_DATA_PAGE_COLUMNS, call->arguments[0].text);
    case MOD_IMPORT_page_row:
        return mod_data_of_text(MOD_DATA_PAGE_ROW, call->arguments[0].text);
    default: {
        assert(call->import == MOD_IMPORT_page_button);
        ModData data = mod_data_of_text(MOD_DATA_PAGE_BUTTON, call->arguments[1].text);
        data.number = call->arguments[0].number;
        return data;
    }
    }
}
