#include "shared/base/system_paths.h"

#include "shared/base/file.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    char *resolved = realpath(path, NULL);
    const bool done = resolved != NULL && snprintf(out, PATH_SIZE, "%s", resolved) < PATH_SIZE;
    free(resolved);
    return done;
}

bool path_expand_home(const char *path, char out[PATH_SIZE], Error *error) {
    const char *home = getenv("HOME");
    const bool from_home = path[0] == '~' && (path[1] == '/' || path[1] == '\0');
    if (from_home ? home == NULL || home[0] == '\0' : path[0] == '~' || path[0] == '$') {
        return FAIL(error, "\"%s\" cannot be expanded: write the whole path, or put ./ before it",
                    path);
    }
    return snprintf(out, PATH_SIZE, "%s%s", from_home ? home : "", path + from_home) < PATH_SIZE ||
           FAIL(error, "it is longer than %d bytes", PATH_SIZE - 1);
}

bool path_of_program_data(const char *program, char out[PATH_SIZE]) {
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    const bool has_data = data != NULL && data[0] != '\0';
    if (!has_data && (home == NULL || home[0] == '\0')) {
        return false;
    }
    snprintf(out, PATH_SIZE, "%s%s/%s", has_data ? data : home, has_data ? "" : "/.local/share",
             program);
    return true;
}

static bool resolves_to(const char *folder, const char *name, const char *resolved) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path_resolve(path, path) && text_equal(path, resolved);
}

static const struct {
    const char *key, *usual_name;
} USER_FOLDERS[USER_FOLDER_COUNT] = {[USER_HOME] = {"", "."},
                                     [USER_DESKTOP] = {"DESKTOP_DIR", "Desktop"},
                                     [USER_DOCUMENTS] = {"DOCUMENTS_DIR", "Documents"},
                                     [USER_DOWNLOADS] = {"DOWNLOAD_DIR", "Downloads"},
                                     [USER_PICTURES] = {"PICTURES_DIR", "Pictures"},
                                     [USER_VIDEOS] = {"VIDEOS_DIR", "Videos"}};

typedef struct {
    char key[32], path[PATH_SIZE];
} XdgFolder;

typedef LIST(XdgFolder) XdgFolders;

// The desktop names them in the user's language, in lines such as XDG_PICTURES_DIR="$HOME/Bilder".
// Returns those that exist, resolved. Release the result with free(folders.items).
static XdgFolders read_xdg_user_folders(const char *home) {
    const char *config = getenv("XDG_CONFIG_HOME");
    const bool has_config = config != NULL && config[0] != '\0';
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s%s/user-dirs.dirs", has_config ? config : home,
             has_config ? "" : "/.config");
    XdgFolders folders = {0};
    Bytes text;
    if (!file_read(path, 1 << 16, &text, &(Error){""})) {
        return folders;
    }
    char *rest = NULL;
    for (const char *line = strtok_r((char *)text.data, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        XdgFolder folder;
        const bool from_home =
            sscanf(line, "XDG_%31[A-Z_]=\"$HOME/%4000[^\"]", folder.key, path) == 2;
        if (from_home || sscanf(line, "XDG_%31[A-Z_]=\"/%4000[^\"]", folder.key, path) == 2) {
            snprintf(folder.path, PATH_SIZE, "%s/%s", from_home ? home : "", path);
            if (path_resolve(folder.path, folder.path)) {
                *LIST_ADD(folders) = folder;
            }
        }
    }
    free(text.data);
    return folders;
}

bool path_of_user_folder(UserFolder folder, char out[PATH_SIZE]) {
    const char *home = getenv("HOME");
    if (home == NULL || home[0] == '\0') {
        return false;
    }
    snprintf(out, PATH_SIZE, "%s/%s", home, USER_FOLDERS[folder].usual_name);
    const XdgFolders named = read_xdg_user_folders(home);
    for (int32_t i = 0; i < named.count; i++) {
        if (text_equal(named.items[i].key, USER_FOLDERS[folder].key)) {
            memcpy(out, named.items[i].path, PATH_SIZE);
        }
    }
    free(named.items);
    return path_resolve(out, out);
}

static bool is_xdg_user_folder(const char *home, const char *resolved) {
    const XdgFolders named = read_xdg_user_folders(home);
    bool found = false;
    for (int32_t i = 0; i < named.count; i++) {
        found |= text_equal(named.items[i].path, resolved);
    }
    free(named.items);
    return found;
}

bool folder_is_general_purpose(const char *path) {
    char folder[PATH_SIZE];
    struct stat status;
    if (!path_resolve(path, folder) || stat(folder, &status) != 0) {
        return false;
    }
    char parent[PATH_SIZE];
    path_folder(folder, parent);
    if (text_equal(folder, "/") || text_equal(folder, "/home") || text_equal(parent, "/home") ||
        (status.st_mode & S_ISVTX) != 0) {
        return true;
    }
    char home[PATH_SIZE];
    const char *variable = getenv("HOME");
    if (variable == NULL || !path_resolve(variable, home)) {
        return false;
    }
    for (UserFolder i = 0; i < USER_FOLDER_COUNT; i++) {
        if (resolves_to(home, USER_FOLDERS[i].usual_name, folder)) {
            return true;
        }
    }
    return path_is_inside(home, folder) || is_xdg_user_folder(home, folder);
}

bool path_of_program_dot_folder(const char *program, char out[PATH_SIZE]) {
    const char *home = getenv("HOME");
    return home != NULL && home[0] != '\0' &&
           snprintf(out, PATH_SIZE, "%s/.%s", home, program) < PATH_SIZE;
}

bool path_of_user_data(char out[PATH_SIZE]) {
    return path_of_program_data("hookline", out);
}

// A build folder has the same layout as an installed copy, with links to the source tree.
void path_of_shipped(char out[PATH_SIZE], const char *format, ...) {
    char relative[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(relative, sizeof relative, format, arguments);
    va_end(arguments);

    char program[PATH_SIZE] = {0};
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) {
        program[0] = '\0';
    }
    char bin[PATH_SIZE];
    char prefix[PATH_SIZE];
    path_folder(program, bin);
    path_folder(bin, prefix);
    snprintf(out, PATH_SIZE, "%s/share/hookline/%s", prefix, relative);
}

bool shipped_files_check(Error *error) {
    static const char *const FOLDERS[] = {"assets", "maps"};
    for (int32_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        char path[PATH_SIZE];
        path_of_shipped(path, "%s", FOLDERS[i]);
        if (!file_exists(path)) {
            return FAIL(error, "the game's files are missing from %s: install it again", path);
        }
    }
    return true;
}

const char *system_data_folder(int32_t index) {
    static const char *const FOLDERS[] = {"/usr/share/games", "/usr/share", "/usr/local/share"};
    return index < COUNT_OF(FOLDERS) ? FOLDERS[index] : NULL;
}
