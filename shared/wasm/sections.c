// Loads a module: reads its header and each of its sections, in one pass.
#include "shared/base/text.h"
#include "shared/wasm/constant_expression.h"
#include "shared/wasm/translator.h"
#include "shared/wasm/validator.h"

#include <string.h>

enum { CUSTOM_SECTION = 0, TAG_SECTION = 13 };
enum { FUNCTION_TYPE = 0x60, FUNCREF = 0x70 };
enum { KIND_FUNCTION, KIND_TABLE, KIND_MEMORY, KIND_GLOBAL, KIND_TAG }; // of an import or export

typedef struct {
    WasmReader *reader;
    WasmModule *module;
    int32_t next_section;        // the first row of SECTIONS that may still come
    int32_t body_count;          // read so far
    int64_t declared_data_count; // -1 without a data count section
} Loader;

// Hands the text to the module, to free.
static const char *keep_text(WasmModule *module, char *text) {
    *LIST_ADD(module->texts) = text;
    return text;
}

// --- Types and functions

static int32_t read_value_types(WasmReader *reader, char *letters, int32_t limit,
                                const char *what) {
    const int32_t count = wasm_read_count(reader, limit, what);
    for (int32_t i = 0; i < count; i++) {
        letters[i] = wasm_read_value_type(reader);
    }
    return count;
}

static void read_type(Loader *loader) {
    WasmReader *reader = loader->reader;
    const uint8_t form = wasm_read_byte(reader);
    if (form == 0x4E || form == 0x4F || form == 0x50 || form == 0x5E || form == 0x5F) {
        wasm_read_unsupported(reader, "garbage collection");
    } else if (form != FUNCTION_TYPE) {
        wasm_read_fail(reader, "malformed function type");
    }
    char letters[WASM_MAX_PARAMS + 1 + WASM_MAX_RESULTS];
    const int32_t params = read_value_types(reader, letters, WASM_MAX_PARAMS, "parameters");
    letters[params] = ':';
    const int32_t results =
        read_value_types(reader, letters + params + 1, WASM_MAX_RESULTS, "results");
    const size_t length = (size_t)params + 1 + (size_t)results;
    char *signature = memcpy(NEW_ARRAY(char, length + 1), letters, length);
    *LIST_ADD(loader->module->types) =
        (FunctionType){keep_text(loader->module, signature), params, results};
}

static void read_function(Loader *loader) {
    WasmModule *module = loader->module;
    const int32_t type = wasm_read_index(loader->reader, module->types.count, "type");
    if (!loader->reader->failed) {
        *LIST_ADD(module->functions) = (Function){.type = module->types.items[type]};
    }
}

static void read_body(Loader *loader) {
    WasmReader *reader = loader->reader;
    WasmModule *module = loader->module;
    const int32_t index = module->imports.count + loader->body_count++;
    if (index == module->functions.count) {
        wasm_read_fail(reader, "function and code section have inconsistent lengths");
        return;
    }
    Function *function = &module->functions.items[index];
    const uint8_t *section_end = wasm_read_begin_part(reader);
    Validator *validator = wasm_validator_create(reader, module, function->type);
    Translator *translator =
        wasm_translator_create(module, function, wasm_validator_local_count(validator));
    DecodedInstruction instruction = {0};
    while (!wasm_validator_is_done(validator) && wasm_decode(reader, module, &instruction) &&
           wasm_validate(validator, &instruction)) {
        wasm_translate(translator, &instruction);
    }
    free(instruction.labels.items);
    wasm_translator_destroy(translator);
    wasm_validator_destroy(validator);
    wasm_read_end_part(reader, section_end);
}

static void read_start(Loader *loader) {
    wasm_read_index(loader->reader, loader->module->functions.count, "function");
    wasm_read_unsupported(loader->reader, "a start function");
}

// --- The table, the memory and globals

