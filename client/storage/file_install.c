#include "client/storage/file_install.h"

#include "shared/base/dated_name.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_file.h"
#include "shared/replay/demo/demo_folder.h"

#include <string.h>

enum {
    MAX_FILE_BYTES = DEMO_MAX_FILE_BYTES, // the largest kind
    MAX_NUMBER = 999,
    STEM_SIZE = 236, // leaves room for a number and an extension in a file's name
};

bool path_list_has(const PathList *paths, const char *path) {
    for (int32_t i = 0; i < paths->count; i++) {
        if (text_equal(paths->items[i], path)) {
            return true;
        }
    }
    return false;
}

void path_list_add(PathList *paths, const char *path) {
    if (!path_list_has(paths, path)) {
        *LIST_ADD(*paths) = memory_copy_text(path);
    }
}

void path_list_release(PathList *paths) {
    for (int32_t i = 0; i < paths->count; i++) {
        free(paths->items[i]);
    }
    free(paths->items);
    *paths = (PathList){0};
}

static bool have_same_contents(const char *first, const char *second) {
    Error error;
    File *a = file_open(first, &error);
    File *b = file_open(second, &error);
    bool same = a != NULL && b != NULL && file_size(a) == file_size(b);
    uint8_t blocks[2][16384];
    for (size_t at = 0; same && at < file_size(a); at += sizeof blocks[0]) {
        const size_t size = MIN(sizeof blocks[0], file_size(a) - at);
        same = file_read_at(a, at, blocks[0], size) && file_read_at(b, at, blocks[1], size) &&
               memcmp(blocks[0], blocks[1], size) == 0;
    }
    file_close(a);
    file_close(b);
    return same;
}

static bool copy_file(const char *source, const char *target, Error *error) {
    char folder[PATH_SIZE];
    path_folder(target, folder);
    Bytes bytes;
    if (!folder_create(folder, error) || !file_read(source, MAX_FILE_BYTES, &bytes, error)) {
        return false;
    }
    const bool written = file_write_new(target, bytes.data, bytes.size, FILE_SHARED, error);
    free(bytes.data);
    return written;
}

// Such a demo is listed by its match and date, as long as its name keeps that form.
static bool is_dated_demo(const char *stem, const char *suffix) {
    char name[PATH_SIZE];
    snprintf(name, sizeof name, "%s%s", stem, suffix);
    return demo_name_date(name, &(DateText){""});
}

// A leading dot would hide the file from the game's lists.
static void numbered_path(char path[PATH_SIZE], const char *folder, const char *name,
                          int32_t number, const char *suffix) {
    char stem[STEM_SIZE];
    text_copy(stem, sizeof stem, name + strspn(name, "."));
    snprintf(path, PATH_SIZE, "%s/%s", folder, stem[0] != '\0' ? stem : "unnamed");
    if (number > 1) {
        text_append(path, PATH_SIZE, is_dated_demo(stem, suffix) ? DATED_NUMBER_FORMAT : " (%d)",
                    number);
    }
    text_append(path, PATH_SIZE, "%s", suffix);
}

void unused_path(char path[PATH_SIZE], const char *folder, const char *name, const char *suffix) {
    int32_t number = 1;
    do {
        numbered_path(path, folder, name, number++, suffix);
    } while (number <= MAX_NUMBER && file_exists(path));
}

bool is_installed_in(const char *source, const char *folder, Installed *installed) {
    char resolved[PATH_SIZE];
    if (!path_resolve(folder, resolved) || !path_is_inside(source, resolved)) {
        return false;
    }
    *installed = (Installed){.was_there = true};
    snprintf(installed->path, PATH_SIZE, "%s%s", folder, source + strlen(resolved));
    return true;
}

bool file_install_as(const char *source, const char *folder, const char *stem, Installed *installed,
                     Error *error) {
    for (int32_t number = 1; number <= MAX_NUMBER; number++) {
        numbered_path(installed->path, folder, stem, number, path_extension(source));
        installed->is_renamed = number > 1;
        installed->was_there = have_same_contents(source, installed->path);
        if (installed->was_there || !file_exists(installed->path)) {
            return installed->was_there || copy_file(source, installed->path, error);
        }
    }
    return FAIL(error, "%s has %d other files of that name", folder, MAX_NUMBER);
}

