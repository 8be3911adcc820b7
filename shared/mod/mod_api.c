#include "shared/mod/mod_api.h"

#include "shared/base/text.h"
#include "shared/mod/mod_limits.h"
#include "shared/sim/ids.h"

#include <string.h>

_Static_assert((int)MOD_PLAYER_IDS >= (int)MAX_PLAYERS, "released mods size their arrays by it");

// clang-format off
#define NONE {0}
#define INT(name, low, high) {MOD_TYPE_INT, #name, low, high}
#define RANGE(name, low, high) {MOD_TYPE_FLOAT, #name, low, high}
#define FLOAT(name) RANGE(name, -MOD_MAX_FLOAT, MOD_MAX_FLOAT)
#define COLOUR(name) {MOD_TYPE_COLOUR, #name, 0, 0}
#define TEXT(name) {MOD_TYPE_TEXT, #name, 0, 0}
#define BYTES(name, most) {MOD_TYPE_BYTES, #name, 0, most}
#define BUFFER(name) {MOD_TYPE_BUFFER, #name, 0, 0}
#define FLAG(name) INT(name, 0, 1)
#define INDEX(name) INT(name, 0, INT32_MAX) // the handler knows its limit
#define SCORE(name) INT(name, -1000000000, 1000000000)
#define PLAYER(name) INT(name, 0, MOD_PLAYER_IDS - 1)
#define PLAYER_OR_NONE(name) INT(name, NOBODY, MOD_PLAYER_IDS - 1)
#define SIDE(name) INT(name, TEAM_RED, TEAM_BLUE)
#define WEAPON(name) INT(name, WEAPON_HAMMER, WEAPON_COUNT - 1)
#define WEAPON_OR_NONE(name) INT(name, WEAPON_NONE, WEAPON_COUNT - 1)

#define IMPORT_ROW(name, group, sides, result, description, ...) \
    {#name, MOD_GROUP_##group, MOD_##sides, MOD_TYPE_##result, description, {__VA_ARGS__}},
#define EXPORT_ROW(name, id, sides, description, parameters) \
    {#name, MOD_##sides, description, parameters},
// clang-format on

static const ModImport IMPORTS[] = {MOD_IMPORT_LIST(IMPORT_ROW)};
static const ModExport EXPORTS[] = {MOD_EXPORT_LIST(EXPORT_ROW)};

const ModImport *mod_import(ModImportId id) {
    return &IMPORTS[id];
}

const ModExport *mod_export(ModExportId id) {
    return &EXPORTS[id];
}

ModImportId mod_import_named(const char *name) {
    ModImportId id = 0;
    while (id < MOD_IMPORT_COUNT && !text_equal(IMPORTS[id].name, name)) {
        id++;
    }
    return id;
}

ModSignature mod_import_signature(const ModImport *import) {
    static const char *const LETTERS[] = {
        [MOD_TYPE_VOID] = "",    [MOD_TYPE_INT] = "i",    [MOD_TYPE_FLOAT] = "f",
        [MOD_TYPE_DOUBLE] = "d", [MOD_TYPE_COLOUR] = "i", [MOD_TYPE_TEXT] = "ii",
        [MOD_TYPE_BYTES] = "ii", [MOD_TYPE_BUFFER] = "ii"};
    ModSignature signature = {""};
    for (const ModParameter *each = import->parameters; each->type != MOD_TYPE_VOID; each++) {
        text_append(signature.text, sizeof signature.text, "%s", LETTERS[each->type]);
    }
    text_append(signature.text, sizeof signature.text, ":%s", LETTERS[import->result]);
    return signature;
}

ModSignature mod_export_signature(const ModExport *entry) {
    ModSignature signature = {""};
    size_t count = 0;
    for (const char *rest = entry->parameters; *rest != '\0'; rest += strspn(rest, " ")) {
        signature.text[count++] = 'i';
        rest += strcspn(rest, " ");
    }
    signature.text[count] = ':';
    return signature;
}

// Such as "(i32, f32) -> ()".
static void append_signature(Error *error, const char *signature) {
    text_append(error->text, sizeof error->text, "(");
    for (const char *at = signature; *at != '\0'; at++) {
        const bool follows = at > signature && at[-1] != ':';
        text_append(error->text, sizeof error->text, "%s%s", follows && *at != ':' ? ", " : "",
                    *at == ':'   ? ") -> ("
                    : *at == 'i' ? "i32"
                    : *at == 'l' ? "i64"
                    : *at == 'f' ? "f32"
                                 : "f64");
    }
    text_append(error->text, sizeof error->text, ")");
}

static bool check_signature(const char *name, const char *found, const char *wanted, Error *error) {
    if (text_equal(found, wanted)) {
        return true;
    }
    error_set(error, "%s must have the type ", name);
    append_signature(error, wanted);
    text_append(error->text, sizeof error->text, ", not ");
    append_signature(error, found);
    return false;
}

static bool check_import(WasmImport import, ModSides side, Error *error) {
    char module[64];
    char name[64];
    text_copy(module, sizeof module, import.module);
    text_copy(name, sizeof name, import.name);
    if (!text_equal(import.module, "hookline")) {
        return FAIL(error, "it imports %s.%s, and a mod may import only from hookline", module,
                    name);
    }
    const ModImportId id = mod_import_named(import.name);
    if (id == MOD_IMPORT_COUNT) {
        return FAIL(error, "it imports hookline.%s, which this release does not have", name);
    }
    if ((IMPORTS[id].sides & side) == 0) {
        return FAIL(error, "it imports hookline.%s, which is for the %s part only", name,
                    side == MOD_SERVER ? "client" : "server");
    }
    return check_signature(name, import.signature, mod_import_signature(&IMPORTS[id]).text, error);
}

bool mod_api_check(const WasmModule *module, ModSides side, Error *error) {
    for (int32_t i = 0; i < wasm_module_import_count(module); i++) {
        if (!check_import(wasm_module_import(module, i), side, error)) {
            return false;
        }
    }
    if (wasm_module_export(module, "memory").kind != WASM_MEMORY) {
        return FAIL(error, "it must export its memory as \"memory\"");
    }
    if (wasm_module_initial_memory(module) > MOD_MAX_MEMORY) {
        return FAIL(error, "it starts with more than the %d MB of memory that a mod may have",
                    MOD_MAX_MEMORY >> 20);
    }
    for (const ModExport *entry = EXPORTS; entry < EXPORTS + MOD_EXPORT_COUNT; entry++) {
        const WasmExport found = wasm_module_export(module, entry->name);
        if ((entry->sides & side) == 0 || found.kind == WASM_NO_EXPORT) {
            continue;
        }
        if (found.kind != WASM_FUNCTION) {
            return FAIL(error, "its export %s must be a function", entry->name);
        }
        if (!check_signature(entry->name, found.signature, mod_export_signature(entry).text,
                             error)) {
            return false;
        }
    }
    return true;
}

bool mod_module_imports(const WasmModule *module, ModImportId id) {
    for (int32_t i = 0; i < wasm_module_import_count(module); i++) {
        if (text_equal(wasm_module_import(module, i).name, IMPORTS[id].name)) {
            return true;
        }
    }
    return false;
}
