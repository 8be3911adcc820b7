#include "server/config/mod_library.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/mod/mod_folder.h"

#include <stdio.h>

void mod_library_release(ModLibrary *library) {
    for (int32_t i = 0; i < library->count; i++) {
        mod_release(library->items[i].mod);
    }
    free(library->items);
    *library = (ModLibrary){0};
}

static bool has_name(const LibraryMod *entry, const char *name) {
    return text_equal_ignoring_case(entry->mod->manifest.name, name);
}

LibraryMod *mod_library_find(const ModLibrary *library, const char *name) {
    LibraryMod *found = NULL;
    for (int32_t i = 0; i < library->count && name[0] != '\0'; i++) {
        LibraryMod *entry = &library->items[i];
        if (text_equal(entry->given, name)) {
            return entry;
        }
        found = has_name(entry, name) ? entry : found;
    }
    return found;
}

void mod_library_put(ModLibrary *library, const LibraryMod *entry) {
    assert(library->count == 0 || library->items != NULL);
    mod_retain(entry->mod);
    int32_t kept = 0;
    for (int32_t i = 0; i < library->count; i++) {
        const LibraryMod *old = &library->items[i];
        if (has_name(old, entry->mod->manifest.name) ||
            (old->folder[0] != '\0' && text_equal(old->folder, entry->folder))) {
            mod_release(old->mod);
        } else {
            library->items[kept++] = *old;
        }
    }
    library->count = kept;
    *LIST_ADD(*library) = *entry;
}

void mod_library_put_all(ModLibrary *library, const ModLibrary *from) {
    for (int32_t i = 0; i < from->count; i++) {
        mod_library_put(library, &from->items[i]);
    }
}

// The stamp is taken first, so that a save during the load is noticed.
static bool load_entry(LibraryMod *entry, Error *error) {
    entry->loaded = entry->last_seen = mod_folder_stamp(entry->folder);
    entry->mod = mod_load_folder(entry->folder, error);
    return entry->mod != NULL;
}

static bool read_one(ModLibrary *library, const char *name, const char *data_folder, Error *error) {
    LibraryMod entry = {0};
    snprintf(entry.given, sizeof entry.given, "%s", name);
    if (!mod_locate(name, data_folder, entry.folder, error) || !load_entry(&entry, error)) {
        return false;
    }
    const LibraryMod *other = mod_library_find(library, entry.mod->manifest.name);
    const bool is_free = other == NULL || !has_name(other, entry.mod->manifest.name) ||
                         FAIL(error, "the mods %s and %s are both called %s", other->given, name,
                              entry.mod->manifest.name);
    if (is_free) {
        mod_library_put(library, &entry);
    }
    mod_release(entry.mod);
    return is_free;
}

bool mod_library_read(ModLibrary *library, const NameList *names, const char *data_folder,
                      Error *error) {
    // Folders first, since a name may stand for the mod in one of them.
    for (int32_t pass = 0; pass < 2; pass++) {
        FOR_EACH_NAME (name, *names) {
            const bool is_due = mod_name_is_valid(name, PATH_SIZE) == (pass == 1) &&
                                mode_named(name) == NULL && mod_library_find(library, name) == NULL;
            if (is_due && !read_one(library, name, data_folder, error)) {
                return false;
            }
        }
    }
    return true;
}

static void add_shipped(const char *folder, void *library) {
    LibraryMod entry = {0};
    snprintf(entry.folder, sizeof entry.folder, "%s", folder);
    Error error;
    if (mod_library_find(library, path_file_name(folder)) != NULL) {
        return;
    }
    if (load_entry(&entry, &error)) {
        mod_library_put(library, &entry);
        mod_release(entry.mod);
    } else {
        log_warning("%s", error.text);
    }
}

void mod_library_add_shipped(ModLibrary *library) {
    mod_folders_visit(NULL, add_shipped, library);
}
