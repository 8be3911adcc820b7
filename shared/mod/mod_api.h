// The functions that a mod may import and export, as data.
#pragma once

#include "shared/map/map.h"
#include "shared/mod/mod_api_list.h"
#include "shared/wasm/wasm.h"

enum {
    MOD_API_VERSION = 1,
    MOD_MAX_PARAMETERS = 9,
    // Above MAX_PLAYERS, so that mods' arrays stay large enough when that grows.
    MOD_PLAYER_IDS = 1024,
    // An item is a Weapon or one of these.
    MOD_ITEM_HEALTH = 100,
    MOD_ITEM_ARMOR = 101,
};

typedef enum { MOD_SERVER = 1, MOD_CLIENT = 2, MOD_BOTH = MOD_SERVER | MOD_CLIENT } ModSides;

typedef enum {
    MOD_FLAG_TAKEN,
    MOD_FLAG_DROPPED,
    MOD_FLAG_RETURNED,
    MOD_FLAG_CAPTURED
} ModFlagAction;

// Each is a section of the reference, and has one handler.
typedef enum {
    MOD_GROUP_BASIC,
    MOD_GROUP_PLAYERS,
    MOD_GROUP_MATCH,
    MOD_GROUP_MAP,
    MOD_GROUP_COMMANDS,
    MOD_GROUP_TUNINGS,
    MOD_GROUP_MESSAGES,
    MOD_GROUP_PAGES,
    MOD_GROUP_STORE,
    MOD_GROUP_VIEW,
    MOD_GROUP_DRAWING,
    MOD_GROUP_EFFECTS,
    MOD_GROUP_COUNT,
} ModGroup;

typedef enum {
    MOD_TYPE_VOID,
    MOD_TYPE_INT,    // i32, from `low` to `high`
    MOD_TYPE_FLOAT,  // f32, likewise
    MOD_TYPE_DOUBLE, // f64; only as a result
    MOD_TYPE_COLOUR, // i32, as 0xRRGGBBAA
    // These are two i32: an address and a size.
    MOD_TYPE_TEXT,   // see mod_text.h
    MOD_TYPE_BYTES,  // at most `high` of them
    MOD_TYPE_BUFFER, // for the game to write to
} ModType;

typedef struct {
    ModType type; // MOD_TYPE_VOID past the last
    const char *name;
    int32_t low, high;
} ModParameter;

#define MOD_IMPORT_ID(name, ...) MOD_IMPORT_##name,
typedef enum { MOD_IMPORT_LIST(MOD_IMPORT_ID) MOD_IMPORT_COUNT } ModImportId;
#undef MOD_IMPORT_ID

typedef struct {
    const char *name;
    ModGroup group;
    ModSides sides;
    ModType result;
    const char *description;
    ModParameter parameters[MOD_MAX_PARAMETERS + 1];
} ModImport;

#define MOD_EXPORT_ID(name, id, ...) MOD_EXPORT_##id,
typedef enum { MOD_EXPORT_LIST(MOD_EXPORT_ID) MOD_EXPORT_COUNT } ModExportId;
#undef MOD_EXPORT_ID

typedef struct {
    const char *name;
    ModSides sides;
    const char *description;
    const char *parameters; // their names, with spaces between
} ModExport;

// As in wasm.h.
typedef struct {
    char text[2 * MOD_MAX_PARAMETERS + 3];
} ModSignature;

const ModImport *mod_import(ModImportId id);
const ModExport *mod_export(ModExportId id);

// MOD_IMPORT_COUNT if there is none.
ModImportId mod_import_named(const char *name);

ModSignature mod_import_signature(const ModImport *import);
ModSignature mod_export_signature(const ModExport *entry);

// Whether the module can be that part of a mod: it imports only what that side offers, and its
// exports have the right types.
bool mod_api_check(const WasmModule *module, ModSides side, Error *error);

bool mod_module_imports(const WasmModule *module, ModImportId id);

static inline int32_t mod_item_of(const Spot *pickup) {
    return pickup->kind == PICKUP_HEALTH  ? MOD_ITEM_HEALTH
           : pickup->kind == PICKUP_ARMOR ? MOD_ITEM_ARMOR
                                          : (int32_t)pickup->weapon;
}
