// The name that a player gives a demo or a run. It is the file's name, less its extension.
#pragma once

#include "shared/base/error.h"

enum { FILE_TITLE_SIZE = 200 };

typedef struct {
    char text[FILE_TITLE_SIZE];
} FileTitle;

FileTitle file_title_of(const char *file_name);

// Drops the spaces around what was typed, and `extension` if it was typed too. Fails, in words for
// the player, if some system would not take the rest as a file's name.
bool file_title_parse(const char *typed, const char *extension, FileTitle *title, Error *error);

// For text that the game puts together: what a file's name cannot hold becomes a dash.
FileTitle file_title_from_text(const char *text);

// Gives the file at `path` that title, and keeps its folder and extension. It replaces no file.
bool file_title_rename(const char *path, const FileTitle *title, char *new_name, size_t size,
                       Error *error);