static SizeLimits read_size_limits(WasmReader *reader, uint32_t default_maximum) {
    enum { HAS_MAXIMUM = 1, SHARED = 2, IS_64_BIT = 4 };
    const uint8_t flags = wasm_read_byte(reader);
    if (flags > (HAS_MAXIMUM | SHARED | IS_64_BIT)) {
        wasm_read_fail(reader, "malformed limits flags");
    } else if (flags > HAS_MAXIMUM) {
        wasm_read_unsupported(reader, flags & SHARED ? "threads" : "64-bit addresses");
    }
    SizeLimits limits = {.exists = true, .initial = wasm_read_u32(reader)};
    limits.maximum = flags & HAS_MAXIMUM ? wasm_read_u32(reader) : default_maximum;
    if ((flags & HAS_MAXIMUM) && limits.initial > limits.maximum) {
        wasm_read_fail(reader, "size minimum must not be greater than maximum");
    }
    return limits;
}

static void read_table(Loader *loader) {
    WasmReader *reader = loader->reader;
    if (loader->module->table.exists) {
        wasm_read_unsupported(reader, "multiple tables");
    }
    if (wasm_read_byte(reader) != FUNCREF) {
        wasm_read_unsupported(reader, "a table of anything but functions");
    }
    loader->module->table = read_size_limits(reader, UINT32_MAX);
    if (loader->module->table.initial > WASM_MAX_TABLE_SIZE) {
        wasm_read_fail(reader, "too many table entries: the limit is %d", WASM_MAX_TABLE_SIZE);
    }
}

static void read_memory(Loader *loader) {
    SizeLimits *memory = &loader->module->memory;
    if (memory->exists) {
        wasm_read_unsupported(loader->reader, "multiple memories");
    }
    *memory = read_size_limits(loader->reader, WASM_MAX_PAGES);
    if (MAX(memory->initial, memory->maximum) > WASM_MAX_PAGES) {
        wasm_read_fail(loader->reader, "memory size must be at most %d pages", WASM_MAX_PAGES);
    }
}

static Global read_global_type(WasmReader *reader) {
    const char type = wasm_read_value_type(reader);
    const uint8_t mutability = wasm_read_byte(reader);
    if (mutability > 1) {
        wasm_read_fail(reader, "malformed mutability");
    }
    return (Global){type, .is_mutable = mutability == 1};
}

static void read_global(Loader *loader) {
    Global global = read_global_type(loader->reader);
    global.initial = wasm_read_constant_expression(loader->reader, loader->module, global.type);
    *LIST_ADD(loader->module->globals) = global;
}

// --- Imports and exports

static uint8_t read_kind(WasmReader *reader) {
    const uint8_t kind = wasm_read_byte(reader);
    if (kind == KIND_TAG) {
        wasm_read_unsupported(reader, "exception handling");
    } else if (kind > KIND_TAG) {
        wasm_read_fail(reader, "malformed kind of import or export");
    }
    return kind < KIND_TAG ? kind : KIND_FUNCTION;
}

// Its type is read first, so that a malformed import is not reported as unsupported.
static void refuse_import(Loader *loader, uint8_t kind, const char *from, const char *name) {
    if (kind == KIND_TABLE) {
        read_table(loader);
    } else if (kind == KIND_MEMORY) {
        read_memory(loader);
    } else {
        read_global_type(loader->reader);
    }
    char feature[128] = "";
    text_append(feature, sizeof feature, "an imported %s, %s.%s",
                kind == KIND_TABLE    ? "table"
                : kind == KIND_MEMORY ? "memory"
                                      : "global",
                from, name);
    wasm_read_unsupported(loader->reader, feature);
}

static void read_import(Loader *loader) {
    WasmReader *reader = loader->reader;
    WasmModule *module = loader->module;
    const char *from = keep_text(module, wasm_read_name(reader));
    const char *name = keep_text(module, wasm_read_name(reader));
    const uint8_t kind = read_kind(reader);
    if (kind != KIND_FUNCTION) {
        refuse_import(loader, kind, from, name);
    }
    read_function(loader);
    if (!reader->failed) {
        const int32_t index = module->imports.count;
        *LIST_ADD(module->imports) =
            (WasmImport){from, name, module->functions.items[index].type.signature};
        wasm_translate_import(module, index);
    }
}

