// The mods on this computer: the shipped ones, and those in the data folder's mods/. A worker reads
// them.
#pragma once

#include "client/mods/mod_runner.h"
#include "client/storage/prefs.h"
#include "shared/base/path.h"
#include "shared/base/worker.h"

enum { MOD_LIST_MOST_MODS = 128 };

typedef struct {
    char folder[PATH_SIZE];
    Mod *mod;       // with a reference
    uint64_t stamp; // as mod_folder_stamp
    bool shipped;   // a shipped mod has its name, so every server has one
} ListedMod;

// No two have the same name: the player's takes the place of a shipped one.
typedef struct {
    LIST(ListedMod) mods;
    LIST(Error) failures; // why other folders are left out
} FoundMods;

// Set the first two, and zero the rest.
typedef struct {
    bool threaded;
    ModChoices from_flags; // borrowed; they run whatever the preferences say
    FoundMods found;
    Worker *worker;
    bool scanning;
} ModList;

void mod_list_release(ModList *list);

// Starts to read the folders again. What has been found stays until that is done, and a mod whose
// files have not changed stays the same Mod. `data_folder` may be empty, and must outlive the list.
void mod_list_scan(ModList *list, const char *data_folder);

// Call once a frame, before the screens' Events.
void mod_list_update(ModList *list);

// NULL past the last.
const ListedMod *mod_list_at(const ModList *list, int32_t index);

// NULL if there is none.
const ListedMod *mod_list_find(const ModList *list, const char *name);

// The title of a built-in mode or of a listed mod, or else `name` itself.
const char *mod_list_title(const ModList *list, const char *name);

bool mod_list_is_from_flags(const ModList *list, const char *name);

// What is to run. It borrows the mods until the next update.
ModChoices mod_list_choices(const ModList *list, const ModPrefs *prefs);

static inline bool listed_mod_has_rules(const ListedMod *listed) {
    return listed->mod->server != NULL;
}
