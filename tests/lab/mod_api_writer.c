#include "tests/lab/mod_api_writer.h"

#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/memory.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/mod/mod_api.h"
#include "shared/net/protocol/mod_types.h"
#include "shared/net/protocol/tick.h"
#include "shared/sim/state.h"

#include <ctype.h>
#include <string.h>

enum { OUT_SIZE = 1 << 17 };

#define PUT(...) text_append(out, OUT_SIZE, __VA_ARGS__)

typedef struct {
    const char *name;
    int32_t value;
} Constant;

#define SAME(name) {#name, name},
#define WEAPON_CONSTANT(NAME, ...) SAME(WEAPON_##NAME)
#define FLAG_CONSTANT(name) {#name, MOD_##name},

// clang-format off
static const Constant CONSTANTS[] = {
    SAME(NOBODY) {"EVERYONE", NOBODY}, {"UNLIMITED", AMMO_UNLIMITED},
    {"MAX_PLAYERS", MOD_PLAYER_IDS}, SAME(TICKS_PER_SECOND) {"TEXT_SIZE", MOD_TEXT_SIZE},
    SAME(TILE_SIZE) SAME(TILE_AIR) SAME(TILE_SOLID) SAME(TILE_UNHOOKABLE) SAME(TILE_DEATH)
    SAME(TILE_FREEZE)
    SAME(TEAM_NONE) SAME(TEAM_RED) SAME(TEAM_BLUE) SAME(TEAM_SPECTATORS)
    SAME(WEAPON_NONE) WEAPON_LIST(WEAPON_CONSTANT)
    {"ITEM_HEALTH", MOD_ITEM_HEALTH}, {"ITEM_ARMOR", MOD_ITEM_ARMOR},
    SAME(PHASE_WAITING) SAME(PHASE_WARMUP) SAME(PHASE_COUNTDOWN) SAME(PHASE_PLAYING)
    SAME(PHASE_SUDDEN_DEATH) SAME(PHASE_ROUND_OVER) SAME(PHASE_RESULTS)
    FLAG_CONSTANT(FLAG_TAKEN) FLAG_CONSTANT(FLAG_DROPPED) FLAG_CONSTANT(FLAG_RETURNED)
    FLAG_CONSTANT(FLAG_CAPTURED)
    {"ALIGN_LEFT", 0}, {"ALIGN_CENTRE", 1}, {"ALIGN_RIGHT", 2},
};
// clang-format on

static const char *const GROUP_TITLES[] = {
    "Basics",   "Players", "The match", "The map",  "Commands", "Tunings",
    "Messages", "Pages",   "The store", "The view", "Drawing",  "Sounds and effects",
};
ASSERT_ROWS(GROUP_TITLES, MOD_GROUP_COUNT);

static const char *const SIDE_NAMES[] = {
    [MOD_SERVER] = "server", [MOD_CLIENT] = "client", [MOD_BOTH] = "both"};

static const char *const C_TYPES[] = {[MOD_TYPE_VOID] = "void",
                                      [MOD_TYPE_INT] = "int32_t",
                                      [MOD_TYPE_FLOAT] = "float",
                                      [MOD_TYPE_DOUBLE] = "double",
                                      [MOD_TYPE_COLOUR] = "uint32_t"};

// Honours are the server's to give.
static void put_constants(char *out, void (*put)(char *out, const char *name, int32_t value)) {
    for (int32_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
        put(out, CONSTANTS[i].name, CONSTANTS[i].value);
    }
    for (Aura aura = AURA_NONE; aura < AURA_COUNT; aura++) {
        char name[64] = "AURA_";
        text_append(name, sizeof name, "%s", aura_name(aura));
        for (char *at = name; *at != '\0'; at++) {
            *at = (char)toupper((unsigned char)*at);
        }
        if (aura_group(aura) != AURAS_HONOUR) {
            put(out, name, (int32_t)aura);
        }
    }
}

