// Paths that depend on the system.
#pragma once

#include "shared/base/error.h"
#include "shared/base/path.h"

// The full path of a file that ships with the game, such as "maps/quarry.tmj" or "assets/hud".
void path_of_shipped(char out[PATH_SIZE], const char *format, ...) PRINTF_LIKE(2, 3);

// Fails if the shipped files are not beside the program, in ../share/hookline.
bool shipped_files_check(Error *error);

// The absolute path, with no symbolic link, "." or ".." in it. Fails if there is no such file.
bool path_resolve(const char *path, char out[PATH_SIZE]);

// Expands a leading "~" in a path that no shell has expanded. Fails for "~name" and "$NAME", which
// would otherwise be used as folder names.
bool path_expand_home(const char *path, char out[PATH_SIZE], Error *error);

// The usual folder for this user's files, which may not exist yet. False if there is no home.
bool path_of_user_data(char out[PATH_SIZE]);

typedef enum {
    USER_HOME,
    USER_DESKTOP,
    USER_DOCUMENTS,
    USER_DOWNLOADS,
    USER_PICTURES,
    USER_VIDEOS,
    USER_FOLDER_COUNT
} UserFolder;

// As path_resolve gives it, in whatever language the desktop has named it. False if there is none.
bool path_of_user_folder(UserFolder folder, char out[PATH_SIZE]);

// Whether a folder holds all sorts of things: a UserFolder or another that the desktop names, one
// above the home folder, or one that all users write to, such as /tmp.
bool folder_is_general_purpose(const char *path);

// Where another program keeps this user's files: its usual folder, and its older hidden one in the
// home folder. Neither need exist. False if there is no home.
bool path_of_program_data(const char *program, char out[PATH_SIZE]);
bool path_of_program_dot_folder(const char *program, char out[PATH_SIZE]);

// The folders in which other programs' data is installed, in search order. NULL past the last.
const char *system_data_folder(int32_t index);