bool file_install(const char *source, const char *folder, Installed *installed, Error *error) {
    char stem[PATH_SIZE];
    path_stem(source, stem, sizeof stem);
    return file_install_as(source, folder, stem, installed, error);
}

// --- Folders

typedef struct {
    const FolderInstall *files;
    size_t root_length; // of the folder that holds them all, with its slash
    int32_t number;
} Copy;

static size_t common_root_length(const FolderInstall *files) {
    const char *main_file = files->main_file;
    size_t length = (size_t)(path_file_name(main_file) - main_file);
    for (int32_t i = 0; i < files->others->count; i++) {
        while (length > 1 && (main_file[length - 1] != '/' ||
                              strncmp(main_file, files->others->items[i], length) != 0)) {
            length--;
        }
    }
    return length;
}

static void target_of(const Copy *copy, const char *source, const char *folder,
                      char target[PATH_SIZE]) {
    const FolderInstall *files = copy->files;
    if (files->names_main_file && text_equal(source, files->main_file)) {
        numbered_path(target, folder, files->name, copy->number, path_extension(source));
    } else {
        snprintf(target, PATH_SIZE, "%s/%s", folder, source + copy->root_length);
    }
}

typedef bool FileAction(const char *source, const char *target, Error *error);

static bool for_each_file(const Copy *copy, const char *folder, FileAction *action, Error *error) {
    const FolderInstall *files = copy->files;
    char target[PATH_SIZE];
    for (int32_t i = 0; i < files->others->count; i++) {
        const char *source = files->others->items[i];
        target_of(copy, source, folder, target);
        if (!text_equal(source, files->main_file) && !action(source, target, error)) {
            return false;
        }
    }
    target_of(copy, files->main_file, folder, target);
    return action(files->main_file, target, error);
}

static bool is_copied(const char *source, const char *target, Error *error) {
    return have_same_contents(source, target) || FAIL(error, "%s differs", target);
}

// Through a temporary folder, so that the new one appears whole.
static bool copy_folder(const Copy *copy, const char *parent, const char *folder, Error *error) {
    const FolderInstall *files = copy->files;
    char temporary[PATH_SIZE];
    if (!folder_create(parent, error) || !folder_create_temporary(parent, temporary, error)) {
        return false;
    }
    char main_file[PATH_SIZE];
    target_of(copy, files->main_file, temporary, main_file);
    const bool done = for_each_file(copy, temporary, copy_file, error) &&
                      (files->check == NULL || files->check(main_file, files->context, error)) &&
                      folder_rename(temporary, folder, error);
    if (!done) {
        folder_remove_tree(temporary);
    }
    return done;
}

// One of the same name directly in `parent` would hide it.
static bool main_file_name_is_taken(const Copy *copy, const char *parent) {
    char rival[PATH_SIZE];
    target_of(copy, copy->files->main_file, parent, rival);
    return copy->files->names_main_file && file_exists(rival) &&
           !have_same_contents(copy->files->main_file, rival);
}

bool folder_install(const FolderInstall *files, const char *parent, Installed *installed,
                    Error *error) {
    Copy copy = {files, common_root_length(files), 1};
    for (; copy.number <= MAX_NUMBER; copy.number++) {
        char folder[PATH_SIZE];
        numbered_path(folder, parent, files->name, copy.number, files->suffix);
        target_of(&copy, files->main_file, folder, installed->path);
        installed->is_renamed = copy.number > 1;
        installed->was_there = for_each_file(&copy, folder, is_copied, error);
        if (installed->was_there ||
            (!file_exists(folder) && !main_file_name_is_taken(&copy, parent))) {
            return installed->was_there || copy_folder(&copy, parent, folder, error);
        }
    }
    return FAIL(error, "%s has %d other folders of that name", parent, MAX_NUMBER);
}