static void put_enumerator(char *out, const char *name, int32_t value) {
    PUT("    HL_%s = %d,\n", name, value);
}

typedef enum { LIST_IMPORTED, LIST_WRAPPED, LIST_PASSED } ParameterList;

static void put_parameter(char *out, const ModParameter *parameter, ParameterList list) {
    const char *name = parameter->name;
    if (parameter->type == MOD_TYPE_TEXT && list == LIST_WRAPPED) {
        PUT("const char *%s", name);
    } else if (parameter->type == MOD_TYPE_TEXT && list == LIST_IMPORTED) {
        PUT("const char *%s, int32_t %s_length", name, name);
    } else if (parameter->type == MOD_TYPE_TEXT) {
        PUT("%s, hl_length(%s)", name, name);
    } else if (list == LIST_PASSED) {
        PUT("%s%s", name, parameter->type > MOD_TYPE_TEXT ? ", size" : "");
    } else if (parameter->type > MOD_TYPE_TEXT) {
        PUT("%svoid *%s, int32_t size", parameter->type == MOD_TYPE_BYTES ? "const " : "", name);
    } else {
        PUT("%s %s", C_TYPES[parameter->type], name);
    }
}

static void put_parameters(char *out, const ModImport *import, ParameterList list) {
    PUT("(%s", import->parameters[0].type == MOD_TYPE_VOID ? "void" : "");
    for (const ModParameter *each = import->parameters; each->type != MOD_TYPE_VOID; each++) {
        PUT("%s", each > import->parameters ? ", " : "");
        put_parameter(out, each, list);
    }
    PUT(")");
}

static bool takes_text(const ModImport *import) {
    const ModParameter *each = import->parameters;
    while (each->type != MOD_TYPE_VOID && each->type != MOD_TYPE_TEXT) {
        each++;
    }
    return each->type == MOD_TYPE_TEXT;
}

// A function that takes text gets a wrapper, which measures it.
static void put_declaration(char *out, const ModImport *import) {
    const char *result = C_TYPES[import->result];
    PUT("// %s\nHL_IMPORT(%s) %s hl_%s%s", import->description, import->name, result, import->name,
        takes_text(import) ? "_sized" : "");
    put_parameters(out, import, LIST_IMPORTED);
    PUT(";\n");
    if (takes_text(import)) {
        PUT("static inline %s hl_%s", result, import->name);
        put_parameters(out, import, LIST_WRAPPED);
        PUT(" { %shl_%s_sized", import->result != MOD_TYPE_VOID ? "return " : "", import->name);
        put_parameters(out, import, LIST_PASSED);
        PUT("; }\n");
    }
}

static void put_export_parameters(char *out, const ModExport *entry, const char *type) {
    for (const char *rest = entry->parameters; *rest != '\0';) {
        char name[32];
        text_take_word(&rest, name, sizeof name);
        PUT("%s%s%s", type, name, *rest != '\0' ? ", " : "");
    }
}

static void put_side(char *out, ModSides sides) {
    PUT("\n// --- The game calls these, if the mod defines them\n");
    for (ModExportId id = 0; id < MOD_EXPORT_COUNT; id++) {
        const ModExport *entry = mod_export(id);
        if (entry->sides == sides) {
            PUT("// %s\nHL_EXPORT(%s) void %s(%s", entry->description, entry->name, entry->name,
                entry->parameters[0] == '\0' ? "void" : "");
            put_export_parameters(out, entry, "int32_t ");
            PUT(");\n");
        }
    }
    ModGroup group = MOD_GROUP_COUNT;
    for (ModImportId id = 0; id < MOD_IMPORT_COUNT; id++) {
        const ModImport *import = mod_import(id);
        if (import->sides == sides && import->group != group) {
            group = import->group;
            PUT("\n// --- %s\n", GROUP_TITLES[group]);
        }
        if (import->sides == sides) {
            put_declaration(out, import);
        }
    }
}

