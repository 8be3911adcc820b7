#include "client/view/entities/skin_search.h"

#include "client/view/entities/classic_skin_file.h"
#include "client/view/entities/classic_sprites.h"
#include "client/view/entities/skin_07.h"
#include "client/view/entities/skin_folder.h"
#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/classic/classic_folders.h"

#include <stdio.h>

#define DEFAULT_SKIN "default"

typedef struct {
    SkinLibrary *library;
    const char *folder;
    SkinOrigin origin;
    bool is_subfolder;
    int32_t files; // that may be skins
    int32_t left_out;
} Search;

static bool is_other_games(SkinOrigin origin) {
    return origin == SKIN_FROM_DDNET || origin == SKIN_FROM_TEEWORLDS;
}

// Another game's broken files are not the player's to repair, so they are only logged.
static void report(const Search *search, const char *what, const Error *error) {
    if (is_other_games(search->origin)) {
        log_warning("%s: %s", what, error->text);
    } else {
        log_alert("%s: %s", what, error->text);
    }
}

static bool see_for_first_time(SkinLibrary *library, const char *path) {
    const uint64_t hash = hash_bytes(file_change_stamp(path), path, strlen(path));
    for (int32_t i = 0; i < library->files_seen.count; i++) {
        if (library->files_seen.items[i] == hash) {
            return false;
        }
    }
    *LIST_ADD(library->files_seen) = hash;
    return true;
}

static bool load(const Search *search, const char *path, LoadedSkin *skin, Error *error) {
    SkinLibrary *library = search->library;
    const SkinFormat format = skin_format_of(path);
    if (format == SKIN_FORMAT_FOLDER) {
        return skin_folder_load(library, path, search->origin == SKIN_SHIPPED, skin, error);
    }
    if (format == SKIN_FORMAT_SHEET) {
        const bool is_sheet = classic_sheet_check(path, error);
        if (is_sheet) {
            classic_sprites_add_sheet(library->sprites, path, skin);
        }
        return is_sheet;
    }
    Error warning = {""};
    const bool loaded = skin_07_assemble(library, path, skin, &warning, error);
    // Teeworlds itself ships a skin that lacks a picture.
    if (loaded && warning.text[0] != '\0' && !is_other_games(search->origin)) {
        report(search, "a skin is incomplete", &warning);
    }
    return loaded;
}

static void add_skin(Search *search, const char *path) {
    SkinLibrary *library = search->library;
    const char *name = path_file_name(path);
    if (skin_07_is_accessory(path)) {
        return;
    }
    search->files++;
    const int32_t limit = is_other_games(search->origin) ? MAX_INSTALLED_SKINS : MAX_SKINS;
    // The second bounds the time that broken files take.
    if (library->skins.count >= limit || library->files_seen.count >= 2 * limit) {
        search->left_out++;
        return;
    }
    if (!see_for_first_time(library, path)) {
        return;
    }
    LoadedSkin skin = library->skins.items[0];
    Error error;
    if (load(search, path, &skin, &error)) {
        skin_library_add(library, skin, name, search->origin);
    } else {
        report(search, "skipping a skin", &error);
    }
}

static void visit_entry(const char *name, void *context);

static void search_folder(Search *search) {
    skin_07_list_pictures(search->library, search->folder);
    folder_visit(search->folder, visit_entry, search);
}

// A folder is one of our skins, the pictures of 0.7 skins, or a collection of classic skins.
static void visit_subfolder(Search *search, const char *path) {
    const char *name = path_file_name(path);
    if (skin_is_in_folder(path)) {
        if (!text_equal(name, DEFAULT_SKIN)) {
            add_skin(search, path);
        }
    } else if (skin_07_part_of_folder(name) == PART_COUNT) {
        Search inner = {search->library, path, search->origin, .is_subfolder = true};
        search_folder(&inner);
        search->left_out += inner.left_out;
        if (inner.files == 0) {
            add_skin(search, path); // which reports the missing skin.json
        }
    }
}

static void visit_entry(const char *name, void *context) {
    Search *search = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", search->folder, name);
    if (skin_format_of(name) != SKIN_FORMAT_FOLDER) {
        add_skin(search, path);
    } else if (!search->is_subfolder && folder_exists(path)) {
        visit_subfolder(search, path);
    }
}

void skin_search_folder(SkinLibrary *library, const char *folder, SkinOrigin origin) {
    Search search = {library, folder, .origin = origin};
    search_folder(&search);
    if (search.left_out > 0 && !library->has_reported_limit[origin]) {
        library->has_reported_limit[origin] = true;
        Error error;
        error_set(&error, "%s: there are already %d skins", folder, library->skins.count);
        report(&search, "some skins are not listed", &error);
    }
}

bool skin_search_shipped(SkinLibrary *library, Error *error) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/skins/" DEFAULT_SKIN);
    *LIST_ADD(library->animations) = (Animation){.duration = 1};
    LoadedSkin skin = {0};
    if (!skin_folder_load(library, path, true, &skin, error)) {
        return false;
    }
    skin_library_add(library, skin, DEFAULT_SKIN, SKIN_SHIPPED);
    path_of_shipped(path, "assets/skins");
    skin_search_folder(library, path, SKIN_SHIPPED);
    library->shipped_count = library->skins.count;
    return true;
}

static void search_game_data(SkinLibrary *library, const char *data, SkinOrigin origin) {
    static const char *const FOLDERS[] = {"downloadedskins", "skins7", "skins"};
    for (int32_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", data, FOLDERS[i]);
        skin_search_folder(library, path, origin);
    }
}

// A later skin replaces an earlier one with the same id, so the user's folders come last.
void skin_search_installed(SkinLibrary *library) {
    static const struct {
        const char *name;
        SkinOrigin origin;
    } GAMES[] = {{"ddnet", SKIN_FROM_DDNET}, {"teeworlds", SKIN_FROM_TEEWORLDS}};
    for (int32_t i = 0; i < CLASSIC_FOLDER_COUNT; i++) {
        for (int32_t game = 0; game < COUNT_OF(GAMES); game++) {
            char data[PATH_SIZE];
            if (classic_folder(GAMES[game].name, i, data)) {
                search_game_data(library, data, GAMES[game].origin);
            }
        }
    }
}