static void read_export(Loader *loader) {
    WasmReader *reader = loader->reader;
    WasmModule *module = loader->module;
    const struct {
        WasmExportKind kind;
        int32_t count;
        const char *name;
    } kinds[] = {
        [KIND_FUNCTION] = {WASM_FUNCTION, module->functions.count, "function"},
        [KIND_TABLE] = {WASM_TABLE, module->table.exists, "table"},
        [KIND_MEMORY] = {WASM_MEMORY, module->memory.exists, "memory"},
        [KIND_GLOBAL] = {WASM_GLOBAL, module->globals.count, "global"},
    };
    const char *name = keep_text(module, wasm_read_name(reader));
    const uint8_t kind = read_kind(reader);
    const int32_t index = wasm_read_index(reader, kinds[kind].count, kinds[kind].name);
    if (!reader->failed) {
        const char *signature =
            kind == KIND_FUNCTION ? module->functions.items[index].type.signature : NULL;
        *LIST_ADD(module->exports) = (NamedExport){name, {kinds[kind].kind, index, signature}};
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void check_export_names(Loader *loader) {
    const int32_t count = loader->module->exports.count;
    const char **names = NEW_ARRAY(const char *, count);
    for (int32_t i = 0; i < count; i++) {
        names[i] = loader->module->exports.items[i].name;
    }
    qsort(names, (size_t)count, sizeof *names, compare_names);
    for (int32_t i = 1; i < count; i++) {
        if (text_equal(names[i - 1], names[i])) {
            char shown[64];
            text_copy(shown, sizeof shown, names[i]);
            wasm_read_fail(loader->reader, "duplicate export name \"%s\"", shown);
            break;
        }
    }
    free(names);
}

// --- Segments

// The flags that a segment starts with. With none, it is copied to memory or table 0.
enum { SEGMENT_HAS_INDEX = 2 };

static uint32_t read_segment_offset(Loader *loader, uint32_t flags, SizeLimits target,
                                    const char *target_name) {
    WasmReader *reader = loader->reader;
    if (flags != 0 && flags != SEGMENT_HAS_INDEX) {
        wasm_read_unsupported(reader, "a segment that is passive, or that holds expressions");
    }
    const uint32_t index = flags == SEGMENT_HAS_INDEX ? wasm_read_u32(reader) : 0;
    if (index != 0 || !target.exists) {
        wasm_read_fail(reader, "unknown %s %u", target_name, index);
    }
    return (uint32_t)wasm_read_constant_expression(reader, loader->module, 'i');
}

static void read_element_segment(Loader *loader) {
    WasmReader *reader = loader->reader;
    WasmModule *module = loader->module;
    const uint32_t flags = wasm_read_u32(reader);
    const uint32_t offset = read_segment_offset(loader, flags, module->table, "table");
    if (flags == SEGMENT_HAS_INDEX && wasm_read_byte(reader) != 0) {
        wasm_read_fail(reader, "malformed element kind");
    }
    const int32_t count = wasm_read_count(reader, WASM_MAX_TABLE_SIZE, "elements");
    *LIST_ADD(module->element_segments) = (Segment){offset, module->elements.count, count};
    for (int32_t i = 0; i < count; i++) {
        *LIST_ADD(module->elements) = wasm_read_index(reader, module->functions.count, "function");
    }
}

static void read_data_segment(Loader *loader) {
    WasmReader *reader = loader->reader;
    WasmModule *module = loader->module;
    const uint32_t flags = wasm_read_u32(reader);
    const uint32_t offset = read_segment_offset(loader, flags, module->memory, "memory");
    const int32_t size = wasm_read_count(reader, WASM_MAX_MODULE_BYTES, "bytes of data");
    const uint8_t *bytes = wasm_read_bytes(reader, (size_t)size);
    if (bytes != NULL) {
        *LIST_ADD(module->data_segments) = (Segment){offset, module->data.count, size};
        LIST_RESERVE(module->data, module->data.count + size);
        memcpy(module->data.items + module->data.count, bytes, (size_t)size);
        module->data.count += size;
    }
}

static void read_data_count(Loader *loader) {
    loader->declared_data_count = wasm_read_u32(loader->reader);
}

// --- The module

// In the order that they must come in. Most are a vector of entries.
static const struct {
    uint8_t id;
    void (*read_entry)(Loader *loader);
    const char *entries; // NULL if the section is a single entry
    int32_t limit;
    void (*check)(Loader *loader); // once it is read; may be NULL
} SECTIONS[] = {
    {1, read_type, "types", WASM_MAX_TYPES, NULL},
    {2, read_import, "imports", WASM_MAX_IMPORTS, NULL},
    {3, read_function, "functions", WASM_MAX_FUNCTIONS, NULL},
    {4, read_table, "tables", INT32_MAX, NULL},
    {5, read_memory, "memories", INT32_MAX, NULL},
    {6, read_global, "globals", WASM_MAX_GLOBALS, NULL},
    {7, read_export, "exports", WASM_MAX_EXPORTS, check_export_names},
    {8, read_start, NULL, 0, NULL},
    {9, read_element_segment, "element segments", WASM_MAX_SEGMENTS, NULL},
    {12, read_data_count, NULL, 0, NULL},
    {10, read_body, "functions", WASM_MAX_FUNCTIONS, NULL},
    {11, read_data_segment, "data segments", WASM_MAX_SEGMENTS, NULL},
};

static void read_known_section(Loader *loader, uint8_t id) {
    WasmReader *reader = loader->reader;
    int32_t row = loader->next_section;
    while (row < COUNT_OF(SECTIONS) && SECTIONS[row].id != id) {
        row++;
    }
    if (row == COUNT_OF(SECTIONS)) {
        wasm_read_fail(reader, "section %d is unknown, repeated or out of order", id);
        return;
    }
    loader->next_section = row + 1;
    const uint8_t *start = reader->item;
    const char *entries = SECTIONS[row].entries;
    const int32_t count =
        entries != NULL ? wasm_read_count(reader, SECTIONS[row].limit, entries) : 1;
    for (int32_t i = 0; i < count && !reader->failed; i++) {
        reader->item = reader->at;
        SECTIONS[row].read_entry(loader);
    }
    if (SECTIONS[row].check != NULL) {
        reader->item = start;
        SECTIONS[row].check(loader);
    }
}

static void read_section(Loader *loader) {
    WasmReader *reader = loader->reader;
    reader->item = reader->at;
    const uint8_t id = wasm_read_byte(reader);
    const uint8_t *module_end = wasm_read_begin_part(reader);
    if (id == CUSTOM_SECTION) {
        free(wasm_read_name(reader));
        reader->at = reader->end;
    } else if (id == TAG_SECTION) {
        wasm_read_unsupported(reader, "exception handling");
    } else {
        read_known_section(loader, id);
    }
    wasm_read_end_part(reader, module_end);
}

static void read_module(Loader *loader) {
    WasmReader *reader = loader->reader;
    const WasmModule *module = loader->module;
    const uint8_t *magic = wasm_read_bytes(reader, 4);
    if (magic != NULL && memcmp(magic, "\0asm", 4) != 0) {
        wasm_read_fail(reader, "not a WebAssembly module in the binary format");
    }
    reader->item = reader->at;
    if (wasm_read_little_endian(reader, 4) != 1) {
        wasm_read_fail(reader, "unknown binary version");
    }
    while (!reader->failed && reader->at < reader->end) {
        read_section(loader);
    }
    reader->item = reader->at;
    if (module->imports.count + loader->body_count != module->functions.count) {
        wasm_read_fail(reader, "function and code section have inconsistent lengths");
    }
    if (loader->declared_data_count >= 0 &&
        loader->declared_data_count != module->data_segments.count) {
        wasm_read_fail(reader, "data count and data section have inconsistent lengths");
    }
}

WasmModule *wasm_module_load(const uint8_t *bytes, size_t size, Error *error) {
    if (size == 0) {
        error_set(error, "the module is empty");
        return NULL;
    }
    if (size > WASM_MAX_MODULE_BYTES) {
        error_set(error, "the module is too large: the limit is %d bytes", WASM_MAX_MODULE_BYTES);
        return NULL;
    }
    WasmReader reader = {bytes, bytes, bytes + size, bytes, error, .failed = false};
    Loader loader = {&reader, NEW(WasmModule), .declared_data_count = -1};
    read_module(&loader);
    if (reader.failed) {
        wasm_module_destroy(loader.module);
        return NULL;
    }
    return loader.module;
}
