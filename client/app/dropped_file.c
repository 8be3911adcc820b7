#include "client/app/dropped_file.h"

#include "client/app/skin_install.h"
#include "client/view/entities/classic_skin_file.h"
#include "client/view/entities/skin_folder.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/replay/demo/demo_io.h"
#include "shared/replay/demo/demo_reader.h"
#include "shared/replay/run/run_file.h"

static DroppedKind kind_of(const char *path) {
    return folder_exists(path)                          ? DROPPED_SKIN
           : path_is_map(path)                          ? DROPPED_MAP
           : skin_format_of(path) != SKIN_FORMAT_FOLDER ? DROPPED_SKIN
           : path_has_extension(path, RUN_SUFFIX)       ? DROPPED_RUN
           : path_has_extension(path, DEMO_SUFFIX)      ? DROPPED_DEMO
                                                        : DROPPED_REFUSED;
}

// Makes the folder absolute, and keeps the name: that of a symbolic link is the one the player saw.
static void normalise(const char *path, char out[PATH_SIZE]) {
    char folder[PATH_SIZE];
    path_folder(path, folder);
    const char *name = path_file_name(path);
    if (name[strspn(name, ".")] == '\0' && path_resolve(path, out)) {
        return;
    }
    if (path_resolve(folder, folder)) {
        snprintf(out, PATH_SIZE, "%s/%s", text_equal(folder, "/") ? "" : folder, name);
    } else {
        snprintf(out, PATH_SIZE, "%s", path);
    }
}

typedef struct {
    const char *folder;
    bool has_maps;
    PathList *paths;
    int32_t found;
} Expansion;

static void look_for_map(const char *name, void *context) {
    ((Expansion *)context)->has_maps |= path_is_map(name);
}

// The pictures beside a map are its tilesets.
static void add_entry(const char *name, void *context) {
    Expansion *expansion = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", expansion->folder, name);
    const DroppedKind kind = kind_of(path);
    const bool is_wanted = folder_exists(path) ? skin_is_in_folder(path)
                           : kind == DROPPED_SKIN
                               ? !expansion->has_maps && !skin_07_is_accessory(path)
                               : kind != DROPPED_REFUSED;
    if (is_wanted && expansion->paths->count <= DROP_MAX_FILES) {
        path_list_add(expansion->paths, path);
    }
    expansion->found += is_wanted;
}

void dropped_path_expand(const char *path, PathList *paths) {
    char absolute[PATH_SIZE];
    normalise(path, absolute);
    Expansion expansion = {absolute, .paths = paths};
    if (folder_exists(absolute) && !skin_is_in_folder(absolute) &&
        skin_07_part_of_folder(path_file_name(absolute)) == PART_COUNT) {
        folder_visit(absolute, look_for_map, &expansion);
        folder_visit(absolute, add_entry, &expansion);
    }
    if (expansion.found == 0 && paths->count <= DROP_MAX_FILES) {
        path_list_add(paths, absolute);
    }
}

bool dropped_path_has_companions(const char *path) {
    return path_is_map(path) || skin_format_of(path) == SKIN_FORMAT_07;
}

// --- Maps

static void note_map_file(const char *path, void *files) {
    char shipped[PATH_SIZE];
    path_of_shipped(shipped, "maps");
    if (file_exists(path) && (((PathList *)files)->count == 0 || !path_is_inside(path, shipped))) {
        path_list_add(files, path);
    }
}

static bool check_map_copy(const char *copy, const void *original, Error *error) {
    Map *map = map_load(copy, error);
    const bool same = map != NULL && map_hash(map) == map_hash(original);
    map_destroy(map);
    return same ||
           FAIL(error, "a copy of it and its files does not load the same. Keep the map, its "
                       "tilesets and their images in one folder");
}

static bool copy_map(DroppedFile *file, const Map *map, const PathList *files, const char *maps,
                     Error *error) {
    if (files->count <= 1) {
        return file_install(file->source, maps, &file->installed, error);
    }
    char name[PATH_SIZE];
    path_stem(file->source, name, sizeof name);
    const FolderInstall folder = {file->source,  files, name, "", .check = check_map_copy,
                                  .context = map};
    return folder_install(&folder, maps, &file->installed, error);
}

static bool install_map(DroppedFile *file, const char *maps, PathList *companions, Error *error) {
    PathList files = {0};
    Map *map = map_load_visiting(file->source, (FileVisitor){note_map_file, &files}, error);
    const bool done = map != NULL && (is_installed_in(file->source, maps, &file->installed) ||
                                      copy_map(file, map, &files, maps, error));
    file->modes = map != NULL ? modes_for_map(map) : (MapModes){0};
    for (int32_t i = 1; i < files.count; i++) {
        path_list_add(companions, files.items[i]);
    }
    path_list_release(&files);
    map_destroy(map);
    return done;
}

// --- Demos

static bool install_demo(DroppedFile *file, const char *data_folder, Error *error) {
    Demo *demo = demo_open(file->source, error);
    const bool opens = demo != NULL;
    demo_close(demo);
    if (!opens) {
        return false;
    }
    char folder[PATH_SIZE];
    for (DemoCategory category = 0; category < DEMO_CATEGORY_COUNT; category++) {
        demo_category_folder(folder, data_folder, category);
        if (is_installed_in(file->source, folder, &file->installed)) {
            return true;
        }
    }
    demo_category_folder(folder, data_folder, DEMOS_MANUAL);
    return file_install(file->source, folder, &file->installed, error);
}

// --- Any kind

// A folder is one if it holds one, as a 0.7 skin's `body` does.
static bool is_companion(const PathList *companions, const char *path) {
    for (int32_t i = 0; i < companions->count; i++) {
        if (text_equal(companions->items[i], path) || path_is_inside(companions->items[i], path)) {
            return !path_is_map(path);
        }
    }
    return false;
}

// Such as the image of a tileset that the game does not draw.
static bool is_picture_beside_companion(const PathList *companions, const char *path) {
    const size_t length = (size_t)(path_file_name(path) - path);
    for (int32_t i = 0; i < companions->count && path_has_extension(path, ".png"); i++) {
        const char *other = companions->items[i];
        if (path_file_name(other) == other + length && strncmp(other, path, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool install(DroppedFile *file, const UserData *user_data, PathList *companions,
                    Error *error) {
    if (file->kind == DROPPED_RUN) {
        file->run = run_load(file->source, error);
        return file->run != NULL;
    }
    if (file->kind == DROPPED_REFUSED) {
        return FAIL(error,
                    "it is not a map (.map, .tmj, .tmx), a skin (.png, .json or a folder), "
                    "a run (.run) or a demo (" DEMO_SUFFIX ")%s",
                    path_has_extension(file->source, ".zip") ? ". Unpack it first" : "");
    }
    if (user_data->folder[0] == '\0') {
        return FAIL(error, "there is no data folder to keep it in. Name one with --data-dir");
    }
    return file->kind == DROPPED_MAP ? install_map(file, user_data->maps, companions, error)
           : file->kind == DROPPED_DEMO
               ? install_demo(file, user_data->folder, error)
               : skin_install(file->source, user_data->skins, companions, &file->installed, error);
}

void dropped_file_install(DroppedFile *file, const UserData *user_data, PathList *companions) {
    file->kind = is_companion(companions, file->source) ? DROPPED_COMPANION : kind_of(file->source);
    if (file->kind != DROPPED_COMPANION && !install(file, user_data, companions, &file->error)) {
        file->kind = is_picture_beside_companion(companions, file->source) ? DROPPED_COMPANION
                                                                           : DROPPED_REFUSED;
    }
}
