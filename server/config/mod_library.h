// The mods that a server has loaded: the shipped ones, and those that its host has named. Players
// can vote only for these.
#pragma once

#include "server/config/name_list.h"
#include "shared/mod/mod.h"

typedef struct {
    char given[PATH_SIZE];      // as the host named it; empty for a shipped mod
    char folder[PATH_SIZE];     // empty for one that was made in memory
    Mod *mod;                   // with a reference
    uint64_t loaded, last_seen; // as mod_folder_stamp
} LibraryMod;

// A zeroed one is empty. No two of its mods have the same name.
typedef LIST(LibraryMod) ModLibrary;

void mod_library_release(ModLibrary *library);

// By what the host called it, or else by its own name. NULL if there is none.
LibraryMod *mod_library_find(const ModLibrary *library, const char *name);

// Takes a reference of its own. Replaces the mod of the same name, or from the same folder.
void mod_library_put(ModLibrary *library, const LibraryMod *entry);
void mod_library_put_all(ModLibrary *library, const ModLibrary *from);

// Loads the mods that the list names, as mod_locate finds them. Modes' names are skipped.
bool mod_library_read(ModLibrary *library, const NameList *names, const char *data_folder,
                      Error *error);

// Loads those whose names are free. One that is damaged is logged, and left out.
void mod_library_add_shipped(ModLibrary *library);
