#include "shared/mod/mod_folder.h"

#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/mod/mod_limits.h"

#include <string.h>

enum { MAX_DEPTH = 4, MAX_ENTRIES = 4096 }; // in assets/, whose links may lead in a circle

// `name` is as ModFile has it, and `path` as the disk does.
typedef void ModFileVisitor(const char *name, const char *path, void *context);

typedef struct {
    ModFileVisitor *visit;
    void *context;
    const char *name, *path; // of the folder that is being listed
    int32_t depth;
    int32_t *entries;
} AssetWalk;

// NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it
static void visit_asset(const char *entry, void *context) {
    AssetWalk walk = *(const AssetWalk *)context;
    char name[PATH_SIZE] = "";
    char path[PATH_SIZE] = "";
    text_append(name, sizeof name, "%s%s", walk.name, entry);
    text_append(path, sizeof path, "%s/%s", walk.path, entry);
    if (++*walk.entries > MAX_ENTRIES) {
        return;
    }
    if (mod_is_asset_name(entry)) {
        walk.visit(name, path, walk.context);
    } else if (walk.depth++ < MAX_DEPTH) {
        text_append(name, sizeof name, "/");
        walk.name = name;
        walk.path = path;
        folder_visit(path, visit_asset, &walk);
    }
}

static bool find_entry(const char *folder, const char *name, char path[PATH_SIZE]) {
    Error error;
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
    // If several match, reading the first spelling says that there is no such file.
    return file_exists(path) || !path_match_case(path, path, &error) || file_exists(path);
}

// False if there are too many entries to look at.
static bool visit_files(const char *folder, ModFileVisitor *visit, void *context) {
    static const char *const NAMES[] = {MOD_MANIFEST_FILE, MOD_SERVER_FILE, MOD_CLIENT_FILE};
    char path[PATH_SIZE];
    for (int32_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (find_entry(folder, NAMES[i], path)) {
            visit(NAMES[i], path, context);
        }
    }
    int32_t entries = 0;
    if (find_entry(folder, "assets", path)) {
        folder_visit(path, visit_asset,
                     &(AssetWalk){visit, context, MOD_ASSETS_FOLDER, path, .entries = &entries});
    }
    return entries <= MAX_ENTRIES;
}

static void add_stamp(const char *name, const char *path, void *context) {
    uint64_t *stamp = context;
    *stamp = hash_add(hash_bytes(*stamp, name, strlen(name)), file_change_stamp(path));
}

uint64_t mod_folder_stamp(const char *folder) {
    uint64_t stamp = 0;
    visit_files(folder, add_stamp, &stamp);
    return stamp;
}

typedef struct {
    char root[PATH_SIZE]; // resolved, with a slash at the end
    ModFiles files;
    size_t bytes;
    bool failed;
    Error *error;
} FolderReader;

// Everyone who joins is sent the assets, so a link must not make one of the host's files an asset.
static bool is_inside(const FolderReader *reader, const char *path) {
    char resolved[PATH_SIZE];
    return !path_resolve(path, resolved) ||
           strncmp(resolved, reader->root, strlen(reader->root)) == 0;
}

static bool read_file(FolderReader *reader, const char *name, const char *path, Error *error) {
    ModFile file = {0};
    text_copy(file.name, sizeof file.name, name);
    if (!text_equal(file.name, name)) {
        return FAIL(error, "%s: its name must be UTF-8, of at most %d bytes", file.name,
                    MOD_FILE_NAME_SIZE - 1);
    }
    if (strchr(name, '/') != NULL && !is_inside(reader, path)) {
        return FAIL(error, "%s is a link that leads out of the mod's folder: copy the file in",
                    name);
    }
    if (!file_read(path, MOD_MAX_ASSET_BYTES, &file.contents, error)) {
        return false;
    }
    *LIST_ADD(reader->files) = file;
    reader->bytes += file.contents.size;
    return reader->bytes <= MOD_MAX_PACKAGE ||
           FAIL(error, "its assets are over the limit of %d MB", MOD_MAX_ASSET_BYTES >> 20);
}

