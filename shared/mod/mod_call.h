// One call from a mod to the game, with its arguments already checked against mod_api_list.h.
#pragma once

#include "shared/mod/mod_api.h"
#include "shared/net/protocol/mod_types.h"

typedef union {
    int32_t number;
    float real;
    uint32_t colour;
    const char *text; // see mod_text.h; it may hold any bytes
    struct {
        uint8_t *data;
        int32_t size;
    } bytes; // or a buffer
} ModArgument;

// Nothing in it outlasts the call.
typedef struct {
    ModImportId import;
    ModArgument arguments[MOD_MAX_PARAMETERS];
    WasmValue result; // starts as 0
    WasmInstance *wasm;
    char texts[2][MOD_TEXT_SIZE];
} ModCall;

typedef void ModHandler(void *context, ModCall *call);

// Fills in the call from the module's values. False if one is bad, which has trapped the module.
bool mod_call_begin(ModCall *call, ModImportId import, WasmInstance *wasm, const WasmValue *values);

// Switches the mod off once the handler returns. Returns false.
bool mod_call_trap(const ModCall *call, const char *format, ...) PRINTF_LIKE(2, 3);

// Traps unless that argument is below `count`.
bool mod_call_check_index(const ModCall *call, int32_t argument, int32_t count);

// Takes fuel for the handler's work. False if there is too little, which has trapped the module.
bool mod_call_charge(const ModCall *call, int64_t fuel);

// Copies as much as fits into that buffer argument, and makes the whole size the result.
void mod_call_return_bytes(ModCall *call, int32_t argument, const void *data, size_t size);

// For page_heading to page_button: the item's kind, text and number.
ModData mod_call_page_data(const ModCall *call);

// With a text argument as its data.
ModData mod_data_of_text(ModDataKind kind, const char *text);
ModData mod_data_of_bytes(ModDataKind kind, const ModArgument *argument);