static void put_header(char *out) {
    PUT("enum {\n");
    put_constants(out, put_enumerator);
    PUT("};\n");
    put_side(out, MOD_BOTH);
    PUT("\n#ifdef HL_SERVER\n");
    put_side(out, MOD_SERVER);
    PUT("\n#else // HL_CLIENT\n");
    put_side(out, MOD_CLIENT);
    PUT("\n#endif\n");
}

static void put_ranges(char *out, const ModImport *import) {
    for (const ModParameter *each = import->parameters; each->type != MOD_TYPE_VOID; each++) {
        const bool is_small = each->high > 1 && each->high <= UINT16_MAX;
        if (each->type == MOD_TYPE_BYTES) {
            PUT(" At most %d bytes.", each->high);
        } else if (is_small && each->high != MOD_PLAYER_IDS - 1) {
            PUT(" `%s`: %d to %d.", each->name, each->low, each->high);
        }
    }
}

static void put_listed_constant(char *out, const char *name, int32_t value) {
    PUT("`HL_%s` %d,\n", name, value);
}

static void put_reference(char *out) {
    PUT("\n## Exports\n\n| Function | Part | Called |\n|---|---|---|\n");
    for (ModExportId id = 0; id < MOD_EXPORT_COUNT; id++) {
        const ModExport *entry = mod_export(id);
        PUT("| `%s(", entry->name);
        put_export_parameters(out, entry, "");
        PUT(")` | %s | %s |\n", SIDE_NAMES[entry->sides], entry->description);
    }
    for (ModImportId id = 0; id < MOD_IMPORT_COUNT; id++) {
        const ModImport *import = mod_import(id);
        if (id == 0 || import->group != mod_import(id - 1)->group) {
            PUT("\n## %s\n\n| Function | Part | Meaning |\n|---|---|---|\n",
                GROUP_TITLES[import->group]);
        }
        PUT("| `%s hl_%s", C_TYPES[import->result], import->name);
        put_parameters(out, import, LIST_WRAPPED);
        PUT("` | %s | %s", SIDE_NAMES[import->sides], import->description);
        put_ranges(out, import);
        PUT(" |\n");
    }
    PUT("\n## Constants\n\n");
    put_constants(out, put_listed_constant);
    out[strlen(out) - strlen(",\n")] = '\0';
    PUT(".\n\n");
}

// Replaces the lines between the two marks.
static bool generate(const char *old, void (*put)(char *out), char *out, Error *error) {
    const char *begin = strstr(old, "BEGIN GENERATED");
    const char *end = begin != NULL ? strstr(begin, "END GENERATED") : NULL;
    if (end == NULL) {
        return FAIL(error, "it lacks the lines BEGIN GENERATED and END GENERATED");
    }
    while (end > begin && end[-1] != '\n') {
        end--;
    }
    PUT("%.*s\n", (int)(begin - old + (ptrdiff_t)strcspn(begin, "\n")), old);
    put(out);
    PUT("%s", end);
    assert(strlen(out) < OUT_SIZE - 1);
    return true;
}

static bool update_file(const char *root, const char *name, void (*put)(char *out),
                        ModApiAction action, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", root, name);
    Bytes old;
    if (!file_read(path, OUT_SIZE / 2, &old, error)) {
        return false;
    }
    char *out = NEW_ARRAY(char, OUT_SIZE);
    const bool done =
        (generate((const char *)old.data, put, out, error) || FAIL_IN(error, "%s", path)) &&
        (text_equal(out, (const char *)old.data) ||
         (action == MOD_API_REWRITE
              ? file_write(path, out, strlen(out), error)
              : FAIL(error, "%s is out of date: run hookline-lab mod-api", name)));
    free(out);
    free(old.data);
    return done;
}

bool mod_api_update_files(const char *root, ModApiAction action, Error *error) {
    return update_file(root, "assets/mods/hookline.h", put_header, action, error) &&
           update_file(root, "docs/mods-reference.md", put_reference, action, error);
}