static void add_file(const char *name, const char *path, void *context) {
    FolderReader *reader = context;
    reader->failed = reader->failed || !read_file(reader, name, path, reader->error);
}

static Mod *read_folder(const char *folder, Error *error) {
    FolderReader reader = {.error = error};
    if (!path_resolve(folder, reader.root)) {
        error_set(error, "there is no such folder");
        return NULL;
    }
    text_append(reader.root, sizeof reader.root, "/");
    if (!visit_files(folder, add_file, &reader)) {
        reader.failed = !FAIL(error, "assets has more than %d files and folders", MAX_ENTRIES);
    }
    if (reader.failed) {
        mod_files_release(&reader.files);
        return NULL;
    }
    Mod *mod = mod_create(reader.files, error);
    if (mod != NULL && mod->server == NULL && mod->client == NULL) {
        error_set(error, "it has neither " MOD_SERVER_FILE " nor " MOD_CLIENT_FILE
                         ": build it with hookline-mod build");
        mod_release(mod);
        return NULL;
    }
    return mod;
}

Mod *mod_load_folder(const char *folder, Error *error) {
    Mod *mod = read_folder(folder, error);
    if (mod == NULL) {
        error_add_context(error, "the mod %s", folder);
    }
    return mod;
}

static bool is_mod_folder(const char *folder) {
    char path[PATH_SIZE];
    return find_entry(folder, MOD_MANIFEST_FILE, path);
}

static void path_of_mods(const char *data_folder, char path[PATH_SIZE]) {
    if (data_folder != NULL) {
        snprintf(path, PATH_SIZE, "%s/mods", data_folder);
    } else {
        path_of_shipped(path, "mods");
    }
}

typedef struct {
    char parent[PATH_SIZE];
    void (*visit)(const char *folder, void *context);
    void *context;
} ModListing;

static void visit_if_mod(const char *name, void *context) {
    const ModListing *listing = context;
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/%s", listing->parent, name);
    if (is_mod_folder(folder)) {
        listing->visit(folder, listing->context);
    }
}

void mod_folders_visit(const char *data_folder, void (*visit)(const char *folder, void *context),
                       void *context) {
    ModListing listing = {.visit = visit, .context = context};
    path_of_mods(data_folder, listing.parent);
    if (data_folder == NULL || data_folder[0] != '\0') {
        folder_visit(listing.parent, visit_if_mod, &listing);
    }
}

static bool find_named(const char *name, const char *data_folder, char folder[PATH_SIZE]) {
    char parent[PATH_SIZE];
    path_of_mods(data_folder, parent);
    return find_entry(parent, name, folder) && is_mod_folder(folder);
}

static void append_name(const char *folder, void *error) {
    text_append(((Error *)error)->text, sizeof(Error), " %s", path_file_name(folder));
}

bool mod_locate(const char *name_or_folder, const char *data_folder, char folder[PATH_SIZE],
                Error *error) {
    const bool is_name = mod_name_is_valid(name_or_folder, PATH_SIZE);
    if (is_name && ((data_folder[0] != '\0' && find_named(name_or_folder, data_folder, folder)) ||
                    find_named(name_or_folder, NULL, folder))) {
        return true;
    }
    if (!path_expand_home(name_or_folder, folder, error) ||
        !path_match_case(folder, folder, error)) {
        return false;
    }
    if (text_equal_ignoring_case(path_file_name(folder), MOD_MANIFEST_FILE)) {
        char manifest[PATH_SIZE];
        memcpy(manifest, folder, sizeof manifest);
        path_folder(manifest, folder);
    }
    if (!is_name || file_exists(folder)) {
        return true;
    }
    error_set(error, "there is no mod \"%s\"; the shipped mods are:", name_or_folder);
    mod_folders_visit(NULL, append_name, error);
    return false;
}
