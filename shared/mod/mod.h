// A mod that has been loaded and checked. It never changes, and any thread may share it.
#pragma once

#include "shared/base/memory.h"
#include "shared/mod/mod_manifest.h"
#include "shared/wasm/wasm.h"

#include <stdatomic.h>

#define MOD_MANIFEST_FILE "mod.json"
#define MOD_SERVER_FILE "server.wasm"
#define MOD_CLIENT_FILE "client.wasm"
#define MOD_ASSETS_FOLDER "assets/"

enum { MOD_PACKAGE_VERSION = 1, MOD_FILE_NAME_SIZE = 128 };

typedef struct {
    char name[MOD_FILE_NAME_SIZE]; // within the mod's folder, such as "assets/fog.svg"
    Bytes contents;
} ModFile;

typedef LIST(ModFile) ModFiles;

typedef struct {
    ModManifest manifest;
    WasmModule *server, *client; // either may be NULL; a package never has the first
    ModFiles files;              // all but the server part
    Package package;             // those files, as clients and demos get them
    Digest server_digest;        // of the server part's file; zero without one
    atomic_int references;
} Mod;

// A mod in a match, with the host's settings.
typedef struct {
    Mod *mod;
    bool has_rules; // it has a server part
    ModSettings settings;
} ActiveMod;

// Takes over the files, whatever the result. The error names the file at fault.
Mod *mod_create(ModFiles files, Error *error);

// The package is untrusted, and only borrowed.
Mod *mod_open_package(const Package *package, Error *error);

// A new mod has one reference, and goes with its last. Both take NULL.
Mod *mod_retain(Mod *mod);
void mod_release(Mod *mod);

// Whether the two were made from the same files.
bool mods_equal(const Mod *a, const Mod *b);

// A file by its name within assets/, in any letter case. NULL if there is none.
const ModFile *mod_asset(const Mod *mod, const char *name);

// Whether a file in assets/ is of a kind that mods can use. Others stay with their author.
bool mod_is_asset_name(const char *name);

void mod_files_release(ModFiles *files);
